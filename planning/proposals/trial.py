"""What some commands would do to a board.

They are worked out as for a real move, and not saved, so a diff cannot differ from what accepting it does.
"""

import hashlib
from collections.abc import Iterable, Sequence

from pydantic import BaseModel, Field
from pydantic_core import to_json

from planning.boards.forecasting.reports import plan_forecast
from planning.boards.models import Board, Item
from planning.boards.planning.audit import CurrentSprint
from planning.boards.planning.board_slice import PRIORITY_OF_URGENCY
from planning.boards.planning.moves import work_out_moves
from planning.boards.writing.changing import lock_board
from sprintboard.backlogs.meanings import Urgency
from sprintboard.domain.command_line import parse
from sprintboard.domain.commands import EDIT_COMMANDS
from sprintboard.domain.work import fold_key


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


def fingerprint_of(stories: list[StoryDiff]) -> str:
    return hashlib.sha256(to_json(stories)).hexdigest()[:16]


def diff_stories(board: Board, commands: Sequence[str]) -> list[StoryDiff]:
    """Raises `InvalidInput` if the board would refuse the commands."""
    with lock_board(board):
        return _compare_items(work_out_moves(board, commands, field="commands").items, commands)


def try_commands(board: Board, commands: Sequence[str]) -> Trial:
    """The diff, and what follows from it. The forecasts take longest, so they are made with no lock held."""
    with lock_board(board):
        items_after = work_out_moves(board, commands, field="commands").items
        stories = _compare_items(items_after, commands)
        before, after = CurrentSprint(board), CurrentSprint(board, unsaved=items_after)
        audit_before, audit_after = before.findings(), after.findings()
    return Trial(
        stories=stories,
        loads=_compare_loads(before, after),
        audit_before=[finding.message for finding in audit_before],
        audit_after=[finding.message for finding in audit_after],
        chance_before=_chance(before),
        chance_after=_chance(after),
        fingerprint=fingerprint_of(stories),
    )


def _compare_items(items_after: list[Item], commands: Sequence[str]) -> list[StoryDiff]:
    named = {story_of(command) for command in commands}
    after = {item.pk: item for item in items_after}
    return [
        StoryDiff(key=old.handle, title=old.title, changes=changes, is_named=old.folded in named)
        for old in _load(after)
        if (changes := _compare(old, after[old.pk]))
    ]


def _chance(current: CurrentSprint) -> float | None:
    forecast, _ = plan_forecast(current, current.plan.holders)
    return forecast.chance if forecast else None


def _load(item_ids: Iterable[int]) -> list[Item]:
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
