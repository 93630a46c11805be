"""A campaign as its author writes it. Fields marked as hidden never reach a player before the end."""

from collections import Counter
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sprintboard.domain.work import DomainModel, Line, Prose, Skill
from sprintboard.errors import ScenarioError
from sprintboard.games.core.types import Scenario

SPRINT_DAYS = 10
MAX_SPRINTS = 12
MAX_STORIES = 400
MAX_DEVELOPERS = 12

Word = Annotated[str, Field(pattern=r"^\w[\w.-]*$", max_length=30)]
"""A key or a name. It is typed in commands, so it is one word."""
Day = Annotated[int, Field(ge=1, le=SPRINT_DAYS * MAX_SPRINTS)]
Days = Annotated[float, Field(ge=0.1, le=200)]
Money = Annotated[int, Field(ge=0, le=100_000_000)]
Factor = Annotated[float, Field(ge=0.1, le=10)]
StoryKind = Literal["feature", "cleanup", "precaution", "incident"]


class PastStory(DomainModel):
    skill: Skill
    estimate: Days
    took: Days


class Absence(DomainModel):
    first_day: Day
    last_day: Day | None = Field(default=None, description="Empty for someone who leaves for good.")
    announced_on: Day = 1
    reason: Line

    @model_validator(mode="after")
    def _check_days(self) -> Self:
        if not self.announced_on <= self.first_day <= (self.last_day or self.first_day):
            raise ValueError("an absence is announced, begins and ends, in that order")
        return self


class Developer(DomainModel):
    name: Word
    pace: dict[Skill, Factor] = Field(
        min_length=1,
        max_length=12,
        description="Their skills, each with the days they take for a day's effort. The numbers are hidden.",
    )
    record: tuple[PastStory, ...] = Field(default=(), max_length=40)
    absences: tuple[Absence, ...] = Field(default=(), max_length=20)


class PastRequest(DomainModel):
    title: Line
    claimed: Money
    earned: Money


class Stakeholder(DomainModel):
    name: Word
    role: Line
    bias: Factor = Field(default=1, description="Hidden. What they say a dollar of value is worth.")
    record: tuple[PastRequest, ...] = Field(default=(), max_length=20)


class Module(DomainModel):
    name: Skill
    debt: Annotated[float, Field(ge=1, le=5)] = Field(
        default=1, description="Work that starts here takes this many times as long, until a cleanup is done."
    )


class Comment(DomainModel):
    author: Line
    text: Line


class Deadline(DomainModel):
    kind: Literal["contract", "fine"]
    day: Day
    amount: Money
    void: bool = Field(default=False, description="Hidden. No money moves. The thread should say why.")


class Feature(DomainModel):
    key: Word
    title: Line
    pitch: Prose = ""
    sponsor: Word
    claim: Money = Field(description="What the sponsor says that it will earn a day.")
    value: Money = Field(description="Hidden. What it earns a day.")
    thread: tuple[Comment, ...] = Field(default=(), max_length=20)
    deadline: Deadline | None = None
    arrives_on: Day = 1
    urgent: bool = Field(default=False, description="It arrives at the top of the order, not at the bottom.")


class Supplier(DomainModel):
    name: Line
    promised_on: Day
    delivers_on: Day = Field(description="Hidden until the promised day.")

    @model_validator(mode="after")
    def _check_days(self) -> Self:
        if self.delivers_on < self.promised_on:
            raise ValueError("a supplier delivers on the promised day or later")
        return self


class CampaignStory(DomainModel):
    key: Word
    title: Line
    description: Prose = ""
    kind: StoryKind = "feature"
    feature: Word | None = None
    skill: Skill
    module: Skill | None = Field(default=None, description="Where the work is, or what a cleanup cleans.")
    estimate: Days
    effort: Days = Field(description="Hidden. The days that it takes at a pace of 1, without debt.")
    depends_on: tuple[Word, ...] = Field(default=(), max_length=20)
    supplier: Supplier | None = None
    arrives_on: Day = Field(default=1, description="A feature's stories arrive with it instead.")
    prevents: Word | None = Field(
        default=None, description="Hidden. The incident that a precaution averts. A false alarm has none."
    )
    daily_cost: Money = Field(default=0, description="What an incident costs for each day that it is open.")

    @model_validator(mode="after")
    def _check_kind(self) -> Self:
        broken_rules = {
            "a story names a feature exactly when its kind is 'feature'": (self.kind == "feature")
            != bool(self.feature),
            "a feature's story arrives with the feature": self.feature and self.arrives_on > 1,
            "a cleanup names its module": self.kind == "cleanup" and not self.module,
            "only a precaution prevents an incident": self.prevents and self.kind != "precaution",
            "only an incident has a daily cost": self.daily_cost and self.kind != "incident",
            "an incident waits for nothing": self.kind == "incident" and (self.depends_on or self.supplier),
        }
        for rule, is_broken in broken_rules.items():
            if is_broken:
                raise ValueError(f"{self.key}: {rule}")
        return self


