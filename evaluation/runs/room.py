"""Keeps the runs that one caller stores or leaves open within their limits."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from evaluation.models import Job, Run
from sprintboard.accounts import quotas


def require_room_to_store(owner: User, episodes: int) -> None:
    """It may count millions of rows, so call it outside any transaction."""
    runs = Run.objects.filter(owner=owner)
    quotas.RUNS.require_room(runs.count())
    quotas.RUN_EPISODES.require_room(Job.objects.filter(run__in=runs).count(), episodes)


def require_room_to_queue(owner: User | None, episodes: int) -> None:
    """For one more open run. `owner` is None for a guest."""
    if owner is None:
        quotas.GUEST_RUNS.require_room(_open_runs().filter(by_guest=True).count())
        return
    runs = _open_runs().filter(owner=owner)
    quotas.OPEN_RUNS.require_room(runs.count())
    waiting = Job.objects.filter(run__in=runs, state=Job.State.WAITING)
    quotas.QUEUED_EPISODES.require_room(waiting.count(), episodes)


def _open_runs() -> QuerySet[Run]:
    return Run.objects.filter(finished=None, stopped="", local=False)
