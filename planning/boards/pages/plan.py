"""The page of a board's suggested plan."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.forms import FloatField
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from planning.boards import history, jobs
from planning.boards.access import board_for
from planning.boards.forecasting.reports import plan_forecast
from planning.boards.models import Board, Proposal
from planning.boards.pages.sprint import submit_pin
from planning.boards.planning import asking, proposals
from planning.boards.planning.comparison import Comparison
from planning.boards.planning.pace import finished_in_sprint
from planning.boards.selectors import find_stories
from sprintboard.domain.work import MAX_POINTS
from sprintboard.episodes.pages.forms import expected_step
from sprintboard.episodes.pages.htmx import HtmxHttpRequest
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import Conflict, RateLimited

LEFT_OUT_PAGE_SIZE = 50
MAX_PINS_SHOWN = 200


@never_cache
@vary_on_headers("HX-Request")
def plan_page(request: HtmxHttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    if request.method == "POST":
        try:
            return _apply_or_suggest_plan(request, board)
        except proposals.AlreadyApplied as repeat:
            messages.info(request, str(repeat))
            return redirect(board)
        except (InvalidInput, Conflict, RateLimited) as error:
            messages.error(request, str(error))
            return redirect("board-plan", board.pk)
    job = asking.latest_request(board)
    is_awaited = job is not None and job.finished is None
    context: dict[str, Any] = {"board": board, "is_awaited": is_awaited}
    if job and is_awaited:
        context["place"] = jobs.place_in_line(job)
        return render(request, "boards/plan/waiting.html" if request.htmx else "boards/plan.html", context)
    if request.htmx:
        return HttpResponseClientRefresh()
    context["failure"] = job.failure["message"] if job and job.failure else ""
    pinned = board.stories.exclude(pin=None).defer("description")
    context |= {"pinned": pinned[:MAX_PINS_SHOWN], "pin_count": pinned.count()}
    if proposal := Proposal.objects.filter(board=board).first():
        context |= _proposal_context(board, proposal, request.GET.get("page"))
    return render(request, "boards/plan.html", context)


def _proposal_context(board: Board, proposal: Proposal, page_number: str | None) -> dict[str, Any]:
    if not proposals.is_current(proposal, board):
        return {"proposal": proposal, "is_outdated": True}
    comparison = Comparison(board, proposal)
    page = Paginator(proposal.reasons, LEFT_OUT_PAGE_SIZE).get_page(page_number)
    items_on_page = {item.handle: item for item in find_stories(board, [key for key, _ in page])}
    finished_by: defaultdict[str | None, float] = defaultdict(float)
    for delivery in finished_in_sprint(board):
        finished_by[delivery.person] += delivery.points
    forecast, no_forecast = plan_forecast(comparison.current, proposal.holders)
    return {
        "proposal": proposal,
        "forecast": forecast,
        "no_forecast": no_forecast,
        "planned_points": comparison.points,
        "story_count": comparison.story_count,
        "velocity": comparison.current.sprint.velocity,
        "loads": [(load, finished_by.get(load.name.casefold(), 0)) for load in comparison.loads()],
        "finished_points": sum(finished_by.values()),
        "subtasks": comparison.current.sprint.progress.parents,
        "question": comparison.question(),
        "changes": comparison.changes(),
        "findings": comparison.findings(),
        "page": page,
        "left_out": [(items_on_page[key], reason) for key, reason in page if key in items_on_page],
    }


def _apply_or_suggest_plan(request: HttpRequest, board: Board) -> HttpResponse:
    form = request.POST
    if "apply" in form:
        revision = expected_step(form) if "expected_step" in form else None
        applied = proposals.apply_proposal(board, form.getlist("key"), expected_revision=revision)
        messages.success(request, f"Changes applied: {len(applied)}. Undo takes them all back.")
        return redirect(board)
    if choice := form.get("pin"):
        submit_pin(board, choice)
    if "assumed_points" in form:
        _assume_points(board, form)
    # A changed pin or an answered question keeps the kind of plan that was asked for.
    is_follow_up = "pin" in form or "assumed_points" in form
    was_likely = is_follow_up and Proposal.objects.filter(board=board, likely=True).exists()
    asking.ask_for_plan(board, likely=was_likely or "likely" in form)
    return redirect("board-plan", board.pk)


def _assume_points(board: Board, form: QueryDict) -> None:
    try:
        points = FloatField(min_value=0, max_value=MAX_POINTS).clean(form["assumed_points"])
    except ValidationError:
        raise InvalidInput(f"A story counts as 0 to {MAX_POINTS:,} points.") from None
    with history.record(board, f"A story with no estimate counts as {points:g}.", rows=0):
        board.assumed_points = points
