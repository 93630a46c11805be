"""How much of each run has been played, which a mean alone would hide."""

from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Q

from evaluation.models import Job, Run


class Progress(NamedTuple):
    episodes: int
    graded: int
    """Played to the end and given an official score."""
    abandoned: int = 0
    """Left unfinished when an outside run stopped. `Summary.scored` includes them, each as a 0."""


def progress_of_runs(runs: Collection[Run]) -> dict[UUID, Progress]:
    """A stored summary answers where it can, and one query does for the rest."""
    given_up = {run.pk for run in runs if run.stopped and run.is_outside}
    progress = {
        run.pk: Progress(run.summary["episodes"], run.summary["scored"])
        for run in runs
        if run.summary and run.pk not in given_up
    }
    jobs = Job.objects.filter(run__in=[run.pk for run in runs if run.pk not in progress]).order_by()
    counts = jobs.values_list("run").annotate(
        episodes=Count("pk"),
        graded=Count("episode__official_score"),
        unfinished=Count("pk", filter=Q(episode__finished=None)),
    )
    for run_id, episodes, graded, unfinished in counts:
        progress[run_id] = Progress(episodes, graded, unfinished if run_id in given_up else 0)
    # A run that was deleted meanwhile has no jobs.
    return {run.pk: progress.get(run.pk, Progress(0, 0)) for run in runs}
