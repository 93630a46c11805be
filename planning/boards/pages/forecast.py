"""A board's forecast page, and the alike stories beside an estimate."""

from datetime import timedelta
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from planning.boards.access import board_for
from planning.boards.forecasting import charts
from planning.boards.forecasting.alike import alike_stories, alike_to_draft
from planning.boards.forecasting.horizon import read_horizon
from planning.boards.forecasting.reports import BoardForecaster
from sprintboard.domain.forecast.outlook import MAX_WEEKS
from sprintboard.errors import InvalidInput


@never_cache
@require_safe
def forecast_page(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    forecaster, refusal = BoardForecaster(board), None
    try:
        horizon = read_horizon(request.GET)
        report = forecaster.board_report(weeks=horizon.weeks, by=horizon.by)
    except InvalidInput as error:
        report, refusal = forecaster.board_report(), str(error)
    context = {
        "board": board,
        "stylesheet": "sprintboard/forecast.css",
        "report": report,
        "refusal": refusal,
        "first_day": report.as_of + timedelta(days=1),
        "last_day": report.as_of + timedelta(weeks=MAX_WEEKS),
        "burndown": charts.burndown(forecaster),
        "amount_ahead": charts.amount_ahead(forecaster.outlook, report),
        "date_bands": charts.date_bands(report),
        "velocity": charts.velocity(board),
        "cycle_times": charts.cycle_times(forecaster.work, report.cycle_time),
    }
    return render(request, "boards/forecast.html", context)


@never_cache
@require_safe
def alike_fragment(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board, query = board_for(request, board_id), request.GET
    if "title" in query:
        stories = alike_to_draft(board, query["title"], query.get("type", ""))
    else:
        stories = alike_stories(board, query.get("key", ""))
    return render(request, "boards/forecast/alike.html", {"stories": stories})
