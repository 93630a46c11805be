"""The plan that could be had if stories could be divided and shared. It is quick to find on any board.

No real plan beats it, so it bounds the planner's result, and its stories are the ones worth weighing.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import floor

from sprintboard.errors import ScenarioError
from sprintboard.games.sprint.board import Board, Plan
from sprintboard.games.sprint.checks import is_urgent
from sprintboard.games.sprint.program import Program, Terms
from sprintboard.games.sprint.scenario import Story

TOLERANCE = 1e-6


class Relaxation:
    def __init__(self, board: Board, plan: Plan, stories: Sequence[Story], held: Collection[str]) -> None:
        """`stories` include their prerequisites. Those in `held` must be taken."""
        self.board, self.program = board, Program()
        self.taken = {story.key: self.program.binary() for story in stories}
        for story in stories:
            for needed in filter(self.taken.__contains__, story.depends_on):
                self.program.constrain({self.taken[story.key]: 1, self.taken[needed]: -1}, at_most=0)
        for key in held:
            self.program.constrain({self.taken[key]: 1}, at_least=1)
        self._limit_points(plan, stories)
        live = [story for story in stories if story.key not in board.stuck]
        self.urgent = {self.taken[story.key]: 1.0 for story in live if is_urgent(story)}
        self.value = {self.taken[story.key]: story.value for story in live}
        self.most_urgent = floor(self._most(self.urgent)[0] + TOLERANCE)
        self.most_value, shares = self._most(self.value, self.most_urgent)
        self.stories = [key for key, column in self.taken.items() if shares[column] > TOLERANCE]

    def _limit_points(self, plan: Plan, stories: Sequence[Story]) -> None:
        """Work that only some people can do has to fit those people."""
        board = self.board
        by_skills: defaultdict[tuple[str, ...], list[Story]] = defaultdict(list)
        for story in stories:
            by_skills[story.skills].append(story)
        by_people: defaultdict[frozenset[str], dict[int, float]] = defaultdict(dict)
        for alike in by_skills.values():
            able = frozenset(name for name in board.rooms if board.can_do(name, alike[0]))
            by_people[able] |= {self.taken[story.key]: plan.size(story) for story in alike}
        for people in by_people:
            theirs = {
                c: size for able, work in by_people.items() if able <= people for c, size in work.items()
            }
            self.program.constrain(theirs, at_most=sum(board.rooms[name] for name in sorted(people)))
        self.program.constrain({self.taken[s.key]: plan.size(s) for s in stories}, at_most=board.total_room)

    def _most(self, goal: Terms, least_urgent: int = 0) -> tuple[float, list[float]]:
        if (best := self.program.maximise_in_parts(goal, keeping=(self.urgent, least_urgent))) is None:
            raise ScenarioError("No sound plan exists with these pins.")
        return best

    def gap(self, holders: Mapping[str, str]) -> float:
        """The largest share by which another plan could beat this one, in P0 stories or in value."""
        urgent, value = sum(self.taken[key] in self.urgent for key in holders), self.board.value(holders)
        most_value = self.most_value if urgent == self.most_urgent else self._most(self.value, urgent)[0]
        goals = ((urgent, self.most_urgent), (value, most_value))
        return max((1 - reached / most for reached, most in goals if most > reached), default=0.0)
