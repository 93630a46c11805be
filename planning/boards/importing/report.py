"""What a merge does to a board, and the choices that its owner can make about it."""

from typing import Literal

from pydantic import BaseModel, Field

from sprintboard.web.endpoints import Body

# A report counts everything, but names only this many of each kind. It names every conflict.
MAX_NAMED = 200

Side = Literal["board", "tracker"]


class MergeChoices(Body):
    """By default what the file lacks stays, and so does the team's edit, unless the work has been started."""

    prefer: Side | None = Field(
        default=None,
        description="Who wins a conflict that `conflicts` does not name. "
        "Default: the board, but the tracker where its assignee has newly started the work, "
        "or its state is further on.",
    )
    conflicts: dict[str, Side] = Field(default={}, description="Who wins, by the conflict's id.")
    remove_absent_items: bool = False
    remove_absent_links: bool = False

    def winner(self, conflict_id: str, *, default: Side) -> Side:
        return self.conflicts.get(conflict_id, self.prefer or default)

    @property
    def discards_anything(self) -> bool:
        sides = {self.prefer, *self.conflicts.values()}
        return "tracker" in sides or self.remove_absent_items or self.remove_absent_links


class MergeConflict(BaseModel):
    """A field that the team and the tracker have both changed since the last import, to different values."""

    id: str
    key: str
    title: str
    field: str = Field(description="sprint, owner, estimate, priority, title, description, type or state.")
    last_import: str
    board: str
    tracker: str
    winner: Side
    started_by: str = Field(default="", description="The tracker's assignee, if they have newly started it.")


class FieldChange(BaseModel):
    key: str
    field: str
    old: str
    new: str


class NamedItem(BaseModel):
    key: str
    title: str
    in_sprint: bool


class NamedLink(BaseModel):
    blocker: str
    blocked: str


class MergeReport(BaseModel):
    board_id: str
    revision: int = Field(description="The board's revision that the file was compared with.")
    added: int = 0
    updated: int = 0
    absent: int = Field(default=0, description="Items on the board that the file lacks.")
    links_absent: int = Field(default=0, description="Links on the board that the file says nothing of.")
    links_dropped: int = Field(default=0, description="Links that the tracker has since removed.")
    edits_kept: int = Field(default=0, description="Items on which the team's edits stay.")
    conflicts: list[MergeConflict] = []
    changes: list[FieldChange] = Field(default=[], description=f"The tracker's first {MAX_NAMED} changes.")
    added_items: list[NamedItem] = []
    absent_items: list[NamedItem] = []
    absent_links: list[NamedLink] = []
    dropped_links: list[NamedLink] = []
    offered_sprint: str = Field(default="", description="The sprint that the tracker has moved on to.")
