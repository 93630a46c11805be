"""Stops, resumes and finishes runs."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from evaluation.budgets.access import DENIED_REASONS, ModelDenied, RequestSize
from evaluation.budgets.payers import check_payers
from evaluation.models import Agent, Job, Run
from evaluation.ranking.listings import relist
from evaluation.results.summary import summarise
from evaluation.runs.room import require_room_to_queue
from sprintboard.accounts import quotas
from sprintboard.episodes.models import Episode
from sprintboard.web.errors import Conflict
from sprintboard.web.jobs import leased

CANCELLED = "It was cancelled."
VERSIONS_CHANGED = "The game's rules or boards have changed since this run began. Start a new one."
SUITE_RETIRED = "Its suite was retired, so its boards are no longer secret. Start a new run."
PUBLIC_STOP_REASONS = (CANCELLED, VERSIONS_CHANGED, SUITE_RETIRED, *DENIED_REASONS)


def lock_run(run: Run) -> Run:
    """The run as it is now. Others who lock it wait until this transaction ends."""
    return Run.objects.select_for_update().get(pk=run.pk)


def obsolete_reason(run: Run) -> str:
    """Why no more episodes may ever be played in this run. Empty if they may."""
    if not run.has_current_versions:
        return VERSIONS_CHANGED
    if run.suite is not None and not run.suite.is_active:
        return SUITE_RETIRED
    return ""


def denial_of(run: Run) -> str:
    """Why its owner cannot pay for the run to go on, as things stand now. Empty if they can."""
    try:
        check_payers(run)
    except ModelDenied as denial:
        return str(denial)
    return ""


def stop_run(run: Run, reason: str = CANCELLED, *, unpaid: RequestSize | None = None) -> None:
    with transaction.atomic():
        Run.objects.filter(pk=run.pk, finished=None, stopped="").update(stopped=reason, unpaid_request=unpaid)
        if run.is_outside:
            # An abandoned episode counts as 0, so its owner must not be able to play on.
            Episode.objects.filter(job__run=run, finished=None).update(server_plays=True)
    finish_if_done(run)


@transaction.atomic
def resume_run(run: Run, *, local: bool = False) -> None:
    """Queues the jobs that have no score. An interrupted episode goes on where it stopped."""
    if run.is_outside:
        raise Conflict("An outside agent gets one try, so its run cannot be resumed.")
    current = lock_run(run)
    if reason := obsolete_reason(current):
        raise Conflict(reason)
    if current.owner and not local and (current.stopped or current.finished or current.local):
        quotas.lock_counts_of(current.owner)
        require_room_to_queue(current.owner, run.jobs.exclude(state=Job.State.PLAYED).count())
    failed = run.jobs.filter(state=Job.State.ERROR)
    # An episode that could not be graded is played afresh.
    failed.exclude(episode__grading_error="").update(episode=None)
    failed.update(state=Job.State.WAITING, note="", lost_workers=0)
    Run.objects.filter(pk=run.pk).update(stopped="", finished=None, summary=None, local=local)
    relist(run)
    run.refresh_from_db()
    check_payers(run)
    Run.objects.filter(pk=run.pk).update(unpaid_request=None)


def finish_if_done(run: Run) -> None:
    """Marks the run finished and stores its summary, once nothing more can happen in it."""
    is_done = runs_to_finish().filter(pk=run.pk)
    if current := is_done.first():
        # A long run takes seconds to sum up, and on SQLite every step would wait for a transaction.
        summary = summarise(current).model_dump(mode="json")
        with transaction.atomic():
            if lock_run(run).stopped == current.stopped and is_done.exists():
                Run.objects.filter(pk=run.pk).update(finished=timezone.now(), summary=summary)
                relist(current)
    run.refresh_from_db()


def runs_to_finish() -> QuerySet[Run]:
    """The unfinished runs in which nothing more can happen."""

    def lacks_job(*conditions: Q, **fields: object) -> Q:
        return Q(~Exists(Job.objects.filter(*conditions, run=OuterRef("pk"), **fields)))

    is_outside, is_open = Q(agent_config__kind=Agent.Kind.OUTSIDE), Q(stopped="")
    return Run.objects.filter(
        is_outside & is_open & lacks_job(episode__graded=None)
        | is_outside & ~is_open & lacks_job(episode__graded=None, episode__finished__isnull=False)
        | ~is_outside & is_open & lacks_job(state__in=(Job.State.WAITING, Job.State.PLAYING))
        | ~is_outside & ~is_open & lacks_job(leased(), state=Job.State.PLAYING),
        finished=None,
    )
