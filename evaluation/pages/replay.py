"""The page that steps through one episode of a run."""

from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from evaluation.models import Job, TrainingStage
from evaluation.runs import access
from evaluation.runs.exchanges import exchanges_of
from evaluation.runs.status import status_of
from evaluation.training.boards import boards_of
from sprintboard.accounts.callers import caller_of
from sprintboard.episodes.models import Episode
from sprintboard.episodes.pages.log import LogEntry, as_typed, log_entries
from sprintboard.episodes.plugins import plugin_for
from sprintboard.episodes.services.frames import observation_after
from sprintboard.episodes.services.reading import episode_status
from sprintboard.episodes.services.replay import is_replayable
from sprintboard.games.core.registry import get_game
from sprintboard.web.errors import Forbidden

MOVES_PER_PAGE = 200


class MoveList(NamedTuple):
    entries: list[LogEntry]
    earlier: int
    """How many moves come before the first entry."""
    later: int


def replay_page(request: HttpRequest, run_id: UUID, job_id: int) -> HttpResponse:
    caller = caller_of(request)
    run = access.find_run(caller, run_id)
    if access.sees_scores_only(caller, run):
        raise Forbidden("Only staff can watch an episode of the ranking suite while it is in use.")
    job = get_object_or_404(run.jobs.select_related("episode"), pk=job_id)
    requested_step = request.GET.get("step", "")
    is_over = run.finished or job.state == Job.State.ERROR or (job.episode and job.episode.finished)
    context: dict[str, Any] = {
        "run": run,
        "job": job,
        "status": status_of(run),
        "is_live": not is_over,
        # A link to one step opens paused there.
        "autoplay": not requested_step,
        "step_number": 0,
        "step_count": 0,
    }
    if stage := TrainingStage.objects.filter(run=run).first():
        [board] = boards_of(stage.training_id, task_id=job.task_id, seed=job.seed)
        context |= {"training_id": stage.training_id, "stage_plays": board.plays.values()}
    if job.episode:
        context |= _episode_at(job.episode, requested_step)
    return render(request, "runs/replay.html", context)


def _episode_at(episode: Episode, requested_step: str) -> dict[str, Any]:
    """The episode just after one of its steps; by default before the first."""
    game, step_count = get_game(episode.game), episode.steps.count()
    is_number = requested_step.isdecimal() and len(requested_step) < 10
    number = min(int(requested_step), step_count) if is_number else 0
    nearby = {step.number: step for step in episode.steps.filter(number__in=(number - 1, number))}
    step = nearby.get(number)
    turns = episode.turns.filter(number__lte=number)
    # Requests that led to no step are shown with the last one.
    shown_turns = (number, number + 1) if number == step_count else (number,)

    context: dict[str, Any] = {
        "episode": episode,
        "game": game,
        "step_number": number,
        "step_count": step_count,
        "move_list": _move_list(episode, number, step_count),
        "step": step,
        "move": as_typed(game, step.action) if step else "",
        "prompt": nearby[number - 1].text if number > 1 else "",
        "turn": turns.filter(number=number).first(),
        "exchanges": [sent for sent in exchanges_of(episode) if sent.turn in shown_turns],
        "system_prompt": turns.exclude(system="").values_list("system", flat=True).last(),
        "grade": episode_status(episode).grade if episode.finished else None,
    }
    # Under earlier rules only the stored text can be shown, and the first observation is not stored.
    if is_replayable(episode):
        observation = observation_after(episode, number)
        plugin = plugin_for(episode.game)
        context |= {"observation": observation, "board_template": f"{plugin.templates}/board.html"}
        context |= plugin.board(observation)
        if number <= 1:
            context["prompt"] = observation_after(episode, 0).text
        if context["grade"] and number == step_count:
            context |= plugin.explain(context["grade"])
    return context


def _move_list(episode: Episode, number: int, step_count: int) -> MoveList:
    """The page of moves that holds this step."""
    earlier = max(0, number - 1) // MOVES_PER_PAGE * MOVES_PER_PAGE
    last = min(earlier + MOVES_PER_PAGE, step_count)
    steps = episode.steps.filter(number__gt=earlier, number__lte=last).only(
        "episode", "number", "action", "error"
    )
    return MoveList(log_entries(get_game(episode.game), steps), earlier, later=step_count - last)
