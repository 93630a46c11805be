"""Builds the sprint game's Kanban from what the player has seen."""

from typing import Any, NamedTuple

from planning.kanban import AwaitedWork, Card, Fact, Kanban, Member, arrange
from planning.sprints.velocity_chart import draw_velocity
from sprintboard.games.sprint.commands import COMMANDS, DESTRUCTIVE, MAX_SPLIT_STORIES
from sprintboard.games.sprint.views import (
    BoardView,
    CardView,
    EpicView,
    MemberView,
    SprintDebrief,
    SprintObservation,
)


class ComparedPlan(NamedTuple):
    title: str
    kanban: Kanban
    differing_keys: set[str]


def board_context(observation: SprintObservation) -> dict[str, Any]:
    """The context of `sprint/board.html`."""
    board = observation.board
    kanban = build_kanban(board)
    epic_keys = [epic.key for epic in board.epics]
    has_unread_bug = any(card.type == "bug" and card.severity is None for card in board.cards)
    return {
        "board": board,
        "kanban": kanban,
        "epics": [(epic, _story_numbers(epic)) for epic in board.epics],
        "chart": draw_velocity(board.velocity, observation.metrics.points) if board.velocity else None,
        "sprint_unread": any(card.in_sprint and card.criteria is None for card in board.cards),
        "bugs_unread": has_unread_bug or not board.backlog_listed,
        "usages": [command.usage for command in COMMANDS.values()],
        "destructive_verbs": sorted(DESTRUCTIVE),
        "completions": [*kanban.card_keys, *epic_keys, *kanban.member_names],
    }


def _story_numbers(epic: EpicView) -> range:
    """The stories that the form for splitting it offers. No split needs more than one for each capability."""
    return range(1, min(len(epic.capabilities or ()), MAX_SPLIT_STORIES) + 1)


def result_context(debrief: SprintDebrief) -> dict[str, Any]:
    """The context of `sprint/result.html`: the player's final plan beside a sound one."""
    yours = {card.key: _decisions(card) for card in debrief.yours.cards}
    sound = {card.key: _decisions(card) for card in debrief.sound.cards}
    differing_keys = {key for key in yours | sound if yours.get(key) != sound.get(key)}
    plans = [
        ComparedPlan("Your plan", build_kanban(debrief.yours), differing_keys),
        ComparedPlan("A sound plan", build_kanban(debrief.sound), differing_keys),
    ]
    return {"plans": plans, "repair": "\n".join(debrief.repair)}


def _decisions(card: CardView) -> tuple[object, ...]:
    """What a planner decides about a story. A flag's wording is not a decision."""
    return card.in_sprint, card.assignee, card.points, card.priority, card.flag is not None


def build_kanban(board: BoardView) -> Kanban:
    awaited = [
        AwaitedWork(key=work.key, title=work.title, team=work.team, ready_on_day=work.ready_on_day)
        for work in board.outside
    ]
    return arrange(
        [_card(view) for view in board.cards],
        [_member(view) for view in board.team],
        sprint_keys={view.key for view in board.cards if view.in_sprint},
        awaited=awaited,
        sprint_days=board.sprint_days,
    )


def _card(view: CardView) -> Card:
    criteria = " ".join(view.criteria or ())
    facts = [
        Fact("Owner", view.assignee or "No owner"),
        Fact("Points", "No estimate" if view.points is None else f"{view.points:g}"),
    ]
    if view.criteria is not None:
        facts.append(Fact("Criteria", criteria or "None given."))
    if view.scope:
        facts.append(Fact("Scope", view.scope))
    return Card(
        key=view.key,
        title=view.title,
        type=view.type,
        points=view.points,
        in_sprint=view.in_sprint,
        assignee=view.assignee,
        priority=view.priority,
        value=view.value,
        skills=view.skills or (),
        depends_on=view.depends_on or (),
        description=view.description,
        flag=view.flag,
        notes=view.notes,
        severity=view.severity,
        summary=criteria if view.in_sprint else "",
        facts=facts,
    )


def _member(view: MemberView) -> Member:
    return Member(
        name=view.name,
        load=view.load,
        room=view.room,
        capacity=view.capacity,
        days_off=view.days_off,
        skills=view.skills,
        role=view.role,
    )
