"""A page of a real board, in the form that the game's Kanban draws."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet

from planning.boards.audit import SprintNow
from planning.boards.models import Board, Item
from planning.boards.moves import VERBS
from planning.boards.scenarios import brief
from planning.sprints import kanban
from sprintboard.errors import shorten
from sprintboard.games.sprint.commands import COMMANDS
from sprintboard.games.sprint.sight import Sight

BACKLOG_PAGE = 25
SPRINT_SHOWN = 150
FINDINGS_SHOWN = 50


def searched(items: QuerySet[Item], words: str) -> QuerySet[Item]:
    for word in words.split()[:10]:
        items = items.filter(Q(title__icontains=word) | Q(key__iexact=word.removeprefix("#")))
    return items


def facts_of(item: Item) -> tuple[tuple[str, str], ...]:
    facts = {
        "Status": item.status,
        "Priority": item.priority,
        "Assignees": ", ".join(item.assignees),
        "Labels": ", ".join(item.labels),
        "Sprints": ", ".join(item.sprints),
        "Epic": item.epic,
    }
    return tuple((name, shorten(text, 300)) for name, text in facts.items() if text)


def context(board: Board, words: str, page_number: str | None) -> dict[str, Any]:
    matches = searched(board.stories, words).order_by("urgency", "position")
    page = Paginator(matches.filter(in_sprint=False).values_list("pk", flat=True), BACKLOG_PAGE).get_page(
        page_number
    )
    backlog = brief(Item.objects.filter(pk__in=list(page)).order_by("urgency", "position"))
    sprint = list(matches.filter(in_sprint=True).values_list("handle", flat=True))
    now = SprintNow(board, backlog)
    sight = Sight(now.game, now.plan, sees_all=True)
    view = sight.view()
    shown = {
        key: now.excerpt.items[key]
        for key in (*sprint[:SPRINT_SHOWN], *(item.handle for item in backlog))
        if key in now.excerpt.items
    }
    arranged = kanban.arrange(view, only=shown)
    for card in arranged["cards"]:
        card.facts, card.pin = facts_of(shown[card.view.key]), shown[card.view.key].pin
    findings = now.findings()
    return {
        **arranged,
        "board": view,
        "real": board,
        "commands": [COMMANDS[verb] for verb in VERBS],
        "metrics": sight.metrics,
        "room": sum(now.game.rooms.values()),
        "findings": findings[:FINDINGS_SHOWN],
        "more_findings": max(0, len(findings) - FINDINGS_SHOWN),
        "page": page,
        "words": words,
        "hidden_stories": max(0, len(sprint) - SPRINT_SHOWN),
        "last_change": board.changes.defer("before").first(),
        "playable": True,
    }
