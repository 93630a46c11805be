"""Ranks the official grades of exams on secret test seeds."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import F
from pydantic import BaseModel, Field

from evaluation.models import Agent, Run, Total
from evaluation.results.editions import Edition
from evaluation.results.pooling import TaskSums, pooled_interval, pooled_mean
from evaluation.results.summary import summary_of
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.registry import get_game


class Entry(BaseModel):
    rank: int | None = Field(default=None, description="Null for a player who has not yet tried every task.")
    name: str
    kind: Literal["person", "model", "outside agent", "scripted"]
    mean: float
    ci95: tuple[float, float] | None
    episodes: int
    tasks: int
    run_id: UUID | None = None
    settings: str = Field(default="", description="The model and the settings that it played with.")


def leaderboard(edition: Edition) -> list[Entry]:
    """People and outside agents play fresh seeds, not a suite, so they are listed beside every suite."""
    entries = [*_server_agents(edition), *_people_and_outside_agents(edition)]
    task_count = get_game(edition.game).task_count(edition.generator_version)
    entries.sort(key=lambda entry: (entry.tasks < task_count, -entry.mean, entry.name))
    for rank, entry in enumerate(entries, start=1):
        entry.rank = rank if entry.tasks >= task_count else None
    return entries


def least_played_task(game: AnyGame, user: User | None) -> str:
    """Where a person's next exam does the most for their rank, which takes every task."""
    totals = Total.objects.filter(
        game=game.name, rules_version=game.rules_version, generator_version=game.generator_version, player=""
    )
    exams = dict(totals.filter(owner=user).values_list("task_id", "exams")) if user else {}
    return min((task.id for task in game.tasks), key=lambda task_id: exams.get(task_id, 0))


def _server_agents(edition: Edition) -> Iterator[Entry]:
    """One entry for each name and settings: its largest complete run, never its luckiest."""
    if edition.suite is None:
        return
    listed = Run.objects.filter(listing__suite=edition.suite, **edition.version_filter())
    uses_of_name: Counter[str] = Counter()
    for run in listed.order_by("listing__since"):
        config, summary = run.config, summary_of(run)
        # An agent that was edited is another player, so it cannot share the name of the earlier one.
        uses_of_name[config.name] += 1
        number = uses_of_name[config.name]
        yield Entry(
            name=config.name if number == 1 else f"{config.name} ({number})",
            kind="scripted" if config.kind == Agent.Kind.SCRIPTED else "model",
            mean=summary.mean,
            ci95=summary.ci95,
            episodes=summary.scored,
            tasks=len(summary.tasks),
            run_id=run.id,
            settings=config.describe(),
        )


def _people_and_outside_agents(edition: Edition) -> Iterator[Entry]:
    """All of a player's ranked exams are pooled, so that none can be left out to lift the mean."""
    totals = Total.objects.filter(**edition.version_filter()).annotate(episodes=F("exams") + F("unstarted"))
    rows = totals.filter(episodes__gt=0).values_list(
        "owner__username", "player", "latest_run", "episodes", "points", "squares"
    )
    tasks_by_player = defaultdict(list)
    for username, agent, run_id, *sums in rows:
        tasks_by_player[username, agent, run_id].append(TaskSums(*sums))
    for (username, agent, run_id), tasks in tasks_by_player.items():
        yield Entry(
            name=f"{username}/{agent}" if agent else username,
            kind="outside agent" if agent else "person",
            mean=pooled_mean(tasks),
            ci95=pooled_interval(tasks),
            episodes=sum(task.episodes for task in tasks),
            tasks=len(tasks),
            run_id=run_id,
        )
