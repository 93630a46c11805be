"""Makes a story, edits one, and moves it between states."""

from typing import Annotated, Any, Literal, NamedTuple

from django.db.models import Max
from django.utils import timezone
from pydantic import Field, StringConstraints

from planning.boards import history, room
from planning.boards.models import Board, Item
from planning.boards.planning.cycles import forget_cycles, forget_cycles_through
from planning.boards.planning.moves import apply_moves
from planning.boards.planning.related import open_subtasks_below
from planning.boards.recording import Recorder
from planning.boards.stories import edits
from planning.boards.writing.pieces import in_pieces
from sprintboard.backlogs.items import MAX_ITEMS
from sprintboard.backlogs.meanings import State, Urgency
from sprintboard.domain.work import Points, fold_key
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import TooLarge, storable
from sprintboard.web.endpoints import Body
from sprintboard.web.errors import Conflict, NotFound
from sprintboard.words import listed

MAX_TITLE = 500
MAX_DESCRIPTION = 100_000
MAX_TYPE = 100
# With a dot, so that it is like no tracker's key.
KEY_PREFIX = "NEW."
STATE_LABELS = {State.OPEN: "To do", State.STARTED: "Started", State.FINISHED: "Finished"}

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TITLE)]

_MAY_BE_EMPTIED = {"estimate", "owner"}
_STATE_WORDS = {State.OPEN: "to do again", State.STARTED: "started", State.FINISHED: "finished"}


class StoryEdit(Body):
    """A field that is left out stays as it is."""

    title: Title | None = None
    description: str | None = Field(default=None, max_length=MAX_DESCRIPTION)
    type: Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_TYPE)] | None = None
    state: Literal["open", "started", "finished"] | None = None
    estimate: Points | None = Field(default=None, description="Null takes its estimate away.")
    urgency: int | None = Field(default=None, ge=0, le=3, description="From 0, the highest, to 3.")
    in_sprint: bool | None = None
    owner: str | None = Field(
        default=None,
        min_length=1,
        max_length=100,
        description="A teammate, which also brings it into the sprint. Null is no owner.",
    )

    def given(self) -> dict[str, Any]:
        values = self.model_dump(include=set(StoryEdit.model_fields), exclude_unset=True)
        return {name: value for name, value in values.items() if value is not None or name in _MAY_BE_EMPTIED}


class NewStory(StoryEdit):
    """It starts in the backlog, with no estimate, unless you say otherwise."""

    title: Title


class Saved(NamedTuple):
    item: Item
    summary: str


def find_item(board: Board, key: str) -> Item:
    """By its key as the tracker writes it, or else by its handle."""
    key = storable(key)
    item = board.items.filter(key=key).first() or board.items.filter(folded=fold_key(key)).first()
    if item is None:
        raise NotFound(f"There is no story '{shorten(key, 30)}' on this board.")
    return item


def make_story(board: Board, story: NewStory) -> Saved:
    """One change to undo."""
    room.require_room_for_items(board.workspace, 1)
    with history.record(board) as change:
        if board.items.count() >= MAX_ITEMS:
            raise TooLarge(f"A board holds at most {MAX_ITEMS:,} items.")
        _require_new_title(board, story.title)
        key = _next_key(board)
        last_position = board.items.aggregate(last=Max("position", default=-1))["last"]
        change.watch(board.items.filter(key=key))
        item = board.items.create(
            key=key,
            handle=key,
            folded=fold_key(key),
            position=last_position + 1,
            made_here=True,
            title=story.title,
            created=timezone.now(),
            kind="feature",
            is_open=True,
        )
        _edit(change, item, story.given())
        change.summary = f"{key} is made: {shorten(story.title, 100)}"
    return Saved(item, change.summary)


def edit_story(
    board: Board,
    key: str,
    edit: StoryEdit,
    *,
    expected_revision: int | None = None,
    seen_revision: int | None = None,
) -> Saved:
    """One change to undo. With `seen_revision`, it is refused if this story has changed since."""
    with history.record(board, expected_revision=expected_revision) as change:
        item = find_item(board, key)
        if seen_revision is not None:
            history.require_unchanged(board, [item], seen_revision)
        if item.made_here and edit.title not in (None, item.title):
            _require_new_title(board, edit.title or "")
        change.watch_items([item])
        change.summary = " ".join(_edit(change, item, edit.given())) or f"{item.handle} is unchanged."
    return Saved(item, change.summary)


