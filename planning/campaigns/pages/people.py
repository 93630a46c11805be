"""What developers and stakeholders have done so far, with the arithmetic done."""

from statistics import median
from typing import NamedTuple

from sprintboard.games.campaign.views import BoardView, DeveloperView, FeatureView, StakeholderView


class Entry(NamedTuple):
    label: str
    said: float
    turned_out: float


class Record(NamedTuple):
    entries: list[Entry]

    @property
    def ratio(self) -> float | None:
        """The median of what turned out over what was said. One wild story does not move it."""
        ratios = [entry.turned_out / entry.said for entry in self.entries if entry.said]
        return median(ratios) if ratios else None


class Developer(NamedTuple):
    view: DeveloperView
    records: dict[str, Record]
    """By skill."""
    has_left: bool


class Stakeholder(NamedTuple):
    view: StakeholderView
    record: Record


class Opinion(NamedTuple):
    person: StakeholderView
    is_sponsor: bool
    figure: int | None
    """What they say that a feature would earn a day. None until they are asked."""
    ratio: float | None

    @property
    def by_record(self) -> int | None:
        """The figure, scaled as their earlier claims turned out. Two digits, since it is rough."""
        if self.figure is None or self.ratio is None:
            return None
        return round(float(f"{self.figure * self.ratio:.2g}"))


def opinions_of(feature: FeatureView, stakeholders: list[Stakeholder]) -> list[Opinion]:
    """The sponsor's first."""
    figures = {answer.name: answer.value for answer in feature.answers} | {feature.sponsor: feature.claim}
    opinions = [
        Opinion(person, person.name == feature.sponsor, figures.get(person.name), record.ratio)
        for person, record in stakeholders
    ]
    return sorted(opinions, key=lambda opinion: not opinion.is_sponsor)


def days_available(board: BoardView, last_day: int) -> int:
    """The team's working days from today to that day, less the absences that are known."""
    return sum(
        not any(away.first_day <= day <= (away.last_day or day) for away in person.absences)
        for person in board.team
        for day in range(board.day, last_day + 1)
    )


def developers(board: BoardView) -> list[Developer]:
    return [
        Developer(
            person,
            {skill: _work_record(board, person, skill) for skill in person.skills},
            has_left=any(away.last_day is None and away.first_day <= board.day for away in person.absences),
        )
        for person in board.team
    ]


def stakeholders(board: BoardView) -> list[Stakeholder]:
    return [Stakeholder(person, _claims_record(board, person)) for person in board.stakeholders]


def _work_record(board: BoardView, person: DeveloperView, skill: str) -> Record:
    earlier = [Entry("", past.estimate, past.took) for past in person.record if past.skill == skill]
    lately = [
        Entry(story.key, story.estimate, story.spent)
        for story in board.stories
        if (story.state, story.owner, story.skill) == ("done", person.name, skill)
        and story.kind != "incident"
    ]
    return Record([*earlier, *lately])


def _claims_record(board: BoardView, person: StakeholderView) -> Record:
    earlier = [Entry(past.title, past.claimed, past.earned) for past in person.record]
    lately = [
        Entry(f"{feature.key} {feature.title}", feature.claim, feature.value)
        for feature in board.features
        if feature.sponsor == person.name and feature.value is not None
    ]
    return Record([*earlier, *lately])
