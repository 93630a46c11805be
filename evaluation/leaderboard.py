"""Ranks official grades of exams on secret test seeds."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any, Literal
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Count, F, Q, QuerySet, Sum
from pydantic import BaseModel

from evaluation.models import Agent, Job, Run
from sprintboard.episodes.models import Episode
from sprintboard.games.registry import get_game
from sprintboard.stats import interval, interval_of_sums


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
    latest = {
        run.agent_id: run for run in runs.select_related("agent__owner").defer("summary").order_by("created")
    }
    counted = Q(episode__finished=None) | Q(episode__official_score__isnull=False)
    jobs = Job.objects.filter(counted, run__in=runs.order_by())
    for agent_id, figures in _pooled(jobs, "run__agent", "episode__official_score"):
        run = latest[agent_id]
        yield Entry(name=str(run.agent), kind="outside agent", run_id=run.id, **figures)


def _people(game: str, rules_version: int) -> Iterator[Entry]:
    exams = Episode.objects.filter(game=game, rules_version=rules_version, ranked=True, player="")
    people = dict(
        _pooled(exams.filter(Q(finished=None) | Q(official_score__isnull=False)), "owner", "official_score")
    )
    for pk, user in User.objects.only("username").in_bulk(people).items():
        yield Entry(name=user.username, kind="person", **people[pk])


def _pooled(rows: QuerySet[Any], player: str, score: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """An exam that is not finished counts as 0. Tasks weigh alike, however often each was played."""
    sums = (
        rows.order_by()
        .values_list(player, "task_id")
        .annotate(
            episodes=Count("*"), total=Sum(score, default=0), squares=Sum(F(score) * F(score), default=0)
        )
    )
    players = defaultdict(list)
    for who, _, *figures in sums:
        players[who].append(figures)
    for who, tasks in players.items():
        counts, totals, squares = zip(*tasks, strict=True)
        means = [total / count for total, count in zip(totals, counts, strict=True)]
        is_balanced = len(set(counts)) == 1
        spread = interval_of_sums(sum(counts), sum(totals), sum(squares)) if is_balanced else interval(means)
        yield who, {"mean": fmean(means), "ci95": spread, "episodes": sum(counts), "tasks": len(tasks)}
