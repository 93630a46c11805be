"""The list of runs, and one run's page."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from evaluation.budgets.access import DENIED_REASONS, ModelDenied
from evaluation.models import Run
from evaluation.pages.comparing import pairing_context
from evaluation.pages.paging import named_page
from evaluation.results.exports import download
from evaluation.results.report import report_of, with_repeats_together
from evaluation.results.summary import Summary, summary_of
from evaluation.runs import access
from evaluation.runs.lifecycle import denial_of, obsolete_reason, resume_run, stop_run
from evaluation.runs.overview import overview_of, overviews_of
from evaluation.training.access import listed_trainings
from sprintboard.accounts.callers import caller_of
from sprintboard.web.errors import Conflict

RUNS_PER_PAGE = 30
TRAININGS_PER_PAGE = 5
CELLS_PER_TASK = 40
NOTES_PER_PAGE = 10
MISSES_PER_PAGE = 25


def run_list(request: HttpRequest) -> HttpResponse:
    caller = caller_of(request)
    # A training run's stages are reached from its own page.
    runs = access.listed_runs(caller).filter(training_stage=None)
    page = Paginator(runs, RUNS_PER_PAGE).get_page(request.GET.get("page"))
    trainings = named_page(request, "training", listed_trainings(caller), TRAININGS_PER_PAGE)
    context = {"page": page, "overviews": overviews_of(page), "trainings": trainings}
    return render(request, "runs/list.html", context)


def run_page(request: HttpRequest, run_id: UUID) -> HttpResponse:
    caller = caller_of(request)
    run = access.find_run(caller, run_id)
    summary, overview = summary_of(run), overview_of(run)
    scores_only = access.sees_scores_only(caller, run)
    may_change = access.may_change(caller, run)
    is_halted = overview.status in ("stopped", "incomplete")
    is_resumable = may_change and is_halted and not run.is_outside and not obsolete_reason(run)
    denial = denial_of(run) if is_resumable else ""
    # Every task has equally many episodes, so one page number serves them all.
    numbers = range(1, summary.episodes // max(len(summary.tasks), 1) + 1)
    episodes = named_page(request, "episodes", numbers, CELLS_PER_TASK)
    with_notes = run.jobs.none() if scores_only else run.jobs.exclude(note="")
    context = {
        "run": run,
        "overview": overview,
        "status": overview.status,
        "stop_reason": access.stop_reason_for(caller, run),
        "summary": summary,
        "scores_only": scores_only,
        "episodes": episodes,
        "task_rows": _task_rows(run, summary, episodes.page.start_index(), episodes.page.end_index()),
        "notes": named_page(request, "notes", with_notes, NOTES_PER_PAGE),
        "can_cancel": may_change and not run.finished and not run.stopped,
        "can_resume": is_resumable and not denial,
        "denial": denial,
        "is_allowed_again": is_resumable and not denial and run.stopped in DENIED_REASONS,
        "pairing": pairing_context(request, caller, run),
    }
    if run.finished and run.reporter and not scores_only:
        report, misses = report_of(run)
        page = Paginator(with_repeats_together(misses), MISSES_PER_PAGE).get_page(request.GET.get("page"))
        context |= {"report": report, "misses": page}
    return render(request, "runs/run.html", context)


def _task_rows(run: Run, summary: Summary, first: int, last: int) -> list[dict[str, Any]]:
    """Each task's estimate, with a heat-map cell for each of its episodes from `first` to `last`."""
    numbered = run.jobs.annotate(number=Window(RowNumber(), partition_by="task_id", order_by="id"))
    cells: Any = numbered.filter(number__range=(first, last)).values(
        "id", "task_id", "state", "number", score=F("episode__official_score"), ended=F("episode__finished")
    )
    is_given_up = run.stopped and run.is_outside
    cells_by_task = defaultdict(list)
    for cell in cells:
        if is_given_up and not cell["ended"]:
            cell["state"] = "abandoned"
        cells_by_task[cell["task_id"]].append(cell)
    return [
        {"task_id": task_id, "estimate": estimate, "cells": cells_by_task[task_id]}
        for task_id, estimate in summary.tasks.items()
    ]


@require_POST
def change_run(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = access.find_run_to_change(caller_of(request), run_id)
    if "resume" in request.POST:
        try:
            resume_run(run)
        except (Conflict, ModelDenied) as error:
            messages.error(request, f"The run was not resumed. {error}")
    else:
        stop_run(run)
    return redirect(run)


def export_run(request: HttpRequest, run_id: UUID, extension: str) -> StreamingHttpResponse:
    caller = caller_of(request)
    run = access.find_run(caller, run_id)
    return download(run, extension, scores_only=access.sees_scores_only(caller, run))
