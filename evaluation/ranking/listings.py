"""Chooses the run by which each of the server's agents is listed: its largest, never its luckiest."""

from collections import defaultdict

from evaluation.models import Listing, Run
from evaluation.ranking.standing import flaw_of
from evaluation.ranking.triggers import lock_rankings


def relist(run: Run) -> None:
    """Call it in the transaction that finishes, resumes or deletes a run."""
    if not run.ranked or run.suite_id is None:
        return
    lock_rankings()
    namesakes = Run.objects.filter(
        ranked=True, suite=run.suite_id, agent_config__name=run.config.name, **run.version_filter()
    )
    runs_by_player = defaultdict(list)
    for namesake in namesakes.order_by("created"):
        runs_by_player[namesake.config.identity()].append(namesake)

    Listing.objects.filter(run__in=namesakes).delete()
    for runs in runs_by_player.values():
        sizes = {each: each.summary["scored"] for each in runs if each.summary and not flaw_of(each)}
        if sizes:
            # Of runs that are equally large, max() takes the earliest.
            largest = max(sizes, key=sizes.__getitem__)
            Listing.objects.create(run=largest, suite_id=run.suite_id, since=runs[0].created)
