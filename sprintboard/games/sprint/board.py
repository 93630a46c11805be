"""The hidden state of a sprint: what is true of the work, and the plan that the player edits."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from math import ceil, floor

from sprintboard.games.sprint.scenario import Developer, Priority, SprintScenario, Story

VELOCITY_WINDOW = 3


def room_of(developer: Developer, sprint_days: int) -> float:
    """Capacity less days off, rounded down to whole points."""
    if not developer.days_off:
        return developer.capacity
    return float(floor(developer.capacity * (sprint_days - developer.days_off) / sprint_days + 1e-9))


def velocity_limit(history: tuple[float, ...]) -> float | None:
    recent = history[-VELOCITY_WINDOW:]
    return float(floor(sum(recent) / len(recent) + 1e-9)) if recent else None


def reachable(keys: Iterable[str], needs: Callable[[str], Iterable[str]]) -> list[str]:
    """The keys, then all that they need, nearest first."""
    found = list(keys)
    seen = set(found)
    for key in found:
        new = [needed for needed in needs(key) if needed not in seen]
        found += new
        seen.update(new)
    return found


def find_cycles(stories: Mapping[str, Story]) -> list[tuple[str, ...]]:
    """Enough dependency cycles that breaking each of them would leave none."""
    graph = {key: list(story.depends_on) for key, story in stories.items() if story.depends_on}
    # Only a story that both needs another and is needed can lie on a cycle.
    graph = {key: inner for key, needs in graph.items() if (inner := [n for n in needs if n in graph])}
    cycles: list[tuple[str, ...]] = []
    while graph:
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            path = error.args[1]
            cycles.append(tuple(path[1:]))
            graph[path[1]] = [key for key in graph[path[1]] if key != path[0]]
        else:
            break
    return cycles


@dataclass(slots=True)
class Plan:
    """Everything that commands can change."""

    holders: dict[str, str | None]
    """The sprint's stories, each with its assignee."""
    estimates: dict[str, float] = field(default_factory=dict)
    labels: dict[str, Priority] = field(default_factory=dict)
    flags: dict[str, str] = field(default_factory=dict)
    notes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    splits: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each decomposed epic, the keys of the stories made from it."""

    def estimate(self, story: Story) -> float | None:
        return self.estimates.get(story.key, story.estimate)

    def label(self, story: Story) -> Priority:
        return self.labels.get(story.key, story.priority)

    def size(self, story: Story) -> float:
        """The true size. An estimate stands in only for work whose size nobody knows."""
        if story.size is not None:
            return story.size
        return self.estimates.get(story.key, 0) if story.estimate is None else story.estimate


class Board:
    """A scenario, indexed. Only `stories` ever changes: decomposing an epic adds to it."""

    def __init__(self, scenario: SprintScenario) -> None:
        self.scenario = scenario
        self.stories = {story.key: story for story in scenario.stories}
        self.developers = {developer.name: developer for developer in scenario.developers}
        self.epics = {epic.key: epic for epic in scenario.epics}
        self.outside = {work.key: work for work in scenario.outside}
        self.rooms = {name: room_of(dev, scenario.sprint_days) for name, dev in self.developers.items()}
        self.velocity = velocity_limit(scenario.velocity)
        self.debt_points = float(ceil(scenario.debt_share * (self.velocity or 0) - 1e-9))
        self.committed = {story.key: story.assignee for story in scenario.stories if story.in_sprint}
        self.sound = scenario.sound_plan or {}
        self.cycles = find_cycles(self.stories)
        late = {
            work.key
            for work in scenario.outside
            if work.ready_on_day is None or work.ready_on_day > scenario.sprint_days
        }
        self.blocked = {
            story.key: key for story in scenario.stories if late for key in story.depends_on if key in late
        }
        """Stories that wait for late outside work, each with the key of that work."""
        self.stuck = {*self.blocked, *(key for cycle in self.cycles for key in cycle)}
        """Stories that cannot be delivered this sprint, so their value does not count."""

    def first_plan(self) -> Plan:
        return Plan(dict(self.committed))

    def can_do(self, name: str, story: Story) -> bool:
        skills = self.developers[name].skills
        return all(skill in skills for skill in story.skills)

    def points(self, plan: Plan) -> float:
        stories = self.stories
        return sum([plan.size(stories[key]) for key in plan.holders])

    def value(self, holders: Mapping[str, str | None]) -> float:
        return sum([self.stories[key].value for key in holders if key not in self.stuck])
