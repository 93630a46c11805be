"""Whether a run is ranked, whether the leaderboard shows it, and why not. Every page and the API ask here."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self
from uuid import UUID

from django.db.models import Count

from evaluation.agents.lookup import ORACLE
from evaluation.models import Listing, Run
from evaluation.ranking.outside import begun_runs
from sprintboard.episodes.services.ranking import why_unranked
from sprintboard.games.core.registry import game_names, get_game

RANKED_SEEDS = 5


@dataclass(frozen=True, slots=True)
class Standing:
    ranked: bool
    """It is played as ranking requires, and nothing has spoiled it."""
    listed: bool = False
    """Its scores are on the leaderboard now."""
    reason: str = ""
    """Why it is not listed."""
    listed_instead: UUID | None = None


def why_not_entered(
    *, agent: str, secret_seeds: bool, standard_options: bool, has_every_task: bool, seeds_per_task: int
) -> str:
    """Empty if a run that is opened this way is entered for ranking, which `Run.ranked` then records."""
    if reason := why_unranked(
        mode="exam", secret_seed=secret_seeds, split="test", standard_options=standard_options
    ):
        return reason
    if agent == ORACLE:
        return "The oracle plays from the answer key."
    if not has_every_task:
        return "A ranked run plays every task of its game."
    if seeds_per_task < RANKED_SEEDS:
        return f"A ranked run has at least {RANKED_SEEDS} seeds for each task."
    return ""


def flaw_of(run: Run) -> str:
    """What spoiled a finished run on a suite. A judge's failure does not: its rating is not in the score."""
    if not run.summary:
        return ""
    if run.summary.get("truncated"):
        return "The model's server cut its prompts short."
    if (scored := run.summary["scored"]) < (episodes := run.summary["episodes"]):
        return f"A ranked run needs a score for every episode, and this one has {scored:,} of {episodes:,}."
    return ""


@dataclass(frozen=True, slots=True)
class Standings:
    """What it takes to give the standing of some runs, read in a fixed number of queries."""

    begun: set[UUID]
    listed: dict[tuple[object, ...], UUID]
    """The listed run of each player on these runs' suites."""
    shapes: dict[UUID, tuple[int, int]]
    """How many tasks and seeds each run has that is on secret seeds but was not entered."""

    @classmethod
    def of(cls, runs: Collection[Run]) -> Self:
        begun = begun_runs().filter(pk__in=[run.pk for run in runs]).values_list("pk", flat=True)
        listings = Listing.objects.filter(suite__in={run.suite_id for run in runs}).select_related("run")
        unentered = Run.objects.filter(pk__in=[run.pk for run in runs], secret_seeds=True, ranked=False)
        shapes = unentered.values_list("pk").annotate(
            tasks=Count("jobs__task_id", distinct=True), seeds=Count("jobs__seed", distinct=True)
        )
        return cls(
            set(begun),
            {_player_of(listing.run): listing.run_id for listing in listings.defer("run__summary")},
            {run_id: (tasks, seeds) for run_id, tasks, seeds in shapes},
        )

    def standing_of(self, run: Run) -> Standing:
        if not run.ranked:
            return Standing(ranked=False, reason=self._why_not_entered(run))
        if run.is_outside:
            return self._standing_of_outside(run)
        if flaw := flaw_of(run):
            return Standing(ranked=False, reason=flaw)
        if not run.finished:
            return Standing(ranked=True, reason="It can be listed once every episode has a score.")
        if (listed := self.listed.get(_player_of(run))) != run.pk:
            reason = "An agent is listed by its largest run, and by the earliest of equals."
            return Standing(ranked=True, reason=reason, listed_instead=listed)
        return Standing(ranked=True, listed=True)

    def _standing_of_outside(self, run: Run) -> Standing:
        """Nothing spoils one that has begun, or its agent could drop a bad run by spoiling it."""
        if run.pk in self.begun:
            return Standing(ranked=True, listed=True)
        if run.stopped:
            return Standing(ranked=False, reason="It was stopped before its first episode.")
        return Standing(ranked=True, reason="It is listed once its first episode starts.")

    def _why_not_entered(self, run: Run) -> str:
        tasks, seeds = self.shapes.get(run.pk, (0, 0))
        # The package that registered its game may have been removed.
        needed = get_game(run.game).task_count(run.generator_version) if run.game in game_names() else tasks
        reason = why_not_entered(
            agent=run.agent_name,
            secret_seeds=run.secret_seeds,
            standard_options=not run.options,
            has_every_task=tasks >= needed,
            seeds_per_task=seeds // max(tasks, 1),
        )
        return reason or "It did not meet the conditions for ranking when it opened."


def _player_of(run: Run) -> tuple[object, ...]:
    return run.suite_id, run.versions, run.config.identity()
