"""The home page, which lists every game's tasks."""

from typing import NamedTuple

from django.conf import settings
from django.db.models import Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sprintboard.episodes.models import Episode
from sprintboard.episodes.pages.visitor import is_under_current_rules, own_episodes
from sprintboard.episodes.services.scenarios import list_tasks
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.registry import game_names, get_game
from sprintboard.games.core.types import Task

UNFINISHED_SHOWN = 4
# A user's agents may have played millions of episodes, so only the latest are searched.
SEARCHED_FOR_UNFINISHED = 50
SEARCHED_FOR_BEST_SCORES = 2_000


class GameSection(NamedTuple):
    game: AnyGame
    tasks: list[tuple[Task, float | None]]
    """Each task, with the visitor's best score on it."""


def home(request: HttpRequest) -> HttpResponse:
    best_scores = _best_scores(request)
    sections = []
    for name in sorted(game_names(), key=lambda name: name != settings.FEATURED_GAME):
        tasks = [(task, best_scores.get((name, task.id))) for task in list_tasks(name)]
        sections.append(GameSection(get_game(name), tasks))
    latest = own_episodes(request)[:SEARCHED_FOR_UNFINISHED]
    unfinished = [episode for episode in latest if not episode.finished and is_under_current_rules(episode)]
    context = {
        "sections": sections,
        "unfinished": unfinished[:UNFINISHED_SHOWN],
        "has_more_unfinished": len(unfinished) > UNFINISHED_SHOWN,
        "may_play": settings.GUEST_PLAY or request.user.is_authenticated,
    }
    return render(request, "home.html", context)


def _best_scores(request: HttpRequest) -> dict[tuple[str, str], float | None]:
    """By game and task id. Practice has hints and undo, and other versions' scores do not compare."""
    current_versions = Q()
    for game in map(get_game, game_names()):
        current_versions |= Q(
            game=game.name, rules_version=game.rules_version, generator_version=game.generator_version
        )
    latest_ids = own_episodes(request).values("pk")[:SEARCHED_FOR_BEST_SCORES]
    counted = Episode.objects.filter(current_versions, pk__in=latest_ids).exclude(mode="practice")
    rows = counted.values_list("game", "task_id").annotate(Max("score"))
    return {(name, task_id): score for name, task_id, score in rows}
