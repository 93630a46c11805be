"""Plans, edits, starts and closes sprints. Each is one change to undo."""

import re
from datetime import date
from typing import Annotated, NamedTuple

from django.utils import timezone
from pydantic import AfterValidator, Field, Strict, StringConstraints

from planning.boards import history
from planning.boards.batching import in_batches
from planning.boards.models import MAX_SPRINT_NAME, Board, Sprint
from planning.boards.owners import PLACE_FIELDS, join_sprint
from planning.boards.planning.moves import apply_moves
from planning.boards.recording import Recorder
from planning.boards.sprints.calendar import last_day
from planning.boards.sprints.past import store_past_sprints
from planning.boards.sprints.results import record_results
from planning.boards.sprints.selectors import (
    current_sprint,
    find_sprint,
    later_sprints,
    names_closed_here,
    require_free_name,
    tally,
)
from planning.boards.team.members import MemberDirectory
from planning.boards.team.sprint import is_another_sprint, rename_sprint
from planning.boards.writing.pieces import save_rows, update_rows
from sprintboard.accounts import quotas
from sprintboard.errors import InvalidInput, shorten
from sprintboard.web.endpoints import Body
from sprintboard.web.errors import Conflict
from sprintboard.words import counted, listed

MAX_GOAL = 1_000
MAX_LATER_SPRINTS = 50
YEARS = range(2000, 2100)

_LAST_NUMBER = re.compile(r"(\d{1,9})(\D*)$")
_FIELD_WORDS = {"name": "name", "goal": "goal", "starts_on": "first day", "ends_on": "last day"}


def _in_this_century(day: date) -> date:
    if day.year not in YEARS:
        raise ValueError(f"The year is {YEARS[0]} to {YEARS[-1]}.")
    return day


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_SPRINT_NAME)]
Day = Annotated[date, Strict(False), AfterValidator(_in_this_century)]


class SprintDetails(Body):
    """A field that is left out stays as it is."""

    name: Name | None = None
    goal: Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_GOAL)] | None = None
    starts_on: Day | None = None
    ends_on: Day | None = Field(default=None, description="Its last day.")


class Closing(Body):
    next_sprint: Name | None = Field(
        default=None, description="Default: the tracker's next, or the next that is planned, or a new one."
    )
    to_backlog: list[str] = Field(
        default=[], max_length=5_000, description="Handles of unfinished stories that are not carried over."
    )
    ends_on: Day | None = Field(default=None, description="Its last day. Default: today.")


class Outcome(NamedTuple):
    sprint: Sprint
    summary: str


def plan_sprint(board: Board, details: SprintDetails) -> Outcome:
    """Adds a sprint after the present one."""
    with history.record(board) as change:
        if later_sprints(board).count() >= MAX_LATER_SPRINTS:
            raise Conflict(f"At most {MAX_LATER_SPRINTS} sprints can be planned ahead.")
        change.watch(board.sprints.all())
        sprint = Sprint(board=board, name=details.name or unused_name(board))
        require_free_name(sprint, sprint.name)
        _set_details(change, sprint, details)
        change.summary = f"{sprint.name} is planned."
    return Outcome(sprint, change.summary)


def edit_sprint(board: Board, sprint_id: int, details: SprintDetails) -> Outcome:
    with history.record(board) as change:
        sprint = find_sprint(board, sprint_id)
        if sprint.state == Sprint.State.CLOSED:
            raise Conflict(f"{shorten(sprint.name)} is closed, so it cannot be changed.")
        change.watch(board.sprints.all())
        changed = _set_details(change, sprint, details)
        change.summary = f"{sprint.name} {f'has a new {listed(changed)}' if changed else 'is unchanged'}."
    return Outcome(sprint, change.summary)


def remove_sprint(board: Board, sprint_id: int) -> str:
    with history.record(board) as change:
        sprint = find_sprint(board, sprint_id)
        if not later_sprints(board).contains(sprint):
            raise Conflict("Only a sprint that is planned for later can be removed.")
        change.watch(board.sprints.all())
        sprint.delete()
        change.summary = f"{sprint.name} is no longer planned."
    return change.summary


def start_sprint(board: Board, sprint_id: int, details: SprintDetails) -> Outcome:
    """Without dates, it starts today and lasts the board's working days."""
    with history.record(board) as change:
        sprint = find_sprint(board, sprint_id)
        require_startable(board, sprint)
        quotas.SPRINTS.require_room(board.sprints.filter(state=Sprint.State.CLOSED).count())
        change.watch(board.sprints.all())
        _set_details(change, sprint, details)
        sprint.starts_on, sprint.ends_on = usual_dates(board, sprint)
        sprint.state, sprint.committed_points = Sprint.State.ACTIVE, tally(board).total_points
        _save(sprint)
        change.summary = f"{sprint.name} has started, with {counted(sprint.committed_points, 'point')}."
    return Outcome(sprint, change.summary)