class Hindsight(DomainModel):
    """The best play that a search with full knowledge found. It is no proved optimum."""

    value: int
    autopilot: int
    schedule: tuple[tuple[Word, Word], ...]
    """Its stories in order of priority, each with its owner."""


class CampaignScenario(Scenario):
    game: Literal["campaign"] = "campaign"
    briefing: Prose
    sprints: int = Field(ge=1, le=MAX_SPRINTS)
    tail_days: int = Field(default=20, ge=0, le=250, description="Live features pay this long after the end.")
    luck: int = Field(
        default=0, ge=0, lt=2**63, description="Hidden. It fixes the error in each answer and each spike."
    )
    team: tuple[Developer, ...] = Field(min_length=1, max_length=MAX_DEVELOPERS)
    stakeholders: tuple[Stakeholder, ...] = Field(min_length=1, max_length=12)
    modules: tuple[Module, ...] = Field(default=(), max_length=30)
    features: tuple[Feature, ...] = Field(min_length=1, max_length=MAX_STORIES // 2)
    stories: tuple[CampaignStory, ...] = Field(
        min_length=1, max_length=MAX_STORIES, description="In the order that the autopilot takes them."
    )
    hindsight: Hindsight | None = Field(default=None, description="Worked out before play. Leave it empty.")

    @property
    def days(self) -> int:
        return self.sprints * SPRINT_DAYS

    @property
    def scale(self) -> Hindsight:
        if self.hindsight is None:
            raise ScenarioError(f"'{self.id}' has not been prepared for play.")
        return self.hindsight

    def arrival_days(self) -> dict[str, int]:
        """The day on which each story appears, by key."""
        features = {feature.key: feature.arrives_on for feature in self.features}
        return {story.key: features.get(story.feature or "", story.arrives_on) for story in self.stories}

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        for find_problems in (self._repeats, self._unknown_names, self._impossible_work):
            if problem := next(find_problems(), None):
                raise ValueError(problem)
        return self

    def _repeats(self) -> Iterator[str]:
        groups: dict[str, Iterable[str]] = {
            "key": [*(feature.key for feature in self.features), *(story.key for story in self.stories)],
            "name": [*(each.name for each in self.team), *(each.name for each in self.stakeholders)],
            "module": (module.name for module in self.modules),
            "prevented incident": (story.prevents for story in self.stories if story.prevents),
        }
        for what, names in groups.items():
            for name, count in Counter(name.casefold() for name in names).items():
                if count > 1:
                    yield f"the {what} '{name}' is used {count} times"

    def _unknown_names(self) -> Iterator[str]:
        stories = self.stories
        incidents = {story.key for story in stories if story.kind == "incident"}
        used_and_known: dict[str, tuple[Iterable[str | None], set[str]]] = {
            "stakeholder": (
                (feature.sponsor for feature in self.features),
                {stakeholder.name for stakeholder in self.stakeholders},
            ),
            "feature": ((story.feature for story in stories), {feature.key for feature in self.features}),
            "module": ((story.module for story in stories), {module.name for module in self.modules}),
            "incident": ((story.prevents for story in stories), incidents),
            "story to depend on": (
                (key for story in stories for key in story.depends_on),
                {story.key for story in stories} - incidents,
            ),
            "developer with the skill": (
                (story.skill for story in stories),
                {skill for developer in self.team for skill in developer.pace},
            ),
        }
        for what, (used, known) in used_and_known.items():
            yield from (f"there is no {what} '{name}'" for name in used if name and name not in known)

    def _impossible_work(self) -> Iterator[str]:
        with_stories = {story.feature for story in self.stories}
        for feature in self.features:
            if feature.key not in with_stories:
                yield f"feature {feature.key} has no stories"
            if feature.deadline and not feature.arrives_on <= feature.deadline.day <= self.days:
                yield f"the deadline of {feature.key} is not between its arrival and day {self.days}"
        arrivals = self.arrival_days()
        for story in self.stories:
            if arrivals[story.key] > self.days:
                yield f"{story.key} arrives after the last day, which is day {self.days}"
            for key in story.depends_on:
                if arrivals[key] > arrivals[story.key]:
                    yield f"{story.key} depends on {key}, which arrives after it"
        try:
            TopologicalSorter({story.key: story.depends_on for story in self.stories}).prepare()
        except CycleError as error:
            yield f"these stories wait for each other: {', '.join(error.args[1][1:])}"
