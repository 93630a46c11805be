"""The part of an outside agent's totals that no exam's row holds: the episodes that it has yet to start.

A run counts for nothing until it hands out an episode, since until then its agent has seen no board. From
then on it counts whole, so that stopping after a lucky start gains nothing.
"""

from typing import Any

from django.db.models import Count, Exists, F, OuterRef, QuerySet

from evaluation.models import Agent, Job, Run, Total
from evaluation.ranking.triggers import lock_rankings
from sprintboard.episodes.models import Episode


def has_begun() -> Exists:
    """A condition on runs."""
    return Exists(Job.objects.filter(run=OuterRef("pk"), episode__isnull=False))


def begun_runs() -> QuerySet[Run]:
    """The outside runs that count."""
    return Run.objects.filter(has_begun(), ranked=True, agent__kind=Agent.Kind.OUTSIDE)


def count_started(job: Job) -> None:
    """Call it in the transaction that gave the job its episode, with the run locked."""
    run = job.run
    if run.jobs.filter(episode__isnull=False).exclude(pk=job.pk).exists():
        Total.objects.filter(**_player_of(run), task_id=job.task_id).update(unstarted=F("unstarted") - 1)
    else:
        count_run(run)


def count_run(run: Run) -> None:
    """Adds the unstarted episodes of a run that has begun."""
    _add_unstarted(run, sign=1)
    link_latest_run(run)


def discount_run(run: Run) -> None:
    """Takes a run out of its agent's totals, before it is deleted. Its episodes outlive it."""
    if Run.objects.select_for_update().filter(pk=run.pk).first() and begun_runs().filter(pk=run.pk).exists():
        Episode.objects.filter(job__run=run).update(outside=False)
        _add_unstarted(run, sign=-1)


def link_latest_run(run: Run) -> None:
    """Points the entry of this run's agent at its latest run that counts."""
    lock_rankings()
    latest = begun_runs().filter(agent=run.agent_id, **run.version_filter()).values("pk")[:1]
    Total.objects.filter(**_player_of(run)).update(latest_run=latest)


def _add_unstarted(run: Run, *, sign: int) -> None:
    lock_rankings()
    unstarted = run.jobs.filter(episode=None).order_by().values_list("task_id").annotate(Count("pk"))
    for task_id, count in unstarted:
        total, _ = Total.objects.get_or_create(**_player_of(run), task_id=task_id)
        Total.objects.filter(pk=total.pk).update(unstarted=F("unstarted") + sign * count)


def _player_of(run: Run) -> dict[str, Any]:
    return {**run.version_filter(), "owner_id": run.owner_id, "player": run.config.name}
