"""The line of runs that wait for a worker, and whose turn is next."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery

from evaluation.models import Agent, Job, Run
from sprintboard.web.jobs import leased
from sprintboard.web.turns import in_rounds


@dataclass(frozen=True, slots=True)
class Entry:
    """A run that has episodes for the workers to play."""

    run_id: UUID
    owner_id: int | None
    is_interactive: bool
    """It has one episode, as Auto-solve's has, so someone is probably watching."""
    has_begun: bool
    playing: int
    """How many of its episodes are being played now, on any worker."""
    has_work: bool
    """Whether another of its episodes could be claimed now."""


def runs_for_workers() -> QuerySet[Run]:
    return Run.objects.filter(finished=None, local=False, stopped="").exclude(
        agent_config__kind=Agent.Kind.OUTSIDE
    )


def entries(**filters: object) -> list[Entry]:
    """Those that have not begun come first, and then the oldest. One query, however long the runs are."""
    jobs = Job.objects.filter(run=OuterRef("pk")).order_by()
    claimed = jobs.filter(state=Job.State.PLAYING).values("run")
    runs = (
        runs_for_workers()
        .filter(**filters)
        .annotate(
            second_job=Subquery(jobs.values("pk")[1:2]),
            first_episode=Subquery(jobs.filter(state=Job.State.WAITING).order_by("pk").values("episode")[:1]),
            any_played=Exists(jobs.filter(state=Job.State.PLAYED)),
            any_waiting=Exists(jobs.filter(state=Job.State.WAITING)),
            claimed=Subquery(claimed.annotate(size=Count("*")).values("size")),
            playing=Subquery(claimed.filter(leased()).annotate(size=Count("*")).values("size")),
        )
    )
    found = []
    for run in runs.order_by("created").only("owner", "concurrency"):
        playing = run.playing or 0
        # A job that is claimed but not being played has lost its worker.
        has_unclaimed = run.any_waiting or (run.claimed or 0) > playing
        found.append(
            Entry(
                run_id=run.pk,
                owner_id=run.owner_id,
                is_interactive=run.second_job is None,
                has_begun=bool(playing or run.any_played or run.first_episode),
                playing=playing,
                has_work=has_unclaimed and playing < run.concurrency,
            )
        )
    return sorted(found, key=lambda entry: entry.has_begun)


def in_turn(waiting: Iterable[Entry], in_play: Iterable[Entry]) -> list[Entry]:
    """Everyone's first run comes before anyone's second, counting those that are in play."""
    return in_rounds(waiting, lambda entry: entry.owner_id, Counter(entry.owner_id for entry in in_play))


def place_of(run: Run) -> int | None:
    """1 if the run is next, and None if it does not wait. Interactive runs have a line of their own."""
    everyone = entries() if not run.finished else []
    own = next((entry for entry in everyone if entry.run_id == run.pk), None)
    if own is None or own.playing or not own.has_work:
        return None
    alike = [entry for entry in everyone if entry.is_interactive == own.is_interactive]
    waiting = [entry for entry in alike if entry.has_work and not entry.playing]
    return in_turn(waiting, [entry for entry in alike if entry.playing]).index(own) + 1
