"""The facts that a plan must respect: the work on offer, the team, and the time that they have."""

from collections.abc import Iterable, Iterator, Mapping
from math import ceil, inf

from sprintboard.domain.dependencies import find_cycles, reachable
from sprintboard.domain.plan import Plan
from sprintboard.domain.team import Developer
from sprintboard.domain.work import EPSILON, OutsideWork, Story, fold_key


class Sprint:
    """One sprint to be planned. `stories` holds all that could go into it, and a `Plan` says which do.

    The checks and the planner learn a story's size and urgency only from `size`, `has_known_size` and
    `is_urgent`. Here those believe the plan. A caller that knows better overrides them.
    """

    def __init__(
        self,
        *,
        stories: Iterable[Story],
        developers: Iterable[Developer],
        outside: Iterable[OutsideWork] = (),
        days: int = 10,
        velocity: float | None = None,
        debt_share: float = 0,
        cycles: list[tuple[str, ...]] | None = None,
    ) -> None:
        """Give `cycles` when `stories` is only a part of the work, from which they cannot be found."""
        self.stories: Mapping[str, Story] = {story.key: story for story in stories}
        self.developers = {developer.name: developer for developer in developers}
        self.outside = {work.key: work for work in outside}
        self.days = days
        self.velocity = velocity
        """The most points that the sprint may hold, or None for no limit."""
        self.velocity_name = "velocity"
        """What the planner's reasons call that limit."""
        self.debt_points = float(ceil(debt_share * (velocity or 0) - EPSILON))
        """The points owed to bugs and debt."""
        self.rooms = {name: developer.room(days) for name, developer in self.developers.items()}
        """The points that each developer can hold."""

        needs = {key: story.depends_on for key, story in self.stories.items() if story.depends_on}
        late = {key for key, work in self.outside.items() if not work.is_ready_by(days)}
        self.cycles = find_cycles(needs) if cycles is None else cycles
        self.blocked = {key: needed for key in needs for needed in needs[key] if needed in late}
        """Stories that wait for late outside work, each with the key of that work."""
        self.stuck = set(self.blocked).union(*self.cycles)
        """Stories that cannot be delivered in this sprint, so their value does not count."""

    def size(self, story: Story, plan: Plan) -> float:
        """The points of room that the story takes up."""
        return plan.estimate(story) or 0

    def has_known_size(self, story: Story, plan: Plan) -> bool:
        return plan.estimate(story) is not None

    def is_urgent(self, story: Story, plan: Plan) -> bool:
        """Whether it goes into the sprint ahead of any work that is merely valuable."""
        return plan.priority(story) == "P0"

    @property
    def total_room(self) -> float:
        """The most points that fit both the developers and the velocity."""
        return min(sum(self.rooms.values()), inf if self.velocity is None else self.velocity)

    def can_take(self, story: Story, plan: Plan) -> bool:
        """Work of unknown size may stay in the sprint but cannot join it: nothing says whether it fits."""
        return story.key in plan.holders or self.has_known_size(story, plan)

    def points(self, plan: Plan) -> float:
        return sum([self.size(self.stories[key], plan) for key in plan.holders])

    def loads(self, plan: Plan) -> dict[str, float]:
        """The points that each developer holds."""
        loads = dict.fromkeys(self.rooms, 0.0)
        for key, name in plan.holders.items():
            if name is not None:
                loads[name] += self.size(self.stories[key], plan)
        return loads

    def value(self, keys: Iterable[str]) -> float:
        """What these stories are worth, leaving out any that is stuck."""
        return sum([self.stories[key].value for key in keys if key not in self.stuck])

    def prerequisites(self, key: str) -> list[str]:
        """The stories that this one needs directly. Outside work is not among them."""
        return [needed for needed in self.stories[key].depends_on if needed in self.stories]

    def with_prerequisites(self, keys: Iterable[str]) -> Iterator[str]:
        """These stories, and every story that they need, however indirectly."""
        return reachable(keys, self.prerequisites)

    def find_key(self, typed: str) -> str | None:
        """The key of the story that someone means by `typed`, such as `#103` for `103`."""
        if typed in self.stories:
            return typed
        folded = fold_key(typed)
        return next((key for key in self.stories if fold_key(key) == folded), None)
