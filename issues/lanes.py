"""The triage board that the game and real trackers share: its lanes, cards and buttons.

`templates/triage/` draws these.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.http import QueryDict

from sprintboard.domain.triage import INBOX, PRIORITIES

# One lane for each outcome, from left to right.
LANE_TITLES = {
    INBOX: "Inbox",
    "keep": "Kept, no priority",
    "next_release": "Next release",
    "backlog": "Backlog",
    "wont_fix": "Won't fix",
    "need-info": "Need info",
    "duplicate": "Duplicate",
    "close": "Closed",
}


class Choice(NamedTuple):
    """A button that gives an item an outcome in one press."""

    outcome: str
    label: str
    shortcut: str

    @property
    def is_priority(self) -> bool:
        return self.outcome in PRIORITIES


PRIORITY_CHOICES = (
    Choice("next_release", "Next release", "1"),
    Choice("backlog", "Backlog", "2"),
    Choice("wont_fix", "Won\u2019t fix", "3"),
)
KEEP = Choice("keep", "Keep", "y")
CLOSE = Choice("close", "Close", "c")
NEED_INFO = Choice("need-info", "Need info", "n")


@dataclass(frozen=True, slots=True)
class Card:
    key: str
    """What forms call the item."""
    label: str
    """What people call it, such as #7 or SHOP-7."""
    title: str
    original_label: str
    """The label of the item that it duplicates, or ''."""
    is_current: bool
    url: str = ""
    """The page that opens it. A card without one opens the popover `panel-<key>`."""
    drop_outcomes: Sequence[str] = ()
    """The lanes that it can be dragged to. A card with a popover goes by that popover's buttons."""


@dataclass(frozen=True, slots=True)
class Lane:
    outcome: str
    cards: Sequence[Card]
    count: int
    """How many items it holds. Only some of them may have cards."""
    refusal: str
    """What to say when a card that cannot go here is dropped on it."""
    list_url: str = ""
    """The page that lists all its items, where only some have cards."""

    @property
    def title(self) -> str:
        return LANE_TITLES[self.outcome]


class PostedDecision(NamedTuple):
    """What a button or a duplicate form sent. It has not been checked."""

    key: str
    outcome: str
    duplicate_of: str | None


def read_posted_decision(form: QueryDict) -> PostedDecision:
    """A button's value is an outcome and a key, such as 'backlog SHOP-7'."""
    if "duplicate_of" in form:
        return PostedDecision(form.get("item", ""), "duplicate", form.get("duplicate_of"))
    outcome, _, key = form.get("choice", "").partition(" ")
    return PostedDecision(key, outcome, None)