def close_sprint(
    board: Board, sprint_id: int, closing: Closing, *, expected_revision: int | None = None
) -> Outcome:
    """Unfinished stories go on to the next sprint with their owners, and that sprint is then planned."""
    with history.record(board, expected_revision=expected_revision) as change:
        sprint = find_sprint(board, sprint_id)
        require_closable(sprint)
        change.watch(board.sprints.all())
        name = closing.next_sprint or next_name(board)
        if name in board.sprint_names | names_closed_here(board) or _is_over(board, name):
            raise InvalidInput(f"{shorten(name)} cannot come next, as it is over.", field="next_sprint")
        store_past_sprints(board)
        record_results(change, sprint, _last_day_worked(sprint, closing.ends_on))

        unfinished = set(board.stories.filter(in_sprint=True).values_list("pk", flat=True))
        _open_next(change, name)
        if closing.to_backlog:
            commands = [f"REMOVE_FROM_SPRINT {handle}" for handle in dict.fromkeys(closing.to_backlog)]
            apply_moves(change, commands, field="to_backlog")
        in_next = board.stories.filter(in_sprint=True, is_subtask=False).values_list("pk", flat=True)
        carried = len(unfinished.intersection(in_next))
        change.summary = (
            f"{sprint.name} is closed, with {counted(sprint.finished_points or 0, 'point')} finished. "
            f"{carried} {'story is' if carried == 1 else 'stories are'} carried over to {name}."
        )
    return Outcome(sprint, change.summary)


def require_startable(board: Board, sprint: Sprint) -> None:
    if sprint.state != Sprint.State.PLANNED:
        raise Conflict(f"{shorten(sprint.name)} is already {sprint.state}.")
    if not sprint.is_current:
        raise Conflict(f"{shorten(board.sprint)} comes first. Close it, and name this one as the next.")


def require_closable(sprint: Sprint) -> None:
    if sprint.state != Sprint.State.ACTIVE:
        why = "is already closed" if sprint.state == Sprint.State.CLOSED else "has not been started"
        raise Conflict(f"{shorten(sprint.name)} {why}.")


def usual_dates(board: Board, sprint: Sprint) -> tuple[date, date]:
    """Its own first and last day, where it has them."""
    today = timezone.localdate()
    starts_on = sprint.starts_on or min(today, sprint.ends_on or today)
    return starts_on, sprint.ends_on or last_day(starts_on, board.sprint_days)


def next_name(board: Board) -> str:
    """What is offered as the sprint after the present one."""
    planned = later_sprints(board).first()
    return board.offered_sprint[:MAX_SPRINT_NAME] or (planned.name if planned else unused_name(board))


def unused_name(board: Board) -> str:
    """The present sprint's name, with its last number counted on."""
    name = shorten(board.sprint, MAX_SPRINT_NAME - 20)
    found = _LAST_NUMBER.search(name)
    start, digits, end = (name[: found.start()], found[1], found[2]) if found else (f"{name} ", "1", "")
    taken = {*board.sprints.values_list("name", flat=True), *board.sprint_names, *names_closed_here(board)}
    number = int(digits) + 1
    while (name := f"{start}{number:0{len(digits)}}{end}") in taken:
        number += 1
    return name


def _set_details(change: Recorder, sprint: Sprint, details: SprintDetails) -> list[str]:
    """Saves the sprint, and names what has changed."""
    given = details.model_dump(exclude_unset=True)
    # Only a date can be taken away.
    wanted = {name: value for name, value in given.items() if value is not None or name.endswith("_on")}
    changed = {name: value for name, value in wanted.items() if value != getattr(sprint, name)}
    if name := changed.get("name"):
        require_free_name(sprint, name)
        if sprint.is_current:
            if is_another_sprint(change.board, name):
                message = f"{shorten(name)} is another of the tracker's sprints. Move to it on the Team tab."
                raise InvalidInput(message, field="name")
            rename_sprint(change, name)
    for field, value in changed.items():
        setattr(sprint, field, value)
    _save(sprint)
    return [_FIELD_WORDS[field] for field in changed]


def _save(sprint: Sprint) -> None:
    """Says in words what the table's constraints would refuse."""
    if sprint.starts_on and sprint.ends_on:
        if sprint.ends_on < sprint.starts_on:
            raise InvalidInput("A sprint cannot end before it starts.", field="ends_on")
    elif sprint.state == Sprint.State.ACTIVE:
        field = "ends_on" if sprint.starts_on else "starts_on"
        raise InvalidInput("A sprint that has started needs both of its dates.", field=field)
    sprint.save()


def _is_over(board: Board, name: str) -> bool:
    """An import can mistake a sprint for a past one, so the tracker's offer overrules it."""
    return name != board.offered_sprint and board.sprints.filter(name=name, from_import=True).exists()


def _last_day_worked(sprint: Sprint, given: date | None) -> date:
    today = timezone.localdate()
    if given and not min(sprint.starts_on or today, today) <= given <= today:
        raise InvalidInput("A sprint's last day is between its first day and today.", field="ends_on")
    return given or today


def _open_next(change: Recorder, name: str) -> None:
    """What the tracker already has in the next sprint joins it. Days off belonged to the last one."""
    board = change.board
    board.sprint, board.sprint_renamed_from, board.offered_sprint = name, "", ""
    board.sprints.filter(name=name, from_import=True).delete()
    current_sprint(board)
    change.watch(board.members.all())
    update_rows(board.members.exclude(days_off=0), days_off=0)

    outside = board.items.filter(in_sprint=False, finished_in=None).exclude(sprints=[]).order_by()
    ids = [item_id for item_id, sprints in outside.values_list("pk", "sprints") if name in sprints]
    joining = [
        item for batch in in_batches(ids) for item in outside.filter(pk__in=batch).defer("description")
    ]
    change.watch_items(joining, *PLACE_FIELDS)
    members = MemberDirectory(board)
    for item in joining:
        join_sprint(item, item.backlog_owner_id or members.first_id(item.assignees))
    save_rows(joining, PLACE_FIELDS)
