"""Ranks the official grades of exams on secret test seeds."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal
from uuid import UUID

from django.contrib.auth.models import User
from pydantic import BaseModel, Field

from evaluation.models import Agent, Job, Run
from evaluation.results.editions import Edition
from evaluation.results.pooling import TaskSums, pool, task_sums_by_owner, task_sums_by_run
from evaluation.results.summary import summary_of
from sprintboard.episodes.models import Episode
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
    entries = [*_server_agents(edition), *_outside_agents(edition), *_people(edition)]
    task_count = get_game(edition.game).task_count(edition.generator_version)
    entries.sort(key=lambda entry: (entry.tasks < task_count, -entry.mean, entry.name))
    for rank, entry in enumerate(entries, start=1):
        entry.rank = rank if entry.tasks >= task_count else None
    return entries


def _server_agents(edition: Edition) -> Iterator[Entry]:
    """One entry for each name and settings: its largest complete run, never its luckiest."""
    if edition.suite is None:
        return
    runs_by_player = defaultdict(list)
    for run in edition.suite.runs.filter(ranked=True, **edition.version_filter()).order_by("created"):
        runs_by_player[run.config.identity()].append(run)

    uses_of_name: Counter[str] = Counter()
    for runs in runs_by_player.values():
        complete = [run for run in runs if run.finished and run.is_listed_as_ranked]
        if not complete:
            continue
        # Of runs that are equally large, max() takes the earliest.
        run = max(complete, key=lambda run: summary_of(run).scored)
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


def _outside_agents(edition: Edition) -> Iterator[Entry]:
    """Every ranked run of an outside agent is pooled, so that none can be left out to lift the mean."""
    runs = Run.objects.filter(ranked=True, agent__kind=Agent.Kind.OUTSIDE, **edition.version_filter())
    sums_of_open_runs = task_sums_by_run(Job.objects.filter(run__in=runs.filter(task_sums__isnull=True)))
    sums_by_agent: defaultdict[int, list[TaskSums]] = defaultdict(list)
    latest_runs = {}
    for run in runs.select_related("owner").defer("summary").order_by("created"):
        stored_sums = [TaskSums(*figures) for figures in run.task_sums or []]
        sums_by_agent[run.agent_id] += stored_sums or sums_of_open_runs[run.pk]
        latest_runs[run.agent_id] = run
    for agent_id, run in latest_runs.items():
        if sums := sums_by_agent[agent_id]:
            yield Entry(name=run.agent_name, kind="outside agent", run_id=run.id, **pool(sums)._asdict())


def _people(edition: Edition) -> Iterator[Entry]:
    exams = Episode.objects.filter(ranked=True, player="", **edition.version_filter())
    sums_by_user = task_sums_by_owner(exams)
    for user in User.objects.only("username").in_bulk(sums_by_user).values():
        yield Entry(name=user.username, kind="person", **pool(sums_by_user[user.pk])._asdict())
