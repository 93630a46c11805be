"""A tracker's export, in one shape whatever wrote it."""

from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from sprintboard.backlogs.meanings import State, Urgency

MAX_BYTES = 50 * 1024 * 1024
MAX_ITEMS = 50_000
MAX_KEY = 200

_PRIORITIES_IN_LABELS = ("github", "gitlab", "trello")
# The attributes of an item that are worked out from other fields than their namesake.
_DERIVED_FROM = {
    "state": {"status", "status_category", "resolution", "done", "started", "finished", "archived"},
    "resolution": {"archived"},
    "urgency": {"priority"},
    "epic": {"parent"},
    "is_subtask": {"parent"},
    "started": {"state_changed"},
    "finished": {"state_changed"},
    "impediment": {"status", "labels", "blocker"},
    "duplicates": {"relations"},
    "blocks": {"relations"},
    "blocked_by": {"relations", "blocker"},
}


@dataclass(slots=True)
class TrackerItem:
    key: str
    title: str
    description: str = ""
    type: str = ""
    status: str = ""
    """In the tracker's words. `state` is what it means."""
    priority: str = ""
    """In the tracker's words. `urgency` is what it means."""
    points: float | None = None
    assignees: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    sprints: tuple[str, ...] = ()
    epic: str = ""
    """What the file gives as its epic, or else its parent."""
    created: datetime | None = None
    state: State = State.OPEN
    urgency: Urgency = Urgency.MEDIUM
    resolution: str = ""
    started: datetime | None = None
    finished: datetime | None = None
    parent: str = ""
    """The key of the item directly above it, which may be outside the file."""
    is_subtask: bool = False
    """A part of its parent's work. A story under an epic is not one."""
    rank: str = ""
    """Its place in the tracker's own order. Ranks compare as text, and the least comes first."""
    impediment: str = ""
    """Why it cannot go on, in the tracker's words, or ''."""
    duplicates: tuple[str, ...] = ()
    """The keys that it is linked to as a duplicate, whichever way the link runs."""
    sources: dict[str, str] = field(default_factory=dict, compare=False)
    """The heading that its `points` and its `sprints` came from, if it has them."""

    def row(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "title": self.title,
            "state": self.state.value,
            "urgency": self.urgency.value,
            "points": self.points,
            "assignees": list(self.assignees),
            "sprints": list(self.sprints),
        }


@dataclass(frozen=True, slots=True)
class Question:
    """Something that the file leaves open."""

    id: str
    text: str
    """The question, and what is done until it is answered."""
    choices: dict[str, str]
    """Each possible answer, with its label."""
    answer: str = ""


@dataclass(slots=True)
class Backlog:
    format: str
    """The tracker that wrote the file, such as 'jira', or 'spreadsheet'."""
    items: list[TrackerItem] = field(default_factory=list)
    links: dict[tuple[str, str], None] = field(default_factory=dict)
    """An ordered set of (blocker, blocked). Either key may be of an item outside the file."""
    columns: dict[str, str] = field(default_factory=dict)
    """What each heading was read as. An unused one is read as ''."""
    warnings: list[str] = field(default_factory=list)
    """What was left out and looks as if it matters comes first."""
    accounts: dict[str, str] = field(default_factory=dict)
    """What the tracker's importer wants in place of each name: an account id, a username or an address."""
    priority_names: dict[Urgency, str] = field(default_factory=dict)
    """The project's own word for each urgency, as far as the file shows or implies it."""
    questions: list[Question] = field(default_factory=list)
    container: str = "csv"
    """'csv', 'xlsx', 'json' or 'xml'. Only in the first two are `columns` real headings."""
    encoding: str = "utf-8"
    project: str = ""
    """The repository or board that it comes from, where the keys do not tell and the file does."""

    def add_link(self, blocker: str, blocked: str) -> None:
        self.links[blocker, blocked] = None

    def known_fields(self) -> set[str]:
        """The attributes of an item that the file speaks for, with 'blocks' and 'blocked_by'."""
        read = set(self.columns.values()) - {""}
        derived = {name for name, evidence in _DERIVED_FROM.items() if evidence & read}
        # Elsewhere, a file that only lacks its priority column must not make everything medium.
        if "labels" in read and (self.format in _PRIORITIES_IN_LABELS or self._has_urgencies()):
            derived.add("urgency")
        return read | derived

    def _has_urgencies(self) -> bool:
        return any(item.urgency is not Urgency.MEDIUM for item in self.items)

    def summary(self) -> dict[str, Any]:
        return {
            "format": self.format,
            "encoding": self.encoding,
            "items": len(self.items),
            "points": round(sum(item.points or 0 for item in self.items), 6),
            "assignees": len({name for item in self.items for name in item.assignees}),
            "dependencies": len(self.links),
            "warnings": self.warnings,
            "questions": [asdict(question) for question in self.questions],
            "unused_columns": [heading for heading, read_as in self.columns.items() if not read_as],
        }
