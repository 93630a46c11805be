"""The best plan, found as an integer program."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from sprintboard.domain.errors import NoPlanFound
from sprintboard.domain.planner.problem import Candidate, Problem
from sprintboard.domain.planner.program import Terms
from sprintboard.domain.planner.selection import Selection
from sprintboard.domain.work import SEVERITIES
from sprintboard.words import counted

DEFAULT_SECONDS = 10.0
# Urgent work and the debt share are one goal, in which an urgent story outweighs the share.
URGENT_WEIGHT = 2.0
# So that rank counts for a story of no points too.
MIN_RANKED_SIZE = 0.1


@dataclass(frozen=True, slots=True)
class Solution:
    holders: dict[str, str]
    """The chosen stories, each with its owner."""
    gap: float
    """The largest share by which another plan could beat this one. It is 0 once this is proved best."""


def solve(
    problem: Problem,
    *,
    max_changes: int | None = None,
    seconds: float = DEFAULT_SECONDS,
    start: Mapping[str, str] | None = None,
) -> Solution:
    """The best plan that at most `max_changes` edits can reach. `start` is a sound plan to improve on."""
    if not problem.candidates:
        return Solution({}, 0.0)
    model = _Model(problem)
    if max_changes is not None:
        model.program.constrain(model.changes, at_most=max_changes - model.changes_to_empty)
    result = model.program.maximise_in_order(
        model.goals(), seconds, None if start is None else model.columns_of(start)
    )
    if result is None:
        within = "" if max_changes is None else f" within {counted(max_changes, 'change')}"
        pinned = " with these pins" if problem.required else ""
        raise NoPlanFound(f"No sound plan exists{within}{pinned}.")
    holders = {key: name for (key, name), column in model.held_by.items() if column in result.chosen}
    return Solution(holders, result.gap)


class _Model(Selection):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.held_by: dict[tuple[str, str], int] = {}
        """For a story and a person, the column that is 1 when they hold it."""
        self.changes_to_empty = 0
        """The edits that would empty the sprint. A plan takes this many, plus the sum `changes`."""
        self.changes: defaultdict[int, float] = defaultdict(float)
        for candidate in problem.candidates.values():
            self._choose_one_holder(candidate)
            self.constrain_story(candidate)
            self._count_changes(candidate)
        self._limit_loads()
        self.constrain_sprint()
        self.debt_unmet = self._owe_debt() if problem.debt_points else None

    def columns_of(self, holders: Mapping[str, str]) -> set[int]:
        return {self.chosen[key] for key in holders} | {self.held_by[pair] for pair in holders.items()}

    def goals(self) -> list[Terms]:
        obligations = dict.fromkeys(self.urgent_count(), URGENT_WEIGHT)
        if self.debt_unmet is not None:
            obligations[self.debt_unmet] = -1
        tie_break = self._rank_bonus() if self.problem.is_ranked else {}
        if self.problem.counts_changes:
            for column, count in self.changes.items():
                tie_break[column] = tie_break.get(column, 0) - count
        return [obligations, self.value(), tie_break]

    def _rank_bonus(self) -> dict[int, float]:
        """More for the points of earlier stories. All of it together is less than one change."""
        count = len(self.problem.candidates)
        bonuses = {
            self.chosen[candidate.key]: (count - place) * max(candidate.size, MIN_RANKED_SIZE)
            for place, candidate in enumerate(self.problem.candidates.values())
        }
        scale = sum(bonuses.values()) + 1 if self.problem.counts_changes else 1
        return {column: bonus / scale for column, bonus in bonuses.items()}

    def _choose_one_holder(self, candidate: Candidate) -> None:
        holders = {}
        for name in candidate.skilled:
            if candidate.size <= self.problem.rooms[name]:
                column = self.held_by[candidate.key, name] = self.program.add_column()
                holders[column] = 1.0
        self.program.constrain(holders | {self.chosen[candidate.key]: -1}, at_least=0, at_most=0)

    def _count_changes(self, candidate: Candidate) -> None:
        if candidate.in_sprint:
            # Removing it and reassigning it are one edit each. Only staying with its holder is free.
            self.changes_to_empty += 1
            stays = self.held_by.get((candidate.key, candidate.holder or ""))
            if stays is not None:
                self.changes[stays] -= 1
        edits_if_chosen = sum([not candidate.in_sprint, candidate.needs_estimate, candidate.needs_flag])
        if edits_if_chosen:
            self.changes[self.chosen[candidate.key]] += edits_if_chosen

    def _limit_loads(self) -> None:
        loads: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for (key, name), column in self.held_by.items():
            loads[name][column] = self.problem.candidates[key].size
        for name, load in loads.items():
            if self.problem.rooms[name] < inf:
                self.program.constrain(load, at_most=self.problem.rooms[name])

    def _owe_debt(self) -> int:
        """Adds a column that is 1 when bugs and debt get less than their share, and returns it."""
        owed = self.problem.debt_points
        debts = [one for one in self.problem.candidates.values() if one.debt_rank is not None]
        unmet = self.program.add_column()
        self.program.constrain(self.points(debts) | {unmet: owed}, at_least=owed)
        if self.problem.worst_bugs_first:
            self._order_bugs(debts)
        return unmet

    def _order_bugs(self, debts: list[Candidate]) -> None:
        """Choosing work of one severity means choosing every worse bug that someone could fix."""
        has_holder = {key for key, _ in self.held_by}
        for rank in range(1, len(SEVERITIES) + 1):
            rank_is_used = self.program.add_column()
            worse_ranks = range(rank)
            for debt in debts:
                chosen = self.chosen[debt.key]
                if debt.debt_rank == rank:
                    self.program.constrain({chosen: 1, rank_is_used: -1}, at_most=0)
                elif debt.debt_rank in worse_ranks and debt.key in has_holder and not debt.is_stuck:
                    self.program.constrain({rank_is_used: 1, chosen: -1}, at_most=0)
