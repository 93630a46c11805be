"""Hands long computing to the workers, where it shares no process with anyone's requests."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django import db
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from planning.boards.models import Board, Job, Upload
from planning.boards.writing.pieces import delete_rows
from planning.boards.writing.reading import begin_reading
from sprintboard.errors import InvalidInput, SprintBoardError
from sprintboard.parsing import TooLarge
from sprintboard.web import turns
from sprintboard.web.errors import Conflict, NotFound, RateLimited, Unavailable, failure_of
from sprintboard.web.jobs import Lease, PollingTask, leased, not_leased
from sprintboard.web.waiting import MAX_WAIT_SECONDS, wait_until

logger = logging.getLogger(__name__)

MAX_WAITING = 20
# A job that has outlived this many workers is probably what kills them.
MAX_CLAIMS = 3
NO_WORKER_SECONDS = 20
KEPT_FOR = timedelta(days=1)

_IS_UNFINISHED = Q(finished=None)
_ERROR_OF_CODE = {"too_large": TooLarge, "not_found": NotFound, "conflict": Conflict}


def submit(
    kind: Job.Kind,
    owner: User | None,
    arguments: dict[str, Any],
    *,
    board: Board | None = None,
    upload: Upload | None = None,
) -> Job:
    """Queues a job, unless an equal one is unfinished. Guests count as one owner."""
    unfinished = Job.objects.filter(_IS_UNFINISHED, kind=kind)
    for job in unfinished.filter(board=board, upload=upload):
        if job.arguments == arguments:
            return job
    if unfinished.filter(owner=owner).count() >= MAX_WAITING:
        raise RateLimited(f"You may have {MAX_WAITING} {kind}s waiting. Ask again when one is ready.")
    delete_rows(Job.objects.filter(finished__lt=timezone.now() - KEPT_FOR))
    return Job.objects.create(kind=kind, owner=owner, board=board, upload=upload, arguments=arguments)


def wait_for(job: Job) -> None:
    """Sleeps until it is done, and raises its error if it failed. Giving up leaves it in the queue."""

    def give_up() -> None:
        raise Unavailable(f"No worker has taken up the {job.kind}. Start one with `sprintboard worker`.")

    wait_until(
        lambda: _is_finished(job),
        too_long=f"The {job.kind} is not ready after {MAX_WAIT_SECONDS} seconds. Ask again later.",
        has_a_worker=lambda: Job.objects.filter(_IS_UNFINISHED, leased(), kind=job.kind).exists(),
        no_worker_seconds=NO_WORKER_SECONDS,
        without_a_worker=give_up,
    )
    if job.failure:
        code, message = job.failure["code"], job.failure["message"]
        if code == "invalid":
            raise InvalidInput(message, field=job.failure["field"])
        raise _ERROR_OF_CODE.get(code, Unavailable)(message)


def place_in_line(job: Job) -> int | None:
    """1 if it is next, and None once a worker has it."""
    return turns.place_in_line(job, _waiting(job.kind))


def job_queue(name: str, kind: Job.Kind, work: Callable[[Job], object]) -> PollingTask[Job]:
    """The task that does one kind of job. `work` may be run twice, if its first worker is killed."""
    return PollingTask(name, lambda: _waiting(kind), lambda batch: _run(batch[0], work), owner="owner")


def board_of(job: Job) -> Board:
    board = Board.objects.filter(jobs=job).first()
    if board is None:
        raise NotFound("There is no such board.")
    begin_reading(board)
    return board


def _waiting(kind: str) -> QuerySet[Job]:
    return Job.objects.filter(_IS_UNFINISHED, not_leased(), kind=kind).order_by("created")


def _is_finished(job: Job) -> bool:
    try:
        job.refresh_from_db(fields=["finished", "failure"])
    except Job.DoesNotExist:
        raise NotFound(f"What the {job.kind} was for has been deleted.") from None
    return job.finished is not None


def _run(job: Job, work: Callable[[Job], object]) -> None:
    lease = Lease.claim(job, still=_IS_UNFINISHED)
    if lease is None:
        return
    try:
        if lease.claims > MAX_CLAIMS:
            raise Unavailable(f"{MAX_CLAIMS} workers stopped while making this {job.kind}.")
        with lease.kept_alive():
            work(job)
    except db.Error:
        # The job is not at fault. The lease lapses, and a worker tries again.
        raise
    except Exception as error:  # Whatever went wrong, whoever waits must be told.
        failure = failure_of(error) if isinstance(error, SprintBoardError) else None
        if failure is None:
            logger.exception("Job %s failed.", job.pk)
        unexpected = {"code": "unavailable", "message": f"The {job.kind} failed. The log says why."}
        lease.release(finished=timezone.now(), failure=failure.body()["error"] if failure else unexpected)
    else:
        lease.release(finished=timezone.now())
