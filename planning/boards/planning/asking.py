"""Asks for a suggested plan. The planner can take 12 seconds, so a worker runs it."""

from typing import Any

from django.utils import timezone

from planning.boards import jobs
from planning.boards.models import Board, Job, Proposal
from planning.boards.planning.proposals import find_proposal, propose, require_plannable
from planning.boards.writing.reading import begin_reading
from sprintboard.web.errors import Conflict

# Planning so little takes less time than queueing it does.
MAX_STORIES_PLANNED_AT_ONCE = 15
ATTEMPTS = 3


def is_quick_to_plan(board: Board) -> bool:
    return not board.stories.order_by()[MAX_STORIES_PLANNED_AT_ONCE:].exists()


def ask_for_plan(board: Board, *, likely: bool) -> Job | None:
    """The job that will store the plan, or None if the board's suggestion is now that plan."""
    require_plannable(board)
    if is_quick_to_plan(board):
        propose(board, likely=likely)
        return None
    if _is_answered(board, likely):
        return None
    return jobs.submit(Job.Kind.PLAN, board.actor, _question(board, likely), board=board)


def wait_for_plan(board: Board, *, likely: bool) -> Proposal:
    for _ in range(ATTEMPTS):
        if job := ask_for_plan(board, likely=likely):
            jobs.wait_for(job)
            board.refresh_from_db()
            begin_reading(board)
        # A board keeps one suggestion, and someone may have just asked for the other kind.
        if (proposal := find_proposal(board)).likely == likely:
            return proposal
    raise Conflict("Other requests keep replacing this plan. Ask for it again.")


def latest_request(board: Board) -> Job | None:
    """The last plan that was queued, if it is unfinished, or has failed since the board last changed."""
    job = board.jobs.filter(kind=Job.Kind.PLAN).order_by("pk").last()
    if job is None or job.finished is None:
        return job
    has_changed = board.changes.filter(made__gt=job.finished).exists()
    return job if job.failure and not has_changed else None


def run_plan(job: Job) -> None:
    """Plans the board as it is now, which may be later than when it was asked."""
    board, likely = jobs.board_of(job), job.arguments["likely"]
    if not _is_answered(board, likely):
        Job.objects.filter(pk=job.pk).update(arguments=_question(board, likely))
        propose(board, likely=likely)


def _question(board: Board, likely: bool) -> dict[str, Any]:
    """All that a plan depends on. What is likely depends on the days that are left."""
    return {"revision": board.revision, "likely": likely, "day": timezone.localdate().isoformat()}


def _is_answered(board: Board, likely: bool) -> bool:
    """The suggestion's own revision does not tell, since applying part of it carries that forward."""
    done = board.jobs.filter(kind=Job.Kind.PLAN, finished__isnull=False, failure__isnull=True)
    question = {f"arguments__{name}": value for name, value in _question(board, likely).items()}
    stored = Proposal.objects.filter(board=board, revision=board.revision, likely=likely)
    return stored.exists() and done.filter(**question).exists()
