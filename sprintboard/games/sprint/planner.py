"""The exact planner: a mixed-integer program on HiGHS. It is never on the step path."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import inf

from sprintboard.errors import ScenarioError
from sprintboard.games.sprint.board import Board, Plan
from sprintboard.games.sprint.checks import is_urgent, mildness
from sprintboard.games.sprint.program import Program, Terms
from sprintboard.games.sprint.scenario import SEVERITIES, Story


@dataclass(frozen=True, slots=True)
class Solution:
    holders: dict[str, str]
    gap: float
    """How far the value may be from the best, as a share. It is 0 once the plan is proved best."""


def solve(
    board: Board,
    plan: Plan,
    *,
    max_moves: int | None = None,
    pins: Mapping[str, bool] | None = None,
    seconds: float = 10.0,
    start: Mapping[str, str] | None = None,
) -> Solution:
    """The best sound plan that at most `max_moves` commands on stories can reach from `plan`.

    Best means, in order: the most P0 work, the debt share, the most value, the fewest commands. Unless
    the scenario pays for value, only committed stories and their prerequisites count.
    `pins` forces stories in (True) or out (False). `start` is a plan to improve on.
    """
    model = _Model(board, plan)
    for key, wanted in (pins or {}).items():
        model.program.constrain({model.taken[key]: 1}, at_least=wanted, at_most=wanted)
    if max_moves is not None:
        model.program.constrain(model.moves, at_most=max_moves - model.fixed_moves)
    known = (
        None
        if start is None
        else {c for key in start for c in (model.taken[key], model.holds[key, start[key]])}
    )
    result = model.program.maximise_in_order(model.goals(), seconds, known)
    if result is None:
        limit = "" if max_moves is None else f" within {max_moves} changes"
        raise ScenarioError(f"No sound plan exists{limit}{' with these pins' if pins else ''}.")
    chosen, gap = result
    return Solution({key: name for (key, name), column in model.holds.items() if column in chosen}, gap)


class _Model:
    def __init__(self, board: Board, plan: Plan) -> None:
        self.board, self.plan = board, plan
        self.checks = frozenset(board.scenario.checks)
        self.cycle_heads = {cycle[0] for cycle in board.cycles}
        self.program = Program()
        self.sizes = {key: plan.size(story) for key, story in board.stories.items()}
        self.taken = {key: self.program.binary() for key in board.stories}
        self.holds: dict[tuple[str, str], int] = {}
        self.moves: defaultdict[int, float] = defaultdict(float)
        self.fixed_moves = 0
        for story in board.stories.values():
            self._add_story(story)
            self._count_moves(story)
        self._limit_points()
        self.debt_short = self._owe_debt()

    def _add_story(self, story: Story) -> None:
        board, key = self.board, story.key
        owners = {}
        for name, room in board.rooms.items():
            skilled = "skills" not in self.checks or board.can_do(name, story)
            if skilled and ("capacity" not in self.checks or self.sizes[key] <= room):
                self.holds[key, name] = column = self.program.binary()
                owners[column] = 1.0
        self.program.constrain(owners | {self.taken[key]: -1}, at_least=0, at_most=0)
        if "dependencies" in self.checks:
            for needed in dict.fromkeys(story.depends_on).keys() & self.taken.keys():
                self.program.constrain({self.taken[key]: 1, self.taken[needed]: -1}, at_most=0)
        if not self.plan.can_hold(story) or (story.outranked_by and "conflicts" in self.checks):
            self.program.constrain({self.taken[key]: 1}, at_most=0)

    def _count_moves(self, story: Story) -> None:
        key, plan = story.key, self.plan
        if key not in plan.holders:
            self.moves[self.taken[key]] += 1
        else:
            # One command, unless it stays where it is.
            self.fixed_moves += 1
            if (stays := self.holds.get((key, plan.holders[key] or ""))) is not None:
                self.moves[stays] -= 1
        if plan.estimate(story) != self.sizes[key]:
            self.moves[self.taken[key]] += 1
        if key in plan.flags:
            return
        if story.outranked_by or (story.vague and story.in_sprint):
            self.fixed_moves += 1
        elif story.vague or key in self.board.blocked or key in self.cycle_heads:
            self.moves[self.taken[key]] += 1

    def _limit_points(self) -> None:
        if "capacity" in self.checks:
            loads: defaultdict[str, dict[int, float]] = defaultdict(dict)
            for (key, name), column in self.holds.items():
                loads[name][column] = self.sizes[key]
            for name, load in loads.items():
                self.program.constrain(load, at_most=self.board.rooms[name])
        limit = self.board.velocity if "velocity" in self.checks else None
        total = sum(self.board.rooms.values()) if "capacity" in self.checks else inf
        self.program.constrain(
            self._points(self.board.stories), at_most=min(total, inf if limit is None else limit)
        )

    def _points(self, keys: Iterable[str]) -> dict[int, float]:
        return {self.taken[key]: self.sizes[key] for key in keys}

    def _owe_debt(self) -> int | None:
        """A column that is 1 when the debt share is not met."""
        board = self.board
        if not board.debt_points or "debt" not in self.checks:
            return None
        short = self.program.binary()
        debts = self._points(key for key, story in board.stories.items() if story.type != "feature")
        self.program.constrain(debts | {short: board.debt_points}, at_least=board.debt_points)
        if "bug_order" in self.checks:
            self._order_bugs()
        return short

    def _order_bugs(self) -> None:
        """Taking any bug opens its level, and an open level takes every worse bug that someone could fix."""
        fixable = {key for key, _ in self.holds} - self.board.stuck
        levels = {
            key: mildness(story) for key, story in self.board.stories.items() if story.type != "feature"
        }
        for level in range(1, len(SEVERITIES) + 1):
            opened = self.program.binary()
            for key, own in levels.items():
                if own == level:
                    self.program.constrain({self.taken[key]: 1, opened: -1}, at_most=0)
                elif own < level and key in fixable:
                    self.program.constrain({opened: 1, self.taken[key]: -1}, at_most=0)

    def goals(self) -> list[Terms]:
        board = self.board
        live = [story for key, story in board.stories.items() if key not in board.stuck]
        urgent = {self.taken[s.key]: 2.0 for s in live if is_urgent(s) and "priorities" in self.checks}
        if self.debt_short is not None:
            urgent[self.debt_short] = -1
        wanted = {*board.committed, *(k for key in board.committed for k in board.stories[key].depends_on)}
        counted = [story for story in live if board.scenario.maximise_value or story.key in wanted]
        value = {self.taken[story.key]: story.value for story in counted}
        return [urgent, value, {column: -moves for column, moves in self.moves.items()}]
