"""Builds one page of a real board's Kanban: its sprint, and a page of its backlog."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import F

from planning.boards import history
from planning.boards.models import Board, Item
from planning.boards.pages.cards import facts_of, plan_facts
from planning.boards.planning.audit import CurrentSprint
from planning.boards.selectors import search_items, with_description_preview
from planning.boards.sprints.selectors import Tally, current_sprint, finished_points, sprint_work
from planning.boards.stories.editing import STATE_LABELS
from planning.kanban import AwaitedWork, Card, Kanban, Member, arrange
from sprintboard.backlogs.meanings import State
from sprintboard.domain.commands import EDIT_COMMANDS
from sprintboard.errors import shorten

BACKLOG_PAGE_SIZE = 25
MAX_SPRINT_CARDS = 150
PIN_CAPTIONS = {True: "pinned in", False: "pinned out", None: ""}


@dataclass(frozen=True, slots=True, kw_only=True)
class StoryCard(Card):
    item: Item


class StateLane(NamedTuple):
    state: str
    label: str
    cards: list[Card]
    points: float


def board_context(
    board: Board, query: str, page_number: str | None, *, by_state: bool = False
) -> dict[str, Any]:
    """The context of `boards/kanban.html`. Only the stories that match `query` are drawn."""
    matches = search_items(board.stories, query).order_by("urgency", "position")
    backlog_ids = matches.filter(in_sprint=False).values_list("pk", flat=True)
    page = Paginator(backlog_ids, BACKLOG_PAGE_SIZE).get_page(page_number)
    backlog = with_description_preview(Item.objects.filter(pk__in=list(page)).order_by("urgency", "position"))
    sprint_keys = list(matches.filter(in_sprint=True).values_list("handle", flat=True))

    current = CurrentSprint(board, backlog)
    drawn_keys = {*sprint_keys[:MAX_SPRINT_CARDS], *(item.handle for item in backlog)}
    kanban = _build_kanban(current, drawn_keys, by_state=by_state)
    finished = finished_points(board)
    sprint_points = float(current.sprint.points(current.plan))
    return {
        "board": board,
        "kanban": kanban,
        "sprint": current_sprint(board),
        "tally": Tally(len(finished), sum(finished), sprint_points),
        "state_lanes": _state_lanes(current, kanban) if by_state else None,
        "finished": _finished_items(board, query) if by_state else None,
        "sprint_stories": len(current.plan.holders),
        "sprint_points": sprint_points,
        "team_room": sum(current.sprint.rooms.values()),
        "stories_not_drawn": max(0, len(sprint_keys) - MAX_SPRINT_CARDS),
        "findings": current.findings(),
        "page": page,
        "query": query,
        "last_change": history.next_to_undo(board),
        "undone_change": history.next_to_redo(board),
        "usages": [command.usage for command in EDIT_COMMANDS.values()],
        "completions": [*kanban.card_keys, *kanban.member_names],
    }


def _state_lanes(current: CurrentSprint, kanban: Kanban) -> list[StateLane]:
    """The unfinished stories, whose cards are grouped by owner within each state."""
    cards = [card for lane in kanban.lanes for card in lane.cards] + kanban.unowned
    lanes = []
    for state in (State.OPEN, State.STARTED):
        keys = {key for key in current.plan.holders if current.items[key].current_state == state}
        points = sum(current.sprint.size(current.sprint.stories[key], current.plan) for key in keys)
        drawn = [card for card in cards if card.key in keys]
        lanes.append(StateLane(state.value, STATE_LABELS[state], drawn, points))
    return lanes


def _finished_items(board: Board, query: str) -> list[Item]:
    """The latest first."""
    finished = search_items(sprint_work(board).filter(is_open=False), query).select_related("holder")
    return list(
        finished.defer("description").order_by(F("finished").desc(nulls_last=True))[:MAX_SPRINT_CARDS]
    )


def _build_kanban(current: CurrentSprint, drawn_keys: set[str], *, by_state: bool) -> Kanban:
    awaited = [
        AwaitedWork(key=work.key, title=work.title, team=work.team, ready_on_day=work.ready_on_day)
        for work in current.sprint.outside.values()
    ]
    kanban = arrange(
        [_card(current, key, by_state=by_state) for key in current.sprint.stories if key in drawn_keys],
        [_member(current, name, load) for name, load in current.sprint.loads(current.plan).items()],
        sprint_keys=current.plan.holders,
        awaited=awaited,
        sprint_days=current.sprint.days,
    )
    # Someone off the team has a lane for what they hold, but cannot be given more.
    return replace(kanban, member_names=list(current.sprint.developers), join_unowned="UNASSIGN")


def _card(current: CurrentSprint, key: str, *, by_state: bool) -> StoryCard:
    story, item = current.sprint.stories[key], current.items[key]
    owner = current.plan.holders.get(key, current.sprint.progress.assignees.get(key))
    return StoryCard(
        item=item,
        key=key,
        title=story.title,
        type=story.type,
        points=story.estimate,
        in_sprint=key in current.plan.holders,
        assignee=current.plan.holders.get(key),
        priority=story.priority,
        value=story.value,
        skills=story.skills,
        depends_on=story.depends_on,
        description=story.description,
        flag=item.flag,
        notes=item.notes,
        caption=_caption(current, key),
        summary=owner or "" if by_state or not item.in_sprint else "",
        facts=[*plan_facts(item, owner, story.estimate), *facts_of(item)],
    )


def _caption(current: CurrentSprint, key: str) -> str:
    item = current.items[key]
    remarks = [
        f"subtask of {shorten(item.parent, 30)}" if item.is_subtask and item.parent else "",
        "started" if item.is_started else "",
        "impeded" if item.impediment else "",
        PIN_CAPTIONS[item.pin],
    ]
    return ", ".join(filter(None, remarks))


def _member(current: CurrentSprint, name: str, load: float) -> Member:
    if name not in current.sprint.developers:
        return Member(
            name=name, load=load, room=0, capacity=0, days_off=0, skills=None, role="not on the team"
        )
    developer = current.sprint.developers[name]
    return Member(
        name=name,
        load=load,
        room=current.sprint.rooms[name],
        capacity=developer.capacity,
        days_off=developer.days_off,
        skills=developer.skills,
    )
