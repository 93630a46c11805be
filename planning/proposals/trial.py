"""What some commands would do to a board.

They are really run, and then rolled back, so a diff cannot differ from what accepting it does.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy

from django.db import transaction
from pydantic import BaseModel, Field
from pydantic_core import to_json

from planning.boards.forecasting.reports import plan_forecast
from planning.boards.models import Board, Item
from planning.boards.planning.audit import CurrentSprint
from planning.boards.planning.board_slice import PRIORITY_OF_URGENCY
from planning.boards.planning.moves import make_moves
from sprintboard.backlogs.meanings import Urgency
from sprintboard.domain.command_line import parse
from sprintboard.domain.commands import EDIT_COMMANDS
from sprintboard.domain.work import fold_key
from sprintboard.web.errors import NotFound


class FieldDiff(BaseModel):
    field: str = Field(description="place, holder, estimate, priority, flag or notes.")
    before: str
    after: str


class StoryDiff(BaseModel):
    key: str
    title: str
    changes: list[FieldDiff]
    is_named: bool = Field(description="False for a subtask that only moves with its parent.")


class LoadDiff(BaseModel):
    name: str
    room: float | None = Field(description="Null for someone who is not on the team.")
    before: float
    after: float


class Trial(BaseModel):
    stories: list[StoryDiff]
    loads: list[LoadDiff] = Field(description="Each person's points in the sprint.")
    audit_before: list[str]
    audit_after: list[str]
    chance_before: float | None = Field(description="That the sprint finishes. Null with too little history.")
    chance_after: float | None
    fingerprint: str = Field(description="Changes when `stories` does.")


def story_of(command: str) -> str:
    """The folded key of the story that a valid command names."""
    _, arguments = parse(command, EDIT_COMMANDS, help_hint="")
    return fold_key(arguments[0])


def lock_board(board: Board) -> None:
    """Reloads it, and holds off other changes to it until the transaction ends."""
    try:
        board.refresh_from_db(from_queryset=Board.objects.select_for_update())
    except Board.DoesNotExist:
        raise NotFound("There is no such board.") from None


def fingerprint_of(stories: list[StoryDiff]) -> str:
    return hashlib.sha256(to_json(stories)).hexdigest()[:16]


@transaction.atomic
def diff_stories(board: Board, commands: Sequence[str]) -> list[StoryDiff]:
    """Raises `InvalidInput` if the board would refuse the commands."""
    with _rehearsal(board, commands) as changed:
        items_after = _changed_items(changed)
    return _compare_items(items_after, commands)


def try_commands(board: Board, commands: Sequence[str]) -> Trial:
    """The diff, and what follows from it. The forecasts take longest, so they are made with no lock held."""
    with transaction.atomic():
        with _rehearsal(board, commands) as changed:
            items_after, after = _changed_items(changed), CurrentSprint(changed)
            audit_after = after.findings()
        stories, before = _compare_items(items_after, commands), CurrentSprint(board)
        audit_before = before.findings()
    return Trial(
        stories=stories,
        loads=_compare_loads(before, after),
        audit_before=[finding.message for finding in audit_before],
        audit_after=[finding.message for finding in audit_after],
        chance_before=_chance(before),
        chance_after=_chance(after),
        fingerprint=fingerprint_of(stories),
    )


@contextmanager
def _rehearsal(board: Board, commands: Sequence[str]) -> Iterator[Board]:
    """Gives the board with the commands run, and rolls them back. The caller's transaction keeps the lock."""
    lock_board(board)
    with transaction.atomic():
        changed = copy(board)
        make_moves(changed, commands)
        yield changed
        transaction.set_rollback(True)


def _changed_items(board: Board) -> list[Item]:
    """The history has just recorded which they are, subtasks included."""
    change = board.changes.filter(revision=board.revision).first()
    return _load(change.rows[Item._meta.label_lower] if change else ())


def _compare_items(items_after: list[Item], commands: Sequence[str]) -> list[StoryDiff]:
    named = {story_of(command) for command in commands}
    return [
        StoryDiff(key=old.handle, title=old.title, changes=changes, is_named=old.folded in named)
        for old, new in zip(_load(item.pk for item in items_after), items_after, strict=True)
        if (changes := _compare(old, new))
    ]


def _chance(current: CurrentSprint) -> float | None:
    forecast, _ = plan_forecast(current, current.plan.holders)
    return forecast.chance if forecast else None


def _load(item_ids: Iterable[int | str]) -> list[Item]:
    items = Item.objects.filter(pk__in=list(item_ids)).select_related("holder").defer("description")
    return list(items.order_by("position", "pk"))


def _compare(old: Item, new: Item) -> list[FieldDiff]:
    before, after = _plan_of(old), _plan_of(new)
    return [
        FieldDiff(field=name, before=before[name], after=after[name])
        for name in before
        if before[name] != after[name]
    ]


def _plan_of(item: Item) -> dict[str, str]:
    return {
        "place": "sprint" if item.in_sprint else "backlog",
        "holder": item.holder.name if item.holder else "",
        "estimate": "" if item.estimate is None else f"{item.estimate:g}",
        "priority": PRIORITY_OF_URGENCY[Urgency(item.urgency)],
        "flag": item.flag,
        "notes": "\n".join(item.notes),
    }


def _compare_loads(old: CurrentSprint, new: CurrentSprint) -> list[LoadDiff]:
    before, after = old.sprint.loads(old.plan), new.sprint.loads(new.plan)
    return [
        LoadDiff(
            name=name, room=old.sprint.rooms.get(name), before=before.get(name, 0), after=after.get(name, 0)
        )
        for name in before | after
    ]
