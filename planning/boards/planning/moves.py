"""Changes a board's plan: by the domain's edit commands, and by pins."""

from collections.abc import Sequence
from typing import NamedTuple

from planning.boards import history
from planning.boards.models import Board, Item
from planning.boards.owners import PLACE_FIELDS
from planning.boards.planning.board_slice import PRIORITY_OF_URGENCY, BoardSlice
from planning.boards.recording import Recorder
from planning.boards.selectors import find_stories
from planning.boards.writing.changing import LastWrites, lock_board, require_revision
from planning.boards.writing.pieces import save_rows
from sprintboard.backlogs.meanings import Urgency
from sprintboard.domain.command_line import parse
from sprintboard.domain.commands import EDIT_COMMANDS, run_edit
from sprintboard.domain.errors import InvalidCommand
from sprintboard.domain.plan import Plan
from sprintboard.domain.progress import Holders
from sprintboard.domain.work import fold_key
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import storable

PLAN_FIELDS = (*PLACE_FIELDS, "estimate", "urgency", "flag", "notes")
MAX_MOVES_IN_SUMMARY = 5

_PLACING_VERBS = {"ASSIGN", "UNASSIGN", "ADD_TO_SPRINT", "REMOVE_FROM_SPRINT"}
_URGENCY_OF_PRIORITY = {"P0": Urgency.HIGHEST, "P1": Urgency.MEDIUM, "P2": Urgency.LOW}
_PIN_WORDS = {True: "pinned in", False: "pinned out", None: "no longer pinned"}
_HELP_HINT = f"Use one of: {', '.join(EDIT_COMMANDS)}."


class _Move(NamedTuple):
    verb: str
    item: Item
    arguments: list[str]


class Moved(NamedTuple):
    items: list[Item]
    messages: list[str]


def make_moves(
    board: Board,
    commands: Sequence[str],
    *,
    expected_revision: int | None = None,
    seen_revision: int | None = None,
) -> list[str]:
    """Runs all of the commands or none, as one change to undo. Returns what each did.

    `expected_revision` refuses them after any later change, and `seen_revision` after one to their stories.
    """
    with lock_board(board):
        require_revision(board, expected_revision)
        items, messages = work_out_moves(board, commands, field="commands", seen_revision=seen_revision)
        save_moves(board, items, messages[0] if len(messages) == 1 else _summarise(messages))
    return messages


def save_moves(board: Board, items: list[Item], summary: str, last_writes: LastWrites = lambda: None) -> None:
    """One change to undo. The board must have been locked since `work_out_moves`."""
    with history.record(board, summary, rows=len(items), last_writes=last_writes) as change:
        _write(change, items)


def apply_moves(change: Recorder, commands: Sequence[str], *, field: str) -> list[str]:
    """Runs the commands as part of a change."""
    items, messages = work_out_moves(change.board, commands, field=field)
    _write(change, items)
    return messages


def work_out_moves(
    board: Board, commands: Sequence[str], *, field: str, seen_revision: int | None = None
) -> Moved:
    """What the commands would do. Saves nothing. A refusal names `field`."""
    try:
        moves = _read_moves(board, commands, field=field)
        if seen_revision is not None:
            history.require_unchanged(board, [move.item for move in moves if _can_clash(move)], seen_revision)
        items = list(dict.fromkeys(move.item for move in moves))
        edited = BoardSlice(board, items)
        before = dict(edited.plan.holders)
        messages = [_run(edited, move) for move in moves]
        _refuse_subtasks_left_alone(edited, moves)
    except InvalidCommand as error:
        raise InvalidInput(str(error), field=field) from None
    moved = [move.item.handle for move in moves if move.verb in _PLACING_VERBS]
    subtasks = _bring_subtasks_as_imported(edited, moved, before)
    placed = edited.place(edited.plan.holders, [*moved, *subtasks])
    items = list(dict.fromkeys([*items, *placed]))
    for item in items:
        _copy_details(edited.plan, item)
    return Moved(items, messages)


def _write(change: Recorder, items: list[Item]) -> None:
    change.watch_items(items, *PLAN_FIELDS)
    save_rows(items, PLAN_FIELDS)


def set_pin(board: Board, key: str, pin: bool | None) -> str:
    """True holds the story in the suggested plan, False holds it out, and None frees it. Says which."""
    with history.record(board, rows=1) as change:
        [item] = _require_stories(board, [storable(key)], field="key")
        change.summary = f"{item.handle} is {_PIN_WORDS[pin]}."
        change.watch_items([item], "pin")
        board.items.filter(pk=item.pk).update(pin=pin)
    return change.summary


