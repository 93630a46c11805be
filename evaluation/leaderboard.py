"""Ranks official grades of exams on secret test seeds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any, Literal
from uuid import UUID

from django.db.models import Q
from pydantic import BaseModel

from evaluation.models import Agent, Job, Run
from sprintboard.episodes.models import Episode
from sprintboard.games.registry import get_game
from sprintboard.stats import interval


class Entry(BaseModel):
    rank: int | None = None
    """None for a person who has not yet tried every task."""
    name: str
    kind: Literal["person", "model", "outside agent", "scripted"]
    mean: float
    ci95: tuple[float, float] | None
    episodes: int
    tasks: int
    run_id: UUID | None = None


def rules_versions(game: str) -> list[int]:
    stored = Run.objects.filter(game=game, ranked=True).order_by().values_list("rules_version", flat=True)
    return sorted({get_game(game).rules_version, *stored.distinct()}, reverse=True)


def leaderboard(game: str, rules_version: int) -> list[Entry]:
    entries = [*_served(game, rules_version), *_outsiders(game, rules_version), *_people(game, rules_version)]
    whole = len(get_game(game).tasks)
    entries.sort(key=lambda entry: (entry.tasks < whole, -entry.mean, entry.name))
    for rank, entry in enumerate(entries, start=1):
        entry.rank = rank if entry.tasks >= whole else None
    return entries


def _served(game: str, rules_version: int) -> Iterator[Entry]:
    """For each agent that the server runs, its largest complete run: never its luckiest."""
    runs = Run.objects.filter(game=game, rules_version=rules_version, ranked=True, summary__isnull=False)
    chosen: dict[int, tuple[Run, Any]] = {}
    for run in runs.exclude(agent__kind=Agent.Kind.OUTSIDE).select_related("agent").order_by("created"):
        summary: Any = run.summary
        largest = chosen[run.agent_id][1]["scored"] if run.agent_id in chosen else 0
        if summary["scored"] == summary["episodes"] > largest:
            chosen[run.agent_id] = run, summary
    for run, summary in chosen.values():
        yield Entry(
            name=run.agent.name,
            kind="scripted" if run.agent.kind == Agent.Kind.SCRIPTED else "model",
            mean=summary["mean"],
            ci95=summary["ci95"],
            episodes=summary["scored"],
            tasks=len(summary["tasks"]),
            run_id=run.id,
        )


def _outsiders(game: str, rules_version: int) -> Iterator[Entry]:
    """Every ranked run of an outside agent is pooled, so that none can be left out to lift the mean."""
    runs = Run.objects.filter(
        game=game, rules_version=rules_version, ranked=True, agent__kind=Agent.Kind.OUTSIDE
    )
    for run in {
        run.agent_id: run for run in runs.select_related("agent__owner").order_by("created")
    }.values():
        counted = Q(episode__finished=None) | Q(episode__official_score__isnull=False)
        jobs = Job.objects.filter(counted, run__in=runs.filter(agent=run.agent))
        if scores := list(jobs.order_by().values_list("task_id", "episode__official_score")):
            yield Entry(name=str(run.agent), kind="outside agent", run_id=run.id, **_pooled(scores))


def _people(game: str, rules_version: int) -> Iterator[Entry]:
    exams = Episode.objects.filter(game=game, rules_version=rules_version, ranked=True, player="")
    counted = exams.filter(Q(finished=None) | Q(official_score__isnull=False))
    people = defaultdict(list)
    for name, task_id, score in counted.values_list("owner__username", "task_id", "official_score"):
        people[name].append((task_id, score))
    for name, scores in people.items():
        yield Entry(name=name or "", kind="person", **_pooled(scores))


def _pooled(scores: Iterable[tuple[str, float | None]]) -> dict[str, Any]:
    """An exam that is not finished counts as 0. Tasks weigh alike, however often each was played."""
    tasks = defaultdict(list)
    for task_id, score in scores:
        tasks[task_id].append(score or 0.0)
    means = [fmean(played) for played in tasks.values()]
    is_balanced = len({len(played) for played in tasks.values()}) == 1
    sample = [score for played in tasks.values() for score in played] if is_balanced else means
    episodes = sum(map(len, tasks.values()))
    return {"mean": fmean(means), "ci95": interval(sample), "episodes": episodes, "tasks": len(tasks)}
