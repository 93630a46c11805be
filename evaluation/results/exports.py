"""A run's episodes as records, CSV and JSONL.

Every function takes `scores_only`, which leaves out all that would give a secret suite away.
"""

import json
from collections.abc import Iterator
from dataclasses import asdict, astuple, dataclass, fields
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse

from evaluation.models import Job, Run
from evaluation.runs.exchanges import exchanges_of
from sprintboard.backlogs.spreadsheet import csv_lines
from sprintboard.web.downloads import attachment
from sprintboard.web.errors import NotFound

HIDDEN_ERROR = "It failed. Only staff can see how."


@dataclass(frozen=True, slots=True)
class Record:
    """One row of an export. Programs read CSV columns by position, so add new fields at the end."""

    run_id: str
    job_id: int
    agent: str
    game: str
    task_id: str
    split: str
    seed: str | None
    """Text, since a spreadsheet or JavaScript would round a 128-bit number."""
    trial: int
    state: str
    score: float | None
    success: bool | None
    steps: int | None
    refused: int | None
    prompt_tokens: int | None
    completion_tokens: int | None
    judged: float | None
    error: str | None
    rules_version: int
    generator_version: int
    scenario_hash: str | None
    suite: int | None
    model: str | None


def jobs_of(run: Run) -> QuerySet[Job]:
    return run.jobs.select_related("episode").defer("episode__ending", "episode__debrief")


def record_of(job: Job, *, scores_only: bool) -> Record:
    run = job.run
    finished = job.episode if job.episode and job.episode.finished else None
    seed, scenario_hash = (None, None) if scores_only else _seed_and_hash(job)
    error = HIDDEN_ERROR if scores_only else job.note
    return Record(
        run_id=str(run.id),
        job_id=job.pk,
        agent=run.agent_name,
        game=run.game,
        task_id=job.task_id,
        split=run.split,
        seed=seed,
        trial=job.trial,
        # No worker marks an outside agent's job as played.
        state=Job.State.PLAYED if finished and job.state == Job.State.PLAYING else job.state,
        score=finished.official_score if finished else None,
        success=finished.success if finished else None,
        steps=finished.step_count if finished else None,
        refused=finished.refused if finished else None,
        prompt_tokens=job.prompt_tokens,
        completion_tokens=job.completion_tokens,
        judged=job.judged,
        error=error if job.state == Job.State.ERROR else None,
        rules_version=run.rules_version,
        generator_version=run.generator_version,
        scenario_hash=scenario_hash,
        suite=run.suite_id,
        model=run.config.model or None,
    )


def _seed_and_hash(job: Job) -> tuple[str | None, str | None]:
    episode = job.episode
    # An outside agent that knew its seed could work out the answer before it finished.
    if job.run.is_outside and not (episode and episode.finished):
        return None, None
    return job.seed or None, episode.scenario_hash if episode else None


def as_csv(run: Run, *, scores_only: bool) -> Iterator[str]:
    columns = [field.name for field in fields(Record)]
    rows = (astuple(record_of(job, scores_only=scores_only)) for job in jobs_of(run).iterator())
    return csv_lines(columns, rows)


def as_jsonl(run: Run, *, scores_only: bool) -> Iterator[str]:
    jobs = jobs_of(run)
    if not scores_only:
        jobs = jobs.prefetch_related("episode__steps", "episode__turns", "episode__exchanges")
    for job in jobs.iterator(chunk_size=50):
        record = asdict(record_of(job, scores_only=scores_only))
        yield json.dumps(record | _transcript(job, scores_only=scores_only)) + "\n"


def _transcript(job: Job, *, scores_only: bool) -> dict[str, Any]:
    episode = job.episode
    steps = list(episode.steps.all()) if episode and not scores_only else []
    turns = list(episode.turns.all()) if episode and not scores_only else []
    return {
        "parts": episode.parts if episode else {},
        "actions": [json.loads(step.action) for step in steps],
        "observations": [step.text for step in steps],
        "replies": [turn.text for turn in turns],
        "exchanges": [asdict(sent) for sent in exchanges_of(episode)] if episode and not scores_only else [],
    }


def download(run: Run, extension: str, *, scores_only: bool) -> StreamingHttpResponse:
    formats = {"csv": (as_csv, "text/csv"), "jsonl": (as_jsonl, "application/jsonl")}
    if extension not in formats:
        raise NotFound("A run is exported as csv or as jsonl.")
    lines_of, content_type = formats[extension]
    return StreamingHttpResponse(
        lines_of(run, scores_only=scores_only),
        content_type=f"{content_type}; charset=utf-8",
        headers=attachment(f"run-{run.id}.{extension}"),
    )