def _summarise(messages: list[str]) -> str:
    more = ["…"] if len(messages) > MAX_MOVES_IN_SUMMARY else []
    return " ".join([f"{len(messages):,} changes.", *messages[:MAX_MOVES_IN_SUMMARY], *more])


def _can_clash(move: _Move) -> bool:
    """A new note or a first flag overwrites nothing, and refusing it would lose what was typed."""
    if move.verb == "ADD_NOTE":
        return move.arguments[0] in move.item.notes
    return move.verb != "FLAG_RISK" or bool(move.item.flag)


def _run(edited: BoardSlice, move: _Move) -> str:
    """The domain's edit, with what only a real board knows: who owns a story in the backlog."""
    sprint, plan, key = edited.sprint, edited.plan, move.item.handle
    story = sprint.stories[key]
    priority, estimate = plan.priority(story), plan.estimates.get(key, move.item.estimate)
    if move.verb == "UNASSIGN" and key not in plan.holders:
        return run_edit(sprint, plan, "ADD_TO_SPRINT", key, [])
    message = run_edit(sprint, plan, move.verb, key, move.arguments)
    if move.verb == "ADD_TO_SPRINT" and (assignee := sprint.progress.assignees.get(key)):
        plan.holders[key] = assignee
        who = "who last held it" if move.item.backlog_owner_id else "its assignee in the tracker"
        return f"{key} joins the sprint with {assignee}, {who}."
    if move.verb == "SET_PRIORITY" and plan.priority(story) == priority:
        return f"{key} is already {priority}."
    if move.verb == "ESTIMATE" and plan.estimates[key] == estimate:
        return f"{key} is already estimated at {plan.estimates[key]:g}."
    return message


def _refuse_subtasks_left_alone(edited: BoardSlice, moves: list[_Move]) -> None:
    """Checked after all of the moves, since a later one may take the parent out too."""
    holders = edited.plan.holders
    for key in (move.item.handle for move in moves if move.verb == "REMOVE_FROM_SPRINT"):
        parent = edited.sprint.progress.parents.get(key)
        if key not in holders and parent in holders:
            raise InvalidCommand(f"{key} is a subtask of {parent}, and moves with it. Remove {parent}.")


def _bring_subtasks_as_imported(edited: BoardSlice, moved: list[str], before: Holders) -> list[str]:
    """A story that joins with the tracker's assignee brings subtasks with theirs. Returns those subtasks."""
    holders, assignees = edited.plan.holders, edited.sprint.progress.assignees
    joined = [key for key in moved if key in holders and key not in before]
    as_imported = [key for key in joined if holders[key] == assignees.get(key)]
    subtasks = [key for key in edited.sprint.subtasks_of(as_imported) if key not in holders]
    holders.update({key: assignees.get(key) for key in subtasks})
    return subtasks


def _read_moves(board: Board, commands: Sequence[str], *, field: str) -> list[_Move]:
    parsed = [parse(storable(command), EDIT_COMMANDS, help_hint=_HELP_HINT) for command in commands]
    items = _require_stories(board, [arguments[0] for _, arguments in parsed], field=field)
    return [_Move(verb, item, arguments[1:]) for (verb, arguments), item in zip(parsed, items, strict=True)]


def _require_stories(board: Board, handles: list[str], *, field: str) -> list[Item]:
    """The story for each handle, in order. A story that is named twice is one object."""
    stories = {item.folded: item for item in find_stories(board, handles)}
    for handle in handles:
        if fold_key(handle) not in stories:
            message = f"There is no unfinished story '{shorten(handle, 30)}' on this board."
            raise InvalidInput(message, field=field)
    return [stories[fold_key(handle)] for handle in handles]


def _copy_details(plan: Plan, item: Item) -> None:
    """Copies the plan's estimate, flag, notes and priority to the item."""
    item.estimate = plan.estimates.get(item.handle, item.estimate)
    item.flag = plan.flags.get(item.handle, "")
    item.notes = list(plan.notes.get(item.handle, ()))
    priority = plan.priorities.get(item.handle)
    # Two urgencies are both P1, so setting P1 again must not turn one into the other.
    if priority is not None and priority != PRIORITY_OF_URGENCY[Urgency(item.urgency)]:
        is_as_imported = priority == PRIORITY_OF_URGENCY[Urgency(item.tracker_urgency)]
        item.urgency = item.tracker_urgency if is_as_imported else _URGENCY_OF_PRIORITY[priority].value
