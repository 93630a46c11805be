"""The list of runs, and one run's page."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from evaluation.models import Run
from evaluation.results.comparison import PAIRING_FIELDS, compare
from evaluation.results.exports import download
from evaluation.results.report import report_of, with_repeats_together
from evaluation.results.summary import Summary, summary_of
from evaluation.runs import access
from evaluation.runs.lifecycle import obsolete_reason, resume_run, stop_run
from evaluation.runs.status import WorkerActivity, status_of
from sprintboard.accounts.callers import Caller, caller_of

RUNS_PER_PAGE = 30
CELLS_PER_TASK = 40
NOTES_SHOWN = 10
MISSES_PER_PAGE = 25


def run_list(request: HttpRequest) -> HttpResponse:
    runs = access.listed_runs(caller_of(request))
    page = Paginator(runs, RUNS_PER_PAGE).get_page(request.GET.get("page"))
    activity = WorkerActivity.now()
    rows = [(run, activity.status_of(run)) for run in page]
    return render(request, "runs/list.html", {"page": page, "rows": rows})


def run_page(request: HttpRequest, run_id: UUID) -> HttpResponse:
    caller = caller_of(request)
    run = access.find_run(caller, run_id)
    summary, status = summary_of(run), status_of(run)
    scores_only = access.sees_scores_only(caller, run)
    may_change = access.may_change(caller, run)
    is_resumable = status in ("stopped", "incomplete") and not run.is_outside and not obsolete_reason(run)
    context = {
        "run": run,
        "status": status,
        "stop_reason": access.stop_reason_for(caller, run),
        "summary": summary,
        "scores_only": scores_only,
        "task_rows": _task_rows(run, summary),
        "jobs_with_notes": [] if scores_only else run.jobs.exclude(note="")[:NOTES_SHOWN],
        "can_cancel": may_change and not run.finished and not run.stopped,
        "can_resume": may_change and is_resumable,
        "pairable_runs": _pairable_runs(caller, run),
        **_comparison(caller, run, request.GET.get("against", "")),
    }
    if run.finished and run.reporter and not scores_only:
        report, misses = report_of(run)
        page = Paginator(with_repeats_together(misses), MISSES_PER_PAGE).get_page(request.GET.get("page"))
        context |= {"report": report, "misses": page}
    return render(request, "runs/run.html", context)


def _task_rows(run: Run, summary: Summary) -> list[dict[str, Any]]:
    """Each task's estimate, with a heat-map cell for each of its first episodes."""
    cells = run.jobs.values("id", "task_id", "state", score=F("episode__official_score"))
    cells_by_task = defaultdict(list)
    for cell in cells[: CELLS_PER_TASK * len(summary.tasks)]:
        cells_by_task[cell["task_id"]].append(cell)
    return [
        {"task_id": task_id, "estimate": estimate, "cells": cells_by_task[task_id]}
        for task_id, estimate in summary.tasks.items()
    ]


def _pairable_runs(caller: Caller, run: Run) -> QuerySet[Run]:
    same_conditions = {field: getattr(run, field) for field in PAIRING_FIELDS}
    return access.listed_runs(caller).filter(**same_conditions).exclude(pk=run.pk)[:RUNS_PER_PAGE]


def _comparison(caller: Caller, run: Run, other_id: str) -> dict[str, Any]:
    if not other_id:
        return {}
    try:
        other = access.find_run(caller, UUID(other_id))
        return {"other": other, "comparison": compare(run, other)}
    except ValueError as error:
        return {"comparison_error": str(error)}


@require_POST
def change_run(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = access.find_run_to_change(caller_of(request), run_id)
    if "resume" in request.POST:
        resume_run(run)
    else:
        stop_run(run)
    return redirect(run)


def export_run(request: HttpRequest, run_id: UUID, extension: str) -> StreamingHttpResponse:
    caller = caller_of(request)
    run = access.find_run(caller, run_id)
    return download(run, extension, scores_only=access.sees_scores_only(caller, run))
