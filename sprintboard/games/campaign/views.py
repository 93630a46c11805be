"""What a player may know of a campaign, as data. Looking is free, so every observation holds all of it."""

from typing import Literal

from pydantic import Field

from sprintboard.frozen import Frozen, FrozenDict
from sprintboard.games.campaign.scenario import (
    SPRINT_DAYS,
    Absence,
    Comment,
    PastRequest,
    PastStory,
    StoryKind,
)
from sprintboard.games.core.types import Observation

StoryState = Literal["backlog", "sprint", "doing", "done"]
DeadlineResult = Literal["met", "missed", "void"]
EventKind = Literal[
    "done",
    "live",
    "request",
    "warning",
    "incident",
    "people",
    "supplier",
    "overrun",
    "deadline",
    "answer",
    "sprint",
]


class SupplierView(Frozen):
    name: str
    expected_on: int
    has_slipped: bool
    has_delivered: bool


class StoryView(Frozen):
    key: str
    title: str
    description: str
    kind: StoryKind
    feature: str | None
    skill: str
    module: str | None
    estimate: float
    depends_on: tuple[str, ...]
    daily_cost: int
    arrived_on: int
    state: StoryState
    owner: str | None = Field(description="Who has it in hand, is assigned to it, or finished it.")
    waits_for: tuple[str, ...] = Field(description="Its unfinished prerequisites.")
    supplier: SupplierView | None
    spent: float
    left: float | None = Field(description="The days still needed. Known once the estimate is used up.")
    spike: float | None = Field(description="The days that a spike found, at a normal pace and without debt.")
    done_on: int | None


class DeadlineView(Frozen):
    kind: Literal["contract", "fine"]
    day: int
    amount: int
    result: DeadlineResult | None


class Answer(Frozen):
    name: str
    value: int


class FeatureView(Frozen):
    key: str
    title: str
    pitch: str
    sponsor: str
    claim: int
    thread: tuple[Comment, ...]
    stories: tuple[str, ...]
    arrived_on: int
    deadline: DeadlineView | None
    answers: tuple[Answer, ...]
    live_on: int | None
    value: int | None = Field(description="What it really earns a day. Known once it is live.")


class DeveloperView(Frozen):
    name: str
    skills: tuple[str, ...]
    record: tuple[PastStory, ...] = Field(description="From before the campaign.")
    absences: tuple[Absence, ...] = Field(description="Those announced and not yet over.")
    is_present: bool
    working_on: str | None


class StakeholderView(Frozen):
    name: str
    role: str
    record: tuple[PastRequest, ...] = Field(description="From before the campaign.")


class ModuleView(Frozen):
    name: str
    debt: float


class Event(Frozen):
    day: int
    kind: EventKind
    text: str
    key: str | None = None
    """The feature or story that it concerns."""
    needs_decision: bool = False


class BoardView(Frozen):
    title: str
    briefing: str
    day: int = Field(description="The day about to be worked. At the end it is one past the last.")
    days: int
    tail_days: int
    earned: int
    daily_income: int
    stories: tuple[StoryView, ...] = Field(description="Unfinished ones in their order, then finished ones.")
    features: tuple[FeatureView, ...] = Field(description="In the order of their highest story.")
    team: tuple[DeveloperView, ...]
    stakeholders: tuple[StakeholderView, ...]
    modules: tuple[ModuleView, ...]
    to_forecast: tuple[str, ...] = Field(description="The features whose forecasts count in this sprint.")
    forecasts: FrozenDict[float] = Field(description="Those given in this sprint.")
    notes: tuple[str, ...]
    feed: tuple[Event, ...] = Field(description="The latest events, oldest first.")
    earnings: tuple[int, ...] = Field(description="The total earned by the end of each day worked.")
    burndown: tuple[float, ...] = Field(
        description="Estimated days open in this sprint: at its start, then after each day worked."
    )

    @property
    def is_over(self) -> bool:
        return self.day > self.days

    @property
    def sprint(self) -> int:
        return (min(self.day, self.days) - 1) // SPRINT_DAYS + 1

    @property
    def sprints(self) -> int:
        return self.days // SPRINT_DAYS

    @property
    def is_sprint_start(self) -> bool:
        return not self.is_over and self.day % SPRINT_DAYS == 1


class CampaignObservation(Observation):
    board: BoardView
    starts_afresh: bool = Field(
        default=False,
        description="A sprint has just begun, and `text` holds all that is needed to play on from here.",
    )
