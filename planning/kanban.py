"""What the templates in `templates/kanban/` draw: lanes of cards.

These types know neither the sprint game nor the database. The game builds them from what its player has
seen, and a real board from its own rows. In both, None means that a fact is not known.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from sprintboard.domain.work import POINT_SCALE, PRIORITIES


class Badge(NamedTuple):
    text: str
    tone: Literal["", "warn", "bad", "urgent", "unknown"] = ""


class Fact(NamedTuple):
    """One row of the list in a card's side panel."""

    name: str
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    key: str
    title: str
    type: str
    points: float | None
    in_sprint: bool
    assignee: str | None
    priority: str | None
    value: float | None
    skills: Sequence[str]
    depends_on: Sequence[str]
    description: str | None
    flag: str | None
    notes: Sequence[str]
    severity: str | None = None
    caption: str = ""
    """A few words beside the key."""
    summary: str = ""
    """Small print on the face of the card."""
    facts: Sequence[Fact] = ()
    badges: Sequence[Badge] = ()
    """`arrange` sets these, since they depend on the rest of the board."""


class LoadBar(NamedTuple):
    """Widths, in percent of a member's capacity or load, whichever is greater."""

    room: float
    fitting: float
    excess: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Member:
    name: str
    load: float
    room: float | None
    """Capacity less days off."""
    capacity: float | None
    days_off: int | None
    skills: Sequence[str] | None
    role: str | None = None

    @property
    def is_overloaded(self) -> bool:
        return self.room is not None and self.load > self.room

    @property
    def load_bar(self) -> LoadBar:
        room = self.room or 0
        full_width = max(self.load, self.capacity or 0) or 1
        points = (room, min(self.load, room), max(0, self.load - room))
        return LoadBar(*(round(100 * part / full_width, 1) for part in points))


@dataclass(frozen=True, slots=True, kw_only=True)
class AwaitedWork:
    """Another team's work that a story depends on."""

    key: str
    title: str
    team: str
    ready_on_day: int | None
    """None when that team has given no date."""


class Lane(NamedTuple):
    member: Member
    cards: list[Card]


@dataclass(frozen=True, slots=True)
class Kanban:
    backlog: list[Card]
    unowned: list[Card]
    """In the sprint, with no assignee."""
    lanes: list[Lane]
    member_names: list[str]
    card_keys: list[str]
    join_unowned: str = "ADD_TO_SPRINT"
    """The verb that brings a backlog story into the sprint with no owner."""

    # The choices in a card's side panel.
    point_scale = tuple(map(str, POINT_SCALE))
    priorities = PRIORITIES


def arrange(
    cards: Iterable[Card],
    team: Sequence[Member],
    *,
    sprint_keys: Container[str],
    awaited: Iterable[AwaitedWork],
    sprint_days: int,
) -> Kanban:
    """Gives each card its badges and its lane. `sprint_keys` also holds sprint stories that are not drawn."""
    surroundings = _Surroundings(
        skills_of={member.name: member.skills for member in team},
        sprint_keys=sprint_keys,
        awaited={work.key: work for work in awaited},
        sprint_days=sprint_days,
    )
    drawn = [surroundings.annotate(card) for card in cards]
    return Kanban(
        backlog=[card for card in drawn if not card.in_sprint],
        unowned=[card for card in drawn if card.in_sprint and card.assignee is None],
        lanes=[Lane(member, [card for card in drawn if card.assignee == member.name]) for member in team],
        member_names=[member.name for member in team],
        card_keys=[card.key for card in drawn],
    )


@dataclass(frozen=True, slots=True)
class _Surroundings:
    """What a card's badges and facts need to know about the rest of the board."""

    skills_of: Mapping[str, Sequence[str] | None]
    sprint_keys: Container[str]
    awaited: Mapping[str, AwaitedWork]
    sprint_days: int

    def annotate(self, card: Card) -> Card:
        return replace(card, badges=self._badges(card), facts=self._facts(card))

    def _badges(self, card: Card) -> list[Badge]:
        badges = []
        if card.priority:
            badges.append(Badge(card.priority, "urgent" if card.priority == "P0" else ""))
        if card.type != "feature":
            badges.append(Badge(f"{card.severity} {card.type}" if card.severity else card.type, "warn"))
        if card.value is not None:
            badges.append(Badge(f"value {card.value:g}"))
        badges += [self._skill_badge(card, skill) for skill in card.skills]
        badges += [self._prerequisite_badge(card, key) for key in card.depends_on]
        if card.flag:
            badges.append(Badge("flagged", "urgent"))
        if card.value is None:
            badges.append(Badge("details unknown", "unknown"))
        return badges

    def _skill_badge(self, card: Card, skill: str) -> Badge:
        assignees_skills = self.skills_of.get(card.assignee) if card.assignee else None
        if assignees_skills is not None and skill not in assignees_skills:
            return Badge(f"lacks {skill}", "bad")
        return Badge(skill)

    def _prerequisite_badge(self, card: Card, key: str) -> Badge:
        problem = self._problem_with(key) if card.in_sprint else None
        return Badge(f"needs {key}, {problem}", "bad") if problem else Badge(f"needs {key}")

    def _problem_with(self, prerequisite: str) -> str | None:
        work = self.awaited.get(prerequisite)
        if work is None:
            return None if prerequisite in self.sprint_keys else "not in sprint"
        if work.ready_on_day is None:
            return "no date"
        return "late" if work.ready_on_day > self.sprint_days else None

    def _facts(self, card: Card) -> list[Fact]:
        facts = list(card.facts)
        for key in card.depends_on:
            if work := self.awaited.get(key):
                facts.append(Fact("Awaits", f"{work.title}, from {work.team}: {self._ready_date(work)}"))
        if card.flag:
            facts.append(Fact("Risk", card.flag))
        facts += [Fact("Note", note) for note in card.notes]
        return facts

    def _ready_date(self, work: AwaitedWork) -> str:
        return "no date" if work.ready_on_day is None else f"day {work.ready_on_day} of {self.sprint_days}"
