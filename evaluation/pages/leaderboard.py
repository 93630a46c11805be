"""The leaderboard page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from evaluation.pages.game_tabs import all_games, chosen_game
from evaluation.results.editions import edition_from_query, editions_of
from evaluation.results.leaderboard import leaderboard, least_played_task
from sprintboard.accounts.callers import caller_of

ENTRIES_PER_PAGE = 50


def leaderboard_page(request: HttpRequest) -> HttpResponse:
    game = chosen_game(request)
    query = request.GET.dict()
    # Links from release 0.1.0 use the shorter name.
    if "rules" in query:
        query.setdefault("rules_version", query["rules"])
    edition = edition_from_query(game, query)
    context = {
        "game": game,
        "games": all_games(),
        "edition": edition,
        "other_editions": [other for other in editions_of(game) if other != edition],
        "page": Paginator(leaderboard(edition), ENTRIES_PER_PAGE).get_page(query.get("page")),
        "task_count": game.task_count(edition.generator_version),
        "next_task": least_played_task(game, caller_of(request).user),
    }
    return render(request, "runs/leaderboard.html", context)
