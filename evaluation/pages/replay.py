"""The page that steps through one episode of a run."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from evaluation.models import Job
from evaluation.runs import access
from evaluation.runs.exchanges import exchanges_of
from evaluation.runs.status import status_of
from sprintboard.accounts.callers import caller_of
from sprintboard.episodes.models import Episode
from sprintboard.episodes.pages.log import as_typed
from sprintboard.episodes.plugins import plugin_for
from sprintboard.episodes.services.reading import episode_status
from sprintboard.episodes.services.replay import is_replayable, replayed
from sprintboard.games.core.registry import get_game
from sprintboard.web.errors import Forbidden


def replay_page(request: HttpRequest, run_id: UUID, job_id: int) -> HttpResponse:
    caller = caller_of(request)
    run = access.find_run(caller, run_id)
    if access.sees_scores_only(caller, run):
        raise Forbidden("Only staff can watch an episode of the ranking suite while it is in use.")
    job = get_object_or_404(run.jobs.select_related("episode"), pk=job_id)
    requested_step = request.GET.get("step", "")
    is_over = run.finished or job.state == Job.State.ERROR or (job.episode and job.episode.finished)
    context = {
        "run": run,
        "job": job,
        "status": status_of(run),
        "is_live": not is_over,
        # Someone who has stepped back is not moved on again.
        "follows_play": not is_over and not requested_step,
    }
    if job.episode:
        context |= _episode_at(job.episode, requested_step)
    return render(request, "runs/replay.html", context)


def _episode_at(episode: Episode, requested_step: str) -> dict[str, Any]:
    """The episode just after one of its steps; by default the latest."""
    game = get_game(episode.game)
    steps = list(episode.steps.all())
    moves = [as_typed(game, step.action) for step in steps]
    number = len(steps)
    if requested_step.isdecimal() and len(requested_step) < 10:
        number = min(int(requested_step), number)
    turns = list(episode.turns.filter(number__lte=number))
    system_prompts = [turn.system for turn in turns if turn.system]
    # Requests that led to no step are shown with the last one.
    shown_turns = (number, number + 1) if number == len(steps) else (number,)

    context: dict[str, Any] = {
        "episode": episode,
        "game": game,
        "step_number": number,
        "moves": [(step, move.partition("\n")[0]) for step, move in zip(steps, moves, strict=True)],
        "step": steps[number - 1] if number else None,
        "move": moves[number - 1] if number else "",
        "prompt": steps[number - 2].text if number > 1 else "",
        "turn": turns[-1] if turns else None,
        "exchanges": [sent for sent in exchanges_of(episode) if sent.turn in shown_turns],
        "system_prompt": system_prompts[-1] if system_prompts else "",
        "grade": episode_status(episode).grade if episode.finished else None,
    }
    # Under earlier rules only the stored text can be shown, and the first observation is not stored.
    if is_replayable(episode):
        observation = replayed(episode, steps=number).last.observation
        plugin = plugin_for(episode.game)
        context |= {"observation": observation, "board_template": f"{plugin.templates}/board.html"}
        context |= plugin.board(observation)
        if number <= 1:
            context["prompt"] = replayed(episode, steps=0).last.observation.text
    return context
