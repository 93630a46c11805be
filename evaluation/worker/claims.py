"""Shares a run's jobs among workers, within the run's limit on concurrency."""

from django.db import transaction
from django.db.models import Q, QuerySet

from evaluation.models import Job, Run
from evaluation.runs.lifecycle import lock_run
from sprintboard.web.jobs import Lease, leased, not_leased, shutting_down

_UNFINISHED = Q(state__in=(Job.State.WAITING, Job.State.PLAYING))


def next_job(run: Run) -> Job | None:
    """The job to play next, if the run has room for one. A dead worker's job comes first."""
    if _in_play(run).count() >= run.concurrency:
        return None
    free = run.jobs.filter(not_leased())
    return free.filter(state=Job.State.PLAYING).first() or free.filter(state=Job.State.WAITING).first()


def claim_next_job(run: Run) -> tuple[Job, Lease] | None:
    # The job is chosen before the transaction, for which every step on SQLite waits.
    while not shutting_down.is_set() and (job := next_job(run)):
        if job.state == Job.State.PLAYING:
            job.lost_workers += 1
        in_play = _in_play(run)
        with transaction.atomic():
            # The lock keeps two workers from both taking the last free place.
            if lock_run(run).stopped or in_play.count() >= run.concurrency:
                return None
            if lease := Lease.claim(job, _UNFINISHED, state=Job.State.PLAYING, lost_workers=job.lost_workers):
                return job, lease
    return None


def _in_play(run: Run) -> QuerySet[Job]:
    return run.jobs.filter(leased(), state=Job.State.PLAYING)
