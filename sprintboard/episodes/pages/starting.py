"""Starting an episode in the browser: a game's start form, and every button that posts to it."""

from typing import Any, get_args

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from sprintboard.accounts.callers import Caller, caller_of
from sprintboard.episodes.pages.forms import similar_request, start_request
from sprintboard.episodes.pages.visitor import remember
from sprintboard.episodes.plugins import plugin_for
from sprintboard.episodes.services.access import find_episode
from sprintboard.episodes.services.ranking import why_unranked
from sprintboard.episodes.services.scenarios import list_tasks, reserved_ids
from sprintboard.episodes.services.starting import StartRequest, practise_again, start_episode
from sprintboard.episodes.services.stepping import cache_episode
from sprintboard.errors import InvalidInput, SprintBoardError
from sprintboard.games.core.registry import game_names, get_game
from sprintboard.games.core.types import Split
from sprintboard.web.errors import Conflict, Forbidden, RateLimited, failure_of
from sprintboard.web.returning import page_in_view

# What a person can act on without leaving the form.
REFUSALS = (InvalidInput, Conflict, Forbidden, RateLimited)


def game_page(request: HttpRequest, game: str) -> HttpResponse:
    """The query may make the form's first choices, such as ?task=task_2&board=ranked."""
    if game not in game_names():
        raise Http404
    chosen = {"task_id": request.GET.get("task"), "board": request.GET.get("board")}
    return render(request, "game.html", _form_context(game, chosen))


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    caller = caller_of(request)
    try:
        if earlier_id := request.POST.get("again"):
            loaded = practise_again(caller, find_episode(caller, earlier_id))
        elif earlier_id := request.POST.get("like"):
            loaded = start_episode(caller, similar_request(find_episode(caller, earlier_id)))
        else:
            wanted = start_request(request.POST)
            _check_ranked_as_promised(caller, wanted, request.POST)
            loaded = start_episode(caller, wanted)
    except REFUSALS as error:
        return refuse_start(request, error)
    cache_episode(loaded)
    remember(request, loaded.episode)
    return redirect(loaded.episode)


def refuse_start(request: HttpRequest, error: SprintBoardError) -> HttpResponse:
    """Shows a start form again as it was filled in. A lone button's error goes to the page that it is on."""
    form, failure = request.POST, failure_of(error)
    assert failure is not None
    # The form has labels, so a validator's name for a field would only puzzle.
    message = failure.message.removeprefix(f"{failure.field}: ")
    if message != failure.message:
        message = f"{message[:1].upper()}{message[1:].rstrip('.')}."
    if form.get("game") in game_names() and form.keys() & {"seed", "mode"}:
        context = _form_context(form.get("game", ""), form.dict()) | {"error": message}
        status = 200 if isinstance(error, InvalidInput) else failure.status
        return render(request, "game.html", context, status=status)
    if not isinstance(error, InvalidInput):
        raise error
    messages.error(request, message)
    return redirect(page_in_view(request))


def _form_context(game: str, chosen: dict[str, Any]) -> dict[str, Any]:
    plugin = plugin_for(game)
    return {
        "game": get_game(game),
        "tasks": list_tasks(game),
        "splits": get_args(Split),
        "variants": plugin.start_options(),
        "start_template": plugin.start_template,
        "chosen": {"board": "curated", "mode": "exam"}
        | {name: value for name, value in chosen.items() if value},
    }


def _check_ranked_as_promised(caller: Caller, wanted: StartRequest, form: QueryDict) -> None:
    """The form says that an exam on a secret seed is ranked, so one that would not be does not start."""
    if wanted.seed != "secret" or wanted.mode != "exam":
        return
    if "signed_in" in form:
        caller.require_user()
    game = get_game(wanted.game)
    if wanted.task_id and wanted.task_id not in reserved_ids(game.name):
        raise InvalidInput("Only built-in tasks are ranked. To play this one, choose “The curated one”.")
    is_standard = game.rankable(game.read_options(wanted.model_extra or {}))
    if why_unranked(mode=wanted.mode, secret_seed=True, split=wanted.split, standard_options=is_standard):
        raise InvalidInput(
            "This would not be ranked: a ranked exam is a standard task, in the first variant listed. "
            "To play this one unranked, choose “A newly generated one”."
        )
