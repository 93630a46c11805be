"""Playing in the browser. Every click, key or drag is a form post that becomes one ordinary step."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRedirect

from sprintboard.accounts.callers import caller_of
from sprintboard.episodes.models import Episode
from sprintboard.episodes.pages.forms import expected_step, similar_is_ranked
from sprintboard.episodes.pages.htmx import HtmxHttpRequest, as_move_answer
from sprintboard.episodes.pages.log import log_entries
from sprintboard.episodes.pages.visitor import tries_at
from sprintboard.episodes.plugins import plugin_for
from sprintboard.episodes.services.access import find_episode
from sprintboard.episodes.services.ranking import why_episode_unranked
from sprintboard.episodes.services.reading import debrief_as_text, debrief_of, episode_status, hint_for
from sprintboard.episodes.services.replay import is_replayable
from sprintboard.episodes.services.scenarios import reserved_ids
from sprintboard.episodes.services.starting import why_not_again
from sprintboard.episodes.services.stepping import take_step
from sprintboard.errors import EpisodeOver
from sprintboard.games.core.registry import get_game
from sprintboard.web.errors import Conflict
from sprintboard.web.keys import digest_of_form

# Practice has no step limit, so both logs need a bound.
LATEST_STEPS_SHOWN = 60
TRANSCRIPT_PAGE_SIZE = 200
STALE_MOVE = "The episode had moved on, so that move was not made. This is where it stands now."


@never_cache
def episode_page(request: HttpRequest, episode_id: UUID) -> HttpResponse:
    episode = find_episode(caller_of(request), episode_id)
    if _can_continue(episode):
        return render(request, "play/page.html", _play_context(episode))
    context = _result_context(episode, request.GET.get("page"))
    tries, has_earlier_tries = tries_at(request, episode)
    return render(
        request, "play/result.html", context | {"tries": tries, "has_earlier_tries": has_earlier_tries}
    )


@require_POST
@vary_on_headers("HX-Request")
def step(request: HtmxHttpRequest, episode_id: UUID) -> HttpResponse:
    episode = find_episode(caller_of(request), episode_id)
    step_count = expected_step(request.POST)
    # The form names its step, so the same form again is the same move again, as after a lost reply.
    key = digest_of_form(request.POST)
    saved = episode.steps.filter(number=step_count + 1, idempotency_key=key).first()
    try:
        if saved:
            refusal = saved.error or None
        else:
            action = _posted_action(episode, request.POST)
            refusal = take_step(episode, action, expected_step=step_count, key=key).observation.error
    except (Conflict, EpisodeOver):
        refusal = STALE_MOVE
        episode.refresh_from_db()

    if not request.htmx:
        return redirect(episode)
    if not _can_continue(episode):
        return HttpResponseClientRedirect(episode.get_absolute_url())
    context = _play_context(episode)
    if refusal:
        # What was typed comes back with the refusal, so that it can be corrected and sent again.
        context |= {"refusal": refusal, "sent": request.POST}
    elif saved:
        context["was_saved"] = True
    return as_move_answer(render(request, "play/episode.html", context), is_refused=bool(refusal))


@never_cache
def moves_page(request: HttpRequest, episode_id: UUID) -> HttpResponse:
    episode = find_episode(caller_of(request), episode_id)
    return render(request, "play/all_moves.html", _moves_context(episode, request.GET.get("page")))


def hint(request: HttpRequest, episode_id: UUID) -> HttpResponse:
    episode = find_episode(caller_of(request), episode_id)
    return render(request, "play/hint.html", {"hint": hint_for(episode)})


def _posted_action(episode: Episode, form: QueryDict) -> dict[str, Any]:
    if "undo" in form:
        return dict(get_game(episode.game).undo_action)
    return plugin_for(episode.game).action_for(form, episode)


def _can_continue(episode: Episode) -> bool:
    return not episode.finished and is_replayable(episode)


def _play_context(episode: Episode) -> dict[str, Any]:
    game, plugin = get_game(episode.game), plugin_for(episode.game)
    status = episode_status(episode)
    observation: Any = status.observation
    step_limit = observation.max_steps
    return {
        "episode": episode,
        "game": game,
        "game_templates": plugin.templates,
        "observation": observation,
        "refusal": observation.error,
        "sent": {},
        "step_count": status.step_count,
        "steps_left": None if step_limit is None else step_limit - status.step_count,
        "playable": not episode.server_plays,
        "log": log_entries(game, episode.steps.order_by("-number")[:LATEST_STEPS_SHOWN]),
        "remark": plugin.remark(episode),
        **plugin.board(observation),
    }


def _moves_context(episode: Episode, page_number: str | None) -> dict[str, Any]:
    page = Paginator(episode.steps.all(), TRANSCRIPT_PAGE_SIZE).get_page(page_number)
    return {"episode": episode, "page": page, "log": log_entries(get_game(episode.game), page)}


def _result_context(episode: Episode, page_number: str | None) -> dict[str, Any]:
    """For a finished episode, and for an unfinished one that began under earlier rules."""
    game, plugin = get_game(episode.game), plugin_for(episode.game)
    status = episode_status(episode)
    context = {
        **_moves_context(episode, page_number),
        "game": game,
        "game_templates": plugin.templates,
        "grade": status.grade,
        "may_practise": not why_not_again(episode),
        "has_generator": episode.task_id in reserved_ids(episode.game),
        "why_unranked": why_episode_unranked(episode),
        "similar_is_ranked": similar_is_ranked(episode),
    }
    if status.grade is None:
        return context | {"last_observation": status.observation}
    debrief = debrief_of(episode)
    if debrief is None:
        # It was stored under earlier rules, in a form that the game's templates no longer know.
        return context | {"debrief_text": debrief_as_text(episode)}
    context |= plugin.explain(status.grade)
    return context | {"debrief": debrief} | plugin.result_for(episode, debrief, status.grade)