def _next_key(board: Board) -> str:
    """No number is used twice, even after an undo. Grooming can send such keys from another board."""
    while True:
        board.stories_made += 1
        key = f"{KEY_PREFIX}{board.stories_made}"
        if not board.items.filter(folded=fold_key(key)).exists():
            return key


def _require_new_title(board: Board, title: str) -> None:
    """A form that is sent twice makes one story, and an import can tell made stories apart by title."""
    if twin := board.items.filter(made_here=True, is_open=True, title=title).first():
        raise Conflict(f"{twin.handle} already has that title.")


def _edit(change: Recorder, item: Item, given: dict[str, Any]) -> list[str]:
    """Returns a sentence for each thing that it did."""
    said = _edit_details(change.board, item, given)
    state = State(given.get("state", item.current_state))
    # Only an unfinished story can be moved, so it is reopened first and finished last.
    if state != State.FINISHED:
        said += _move_to_state(change, item, state)
    if command := _placing_command(item, given):
        if not item.is_story:
            raise InvalidInput(
                f"{item.handle} is finished or an epic, so it cannot be moved.", field="in_sprint"
            )
        said += apply_moves(change, [command], field="owner" if given.get("owner") else "in_sprint")
        item.refresh_from_db()
    return said + _move_to_state(change, item, state)


def _edit_details(board: Board, item: Item, given: dict[str, Any]) -> list[str]:
    said = []
    for field in ("title", "description", "type"):
        if (text := given.get(field, getattr(item, field))) != getattr(item, field):
            edits.set_text(item, field, text)
            now = "edited" if field == "description" else f"now '{shorten(text, 100)}'"
            said.append(f"{item.handle}'s {field} is {now}.")
    if (estimate := given.get("estimate", item.estimate)) != item.estimate:
        item.estimate = estimate
        said.append(
            f"{item.handle} {'has no estimate' if estimate is None else f'is estimated at {estimate:g}'}."
        )
    if (urgency := given.get("urgency", item.urgency)) != item.urgency:
        item.urgency = urgency
        said.append(f"{item.handle}'s priority is now {Urgency(urgency).name.lower()}.")
    was_story = item.is_story
    edits.derive_meaning(item, board)
    if item.is_story != was_story:
        forget_cycles(board)
    item.save()
    return said


def _placing_command(item: Item, given: dict[str, Any]) -> str | None:
    """The move that takes it where it is wanted, if it is not there."""
    owner = given.get("owner")
    if not given.get("in_sprint", item.in_sprint or owner is not None):
        if owner is not None:
            raise InvalidInput("Only a story in the sprint can be given an owner.", field="owner")
        return f"REMOVE_FROM_SPRINT {item.handle}" if item.in_sprint else None
    if "owner" not in given:
        return None if item.in_sprint else f"ADD_TO_SPRINT {item.handle}"
    if item.in_sprint and owner == (item.holder.name if item.holder else None):
        return None
    return f"ASSIGN {item.handle} {owner}" if owner else f"UNASSIGN {item.handle}"


def _move_to_state(change: Recorder, item: Item, state: State) -> list[str]:
    """A story that is finished takes its unfinished subtasks with it."""
    if item.current_state == state:
        return []
    board, was_open = change.board, item.is_open
    subtasks = open_subtasks_below(board, item) if state == State.FINISHED else []
    change.watch_items(subtasks)
    for piece in in_pieces([item, *subtasks], size=5):
        for one in piece:
            edits.set_state(one, board, state)
            one.save()
    if was_open and not item.is_open:
        forget_cycles_through(board, [item, *subtasks])
    elif item.is_open != was_open:
        forget_cycles(board)
    along = f", with {listed([subtask.handle for subtask in subtasks])}" if subtasks else ""
    return [f"{item.handle} is {_STATE_WORDS[state]}{along}."]
