"""The two ways to start a run in the browser: the new-run form, and Auto-solve on a game's page."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from evaluation.agents import lookup
from evaluation.pages.forms import RunForm
from evaluation.pages.game_tabs import all_games, chosen_game
from evaluation.runs.opening import RunRequest, open_run
from sprintboard.accounts.callers import caller_of
from sprintboard.episodes.pages.forms import start_request
from sprintboard.episodes.pages.starting import REFUSALS, refuse_start
from sprintboard.episodes.services.starting import new_secret_seed
from sprintboard.games.core.registry import get_game
from sprintboard.web.endpoints import read_storable


def new_run(request: HttpRequest) -> HttpResponse:
    game, caller = chosen_game(request), caller_of(request)
    caller.require_user()
    options = {name: request.GET[name] for name in game.options_type.model_fields if name in request.GET}
    form = RunForm(game, caller, request.POST or None, options)
    if form.is_valid():
        try:
            return redirect(open_run(form.run_request(), caller))
        except REFUSALS as error:
            form.refuse(error)
    return render(request, "runs/new.html", {"game": game, "games": all_games(), "form": form})


def agent_choices(request: HttpRequest) -> HttpResponse:
    """A fragment for a game's start form, whose own app knows nothing of agents."""
    return render(request, "runs/agent_choices.html", {"agents": lookup.agent_choices(caller_of(request))})


@require_POST
def auto_solve(request: HttpRequest) -> HttpResponse:
    """Has an agent play the board that the start form describes, and opens its replay."""
    try:
        run = open_run(_one_episode_request(request.POST), caller_of(request))
    except REFUSALS as error:
        return refuse_start(request, error)
    return redirect("replay", run.id, run.jobs.get().pk)


def _one_episode_request(form: QueryDict) -> RunRequest:
    board = start_request(form)
    fields: dict[str, Any] = {
        "game": board.game,
        "agent": form.get("agent", ""),
        "tasks": [board.task_id or get_game(board.game).tasks[0].id],
        "options": board.model_extra,
    }
    if board.seed is not None:
        # This episode is there to be watched, so it gets a fresh seed and never one of the suite's.
        seed = new_secret_seed() if board.seed == "secret" else board.seed
        fields |= {"seeds": 1, "first_seed": seed, "split": board.split}
    return read_storable(RunRequest, fields)
