"""A campaign as numbers: stories, people and modules are indexes, and time is in hundredths of a day.

Whole numbers make a replay exact on every machine. The search plays thousands of campaigns, so the facts
are laid out for speed. A player that plans from its own beliefs builds a `World` of them.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sprintboard.games.campaign.scenario import CampaignScenario, StoryKind

DAY = 100
NORMAL = 100
"""Paces and debts are percentages of the normal time."""
OUTSIDE_SKILLS = 200
PICKING_UP = DAY // 2
"""The effort that a story gains each time it is put down."""
INQUIRY = DAY // 2
"""What a question or a spike takes from the team."""


def ticks(days: float) -> int:
    return round(days * DAY)


@dataclass(frozen=True, slots=True)
class Work:
    kind: StoryKind
    skill: str
    estimate: int
    effort: int
    module: int | None = None
    needs: tuple[int, ...] = ()
    arrives_on: int = 1
    ready_on: int = 1
    """The first day on which it can start: its arrival, or its supplier's delivery."""
    urgent: bool = False
    prevented_by: int | None = None
    daily_cost: int = 0


@dataclass(frozen=True, slots=True)
class Prize:
    """What a feature pays."""

    stories: tuple[int, ...]
    daily_value: int
    due_on: int = 0
    contract: int = 0
    fine: int = 0


@dataclass(frozen=True, slots=True)
class Person:
    pace: dict[str, int]
    away_on: frozenset[int] = frozenset()
    gone_on: int | None = None

    def has_left(self, day: int) -> bool:
        return self.gone_on is not None and self.gone_on <= day

    def is_present(self, day: int) -> bool:
        return day not in self.away_on and not self.has_left(day)


@dataclass(slots=True)
class World:
    days: int
    tail_days: int
    work: Sequence[Work]
    prizes: Sequence[Prize]
    people: Sequence[Person]
    debts: Sequence[int]

    present_on: list[tuple[int, ...]] = field(init=False)
    unblocks: list[list[int]] = field(init=False)
    ready_by_day: dict[int, list[int]] = field(init=False)
    incidents: list[int] = field(init=False)
    leavers_by_day: dict[int, list[int]] = field(init=False)

    def __post_init__(self) -> None:
        self.present_on = [
            tuple(index for index, person in enumerate(self.people) if person.is_present(day))
            for day in range(self.days + 2)
        ]
        self.unblocks = [[] for _ in self.work]
        for story, work in enumerate(self.work):
            for needed in work.needs:
                self.unblocks[needed].append(story)
        self.ready_by_day = _by_day((work.ready_on, story) for story, work in enumerate(self.work))
        self.incidents = [story for story, work in enumerate(self.work) if work.kind == "incident"]
        self.leavers_by_day = _by_day(
            (person.gone_on, index) for index, person in enumerate(self.people) if person.gone_on
        )

    def with_prerequisites(self, stories: Iterable[int]) -> list[int]:
        """The stories in their order, each after all that it needs."""
        ordered: dict[int, None] = {}
        waiting = list(stories)[::-1]
        while waiting:
            if missing := [need for need in self.work[waiting[-1]].needs if need not in ordered]:
                waiting += reversed(missing)
            else:
                ordered[waiting.pop()] = None
        return list(ordered)


def _by_day(days_and_indexes: Iterable[tuple[int, int]]) -> dict[int, list[int]]:
    grouped = defaultdict(list)
    for day, index in days_and_indexes:
        grouped[day].append(index)
    return dict(grouped)


def true_world(scenario: CampaignScenario) -> World:
    """The world as it really is. Indexes follow the scenario's order."""
    return World(
        days=scenario.days,
        tail_days=scenario.tail_days,
        work=_work(scenario),
        prizes=_prizes(scenario),
        people=[
            person_with(
                {skill: round(pace * NORMAL) for skill, pace in developer.pace.items()},
                [(absence.first_day, absence.last_day) for absence in developer.absences],
            )
            for developer in scenario.team
        ],
        debts=[round(module.debt * NORMAL) for module in scenario.modules],
    )


def person_with(pace: dict[str, int], absences: Sequence[tuple[int, int | None]]) -> Person:
    """Each absence is a first and a last day. One with no last day is for good."""
    return Person(
        pace,
        away_on=frozenset(day for first, last in absences if last for day in range(first, last + 1)),
        gone_on=min((first for first, last in absences if last is None), default=None),
    )


def _work(scenario: CampaignScenario) -> list[Work]:
    index_of = {story.key: index for index, story in enumerate(scenario.stories)}
    modules = {module.name: index for index, module in enumerate(scenario.modules)}
    precautions = {story.prevents: index_of[story.key] for story in scenario.stories}
    urgent = {feature.key for feature in scenario.features if feature.urgent}
    arrivals = scenario.arrival_days()
    return [
        Work(
            kind=story.kind,
            skill=story.skill,
            estimate=ticks(story.estimate),
            effort=ticks(story.effort),
            module=modules.get(story.module or ""),
            needs=tuple(index_of[key] for key in dict.fromkeys(story.depends_on)),
            arrives_on=arrivals[story.key],
            ready_on=max(arrivals[story.key], story.supplier.delivers_on if story.supplier else 1),
            urgent=story.feature in urgent,
            prevented_by=precautions.get(story.key),
            daily_cost=story.daily_cost,
        )
        for story in scenario.stories
    ]


def _prizes(scenario: CampaignScenario) -> list[Prize]:
    stories_of = defaultdict(list)
    for index, story in enumerate(scenario.stories):
        stories_of[story.feature].append(index)
    prizes = []
    for feature in scenario.features:
        stories, deadline = tuple(stories_of[feature.key]), feature.deadline
        if deadline is None or deadline.void:
            prizes.append(Prize(stories, feature.value))
        elif deadline.kind == "contract":
            prizes.append(Prize(stories, feature.value, deadline.day, contract=deadline.amount))
        else:
            prizes.append(Prize(stories, feature.value, deadline.day, fine=deadline.amount))
    return prizes
