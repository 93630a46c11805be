"""One sprint's books: what was planned, what was forecast, and how it turned out."""

from dataclasses import dataclass, field

from sprintboard.games.campaign.engine.project import Project
from sprintboard.games.campaign.engine.simulation import NOT_DONE
from sprintboard.games.campaign.engine.world import DAY
from sprintboard.games.campaign.scenario import SPRINT_DAYS


@dataclass(slots=True)
class Sprint:
    number: int
    forecasts: dict[int, float] = field(default_factory=dict)
    """By feature."""
    planned: frozenset[int] = frozenset()
    named: tuple[int, ...] = ()
    """The features to forecast. Like `planned`, it is fixed when the clock first runs."""
    worked_on: set[int] = field(default_factory=set)
    burndown: list[float] = field(default_factory=list)

    @property
    def last_day(self) -> int:
        return self.number * SPRINT_DAYS

    @property
    def has_begun(self) -> bool:
        return bool(self.burndown)

    @property
    def added(self) -> set[int]:
        return self.worked_on - self.planned

    def begin(self, project: Project) -> None:
        self.planned, self.named = frozenset(project.sprint()), features_in_sprint(project)
        self.burndown.append(self._open_days(project))

    def record_day(self, project: Project, worked_on: set[int]) -> None:
        self.worked_on |= worked_on
        self.burndown.append(self._open_days(project))

    def finished(self, project: Project) -> int:
        return sum(project.simulation.done_on[story] <= self.last_day for story in self.planned | self.added)

    def _open_days(self, project: Project) -> float:
        done_on, work = project.simulation.done_on, project.world.work
        stories = self.planned | self.added
        return sum(work[story].estimate for story in stories if done_on[story] == NOT_DONE) / DAY


def features_in_sprint(project: Project) -> tuple[int, ...]:
    stories = set(project.sprint())
    prizes = project.world.prizes
    return tuple(index for index, prize in enumerate(prizes) if not stories.isdisjoint(prize.stories))
