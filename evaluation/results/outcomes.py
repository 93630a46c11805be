"""Reads how each of a run's jobs turned out, and groups the outcomes by board."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from django.db.models import F, Min, Q

from evaluation.models import Job, Run
from sprintboard.episodes.services.reading import debrief_of
from sprintboard.stats import Mark

KeyT = TypeVar("KeyT", bound=Hashable)

_JOB_FIELDS = ("id", "task_id", "seed", "state", "prompt_tokens", "completion_tokens", "judged")
_CONTEXT_FIELDS = ("truncated", "dropped_turns")
_EPISODE_FIELDS = ("official_score", "finished", "grading_error", "success", "parts", "step_count", "refused")


class BoardKey(NamedTuple):
    """An author can edit a curated scenario at any time, so a task and a seed alone do not name a board."""

    task_id: str
    seed: str
    scenario_hash: str | None


@dataclass(frozen=True, slots=True)
class Outcome:
    board: BoardKey
    score: float | None
    """None until it is graded, and after an error. That is never counted as a 0."""
    failed: bool
    success: bool
    parts: dict[str, float]
    steps: int
    refused: int
    prompt_tokens: int | None
    completion_tokens: int | None
    judged: float | None
    marks: Sequence[Mark] = ()
    """What each item added to the score, in a run whose episodes share their items."""
    truncated: bool = False
    dropped_turns: bool = False


def outcomes_of(run: Run) -> list[Outcome]:
    """A long run is mostly jobs that have not begun. They add to no figure, so most are left out."""
    unfinished_is_abandoned = run.is_outside and bool(run.stopped)
    episode_fields = {name: F(f"episode__{name}") for name in _EPISODE_FIELDS}
    jobs = run.jobs.all()
    if not unfinished_is_abandoned:
        first_of_each_task = jobs.order_by().values("task_id").annotate(first=Min("pk")).values("first")
        jobs = jobs.filter(~Q(state=Job.State.WAITING, episode=None) | Q(pk__in=first_of_each_task))
    rows: Any = jobs.values(
        *_JOB_FIELDS, *_CONTEXT_FIELDS, scenario_hash=F("episode__snapshot_id"), **episode_fields
    )
    marks = _marks_by_job(run)
    return [
        Outcome(
            board=BoardKey(row["task_id"], row["seed"], row["scenario_hash"]),
            score=0.0 if unfinished_is_abandoned and not row["finished"] else row["official_score"],
            failed=bool(row["grading_error"]) or row["state"] == Job.State.ERROR,
            success=bool(row["success"]),
            parts=row["parts"] or {},
            steps=row["step_count"] or 0,
            refused=row["refused"] or 0,
            prompt_tokens=row["prompt_tokens"],
            completion_tokens=row["completion_tokens"],
            judged=row["judged"],
            marks=marks.get(row["id"], ()),
            truncated=row["truncated"],
            dropped_turns=row["dropped_turns"],
        )
        for row in rows
    ]


def debriefs_by_job(run: Run) -> dict[int, Any]:
    """Those of the episodes that have an official score."""
    scored = run.jobs.filter(episode__official_score__isnull=False).select_related("episode")
    debriefs = ((job.pk, debrief_of(job.episode)) for job in scored.defer("episode__ending") if job.episode)
    return {job_id: debrief for job_id, debrief in debriefs if debrief}


def _marks_by_job(run: Run) -> dict[int, Sequence[Mark]]:
    if reporter := run.reporter:
        return {job_id: reporter.marks(debrief) for job_id, debrief in debriefs_by_job(run).items()}
    return {}


def group_by(outcomes: Iterable[Outcome], key: Callable[[Outcome], KeyT]) -> dict[KeyT, list[Outcome]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[key(outcome)].append(outcome)
    return dict(groups)


def board_means(outcomes: Iterable[Outcome]) -> dict[BoardKey, float]:
    """Each board's mean over its scored trials."""
    scores = defaultdict(list)
    for outcome in outcomes:
        if outcome.score is not None:
            scores[outcome.board].append(outcome.score)
    return {board: fmean(trials) for board, trials in scores.items()}


def marks_in_mean(outcomes: Iterable[Outcome]) -> list[Mark]:
    """The outcomes' marks, each with its weight in the mean of the boards' means."""
    scored = [outcome for outcome in outcomes if outcome.score is not None]
    trials = Counter(outcome.board for outcome in scored)
    return [
        mark._replace(weight=mark.weight / trials[outcome.board] / len(trials))
        for outcome in scored
        for mark in outcome.marks
    ]
