"""What each chart on a board's forecast page shows. One that has nothing to show is None."""

from datetime import date, timedelta
from itertools import accumulate
from math import ceil
from statistics import mean
from typing import NamedTuple

from planning.boards.forecasting.plot import Plot, Scale, Tick, date_ticks, short_day
from planning.boards.forecasting.reports import BoardForecaster
from planning.boards.forecasting.work import dated_stories, sprint_dates
from planning.boards.models import Board
from planning.boards.sprints.selectors import closed_sprints
from sprintboard.domain.forecast.cycle_time import durations
from sprintboard.domain.forecast.days import working_days
from sprintboard.domain.forecast.outlook import MAX_WEEKS, Outlook
from sprintboard.domain.forecast.report import CycleTime, FinishDates, Report
from sprintboard.domain.forecast.work import RECENT_WEEKS, Work
from sprintboard.errors import shorten
from sprintboard.words import counted

SPRINTS_SHOWN = 12
MAX_DOTS = 500
# A line is drawn through no more days than this.
MAX_CORNERS = 60
BAND_AND_MEDIAN = (0.05, 0.5, 0.95)


class DateBand(NamedTuple):
    """One row of the finishing dates. Places are in percent, and a date past the horizon is at 100."""

    title: str
    remaining: int
    dates: FinishDates
    is_if_first: bool
    early: float
    width: float
    median: float
    likely: float


class DateBands(NamedTuple):
    rows: list[DateBand]
    ticks: list[Tick]


def burndown(forecaster: BoardForecaster) -> Plot | None:
    """What the sprint's present stories had left at the start of each working day, and what lies ahead."""
    work, (_, first, last) = forecaster.work, sprint_dates(forecaster.board)
    if first is None or last is None or not (length := working_days(first, last)):
        return None
    stories = dated_stories(forecaster.board, only_in_sprint=True)
    if not stories:
        return None
    in_points = work.usual_points is not None
    one, unit = ("point", "points") if in_points else ("story", "stories")
    left = sum(work.size(story.points) for story in stories if story.is_open)
    gone = working_days(first, min(work.today - timedelta(days=1), last))
    # Today's work is drawn on the step that leads up to now.
    done = [
        (min(gone, working_days(first, story.finished)), work.size(story.points))
        for story in stories
        if not story.is_open and story.finished
    ]
    past = [(day, left + sum(size for when, size in done if when > day)) for day in _spread(gone)]
    total = past[0][1]

    plot = Plot(f"Burndown: {left:g} of {counted(total, one, unit)} left.", Scale(0, length), total)
    if (outlook := forecaster.sprint_outlook) and outlook.days:
        ahead = _spread(outlook.days)
        quantiles = [outlook.outlook.quantiles(days, BAND_AND_MEDIAN) for days in ahead]
        remaining = [[max(0, left - amount) for amount in amounts] for amounts in quantiles]
        _draw_fan(plot, [gone + days for days in ahead], remaining)
    plot.line("guide", "even pace", [(0, total), (length, 0)])
    plot.line("actual", f"{unit} left", past)
    plot.dot(gone, left, f"{counted(left, one, unit)} left")
    plot.label(0, short_day(first))
    plot.label(length, short_day(last))
    if 0.2 < gone / length < 0.8:
        plot.label(gone, "today")
    return plot


def amount_ahead(outlook: Outlook | None, report: Report) -> Plot | None:
    """The running total of finished stories over the latest weeks, and how it may go on."""
    if outlook is None or report.amount is None:
        return None
    today, last = report.as_of.toordinal(), report.amount.by.toordinal()
    recent = report.history[-RECENT_WEEKS:]
    first, so_far = today - 7 * len(recent), sum(recent)
    ahead = [today + days for days in _spread(last - today, step=7 if last - today > 21 else 1)]
    start = report.as_of + timedelta(days=1)
    quantiles = [
        outlook.quantiles(working_days(start, date.fromordinal(day)), BAND_AND_MEDIAN) for day in ahead
    ]
    weeks = counted(len(recent), "week")
    description = f"A running total: the forecast is added to the {so_far:,} finished in the last {weeks}."
    plot = Plot(description, Scale(first, last), so_far + report.amount.high)
    _draw_fan(plot, ahead, [[so_far + amount for amount in amounts] for amounts in quantiles])
    totals = enumerate(accumulate(recent, initial=0))
    plot.line("actual", "stories finished", [(first + 7 * week, total) for week, total in totals])
    plot.label_dates()
    return plot


def velocity(board: Board) -> Plot | None:
    """In points, or in stories for a team that does not estimate."""
    sprints = list(closed_sprints(board).reverse()[:SPRINTS_SHOWN])[::-1]
    if not sprints:
        return None
    in_points = any(sprint.finished_points for sprint in sprints)
    unit = "points" if in_points else "stories"
    finished = [(sprint.finished_points if in_points else sprint.finished_stories) or 0 for sprint in sprints]
    carried = [(sprint.carried_points or 0) if in_points else 0 for sprint in sprints]
    plot = Plot(
        f"Velocity: {', '.join(f'{amount:g}' for amount in finished)} {unit} finished, oldest first.",
        Scale(-0.5, max(len(sprints), SPRINTS_SHOWN / 2) - 0.5),
        max(map(sum, zip(finished, carried, strict=True))),
    )
    for place, (sprint, done, left) in enumerate(zip(sprints, finished, carried, strict=True)):
        name = shorten(sprint.name)
        plot.bar("done", f"{unit} finished", place, 0, done, f"{name}: {done:g} {unit} finished")
        if left:
            plot.bar("band", "carried over", place, done, done + left, f"{name}: {left:g} carried over")
        if (len(sprints) - 1 - place) % ceil(len(sprints) / 3) == 0:
            plot.label(place, short_day(sprint.ends_on) if sprint.ends_on else shorten(sprint.name, 10))
    plot.level("guide", f"mean, {mean(finished):,.1f}", mean(finished))
    return plot


def cycle_times(work: Work, summary: CycleTime | None) -> Plot | None:
    """A dot for each day on which a story finished, at the days that it took."""
    if summary is None:
        return None
    _, found = durations(work)
    dots = sorted(set(found))
    last = work.as_of.toordinal()
    plot = Plot(
        f"Cycle time of {counted(summary.stories, 'story', 'stories')}, in days.",
        Scale(last - 7 * RECENT_WEEKS, last),
        max(dot.days for dot in dots),
    )
    for finished, days in dots[:: ceil(len(dots) / MAX_DOTS)]:
        plot.dot(finished.toordinal(), days, f"{short_day(finished)}: {counted(days, 'day')}")
    plot.level("median", f"half within {counted(summary.median, 'day')}", summary.median)
    plot.level("guide", f"85% within {summary.most:,}", summary.most)
    plot.label_dates()
    return plot


def date_bands(report: Report) -> DateBands | None:
    """The backlog's band of finishing dates, then each epic's, on one scale."""
    if report.backlog is None:
        return None
    rows = [("All, if nothing is added", report.backlog.remaining, report.backlog.dates, False)]
    rows += [
        (epic.title, epic.remaining, epic.dates or epic.dates_if_first, epic.dates is None)
        for epic in report.epics
    ]
    horizon = report.as_of + timedelta(weeks=MAX_WEEKS)
    scale = Scale(report.as_of.toordinal(), max(dates.late or horizon for _, _, dates, _ in rows).toordinal())

    def place(day: date | None) -> float:
        return scale.place((day or horizon).toordinal())

    bands = []
    for title, remaining, dates, is_if_first in rows:
        early, width = place(dates.early), round(place(dates.late) - place(dates.early), 2)
        places = (early, width, place(dates.median), place(dates.likely))
        bands.append(DateBand(shorten(title, 80), remaining, dates, is_if_first, *places))
    return DateBands(bands, date_ticks(scale))


def _draw_fan(plot: Plot, xs: list[int], quantiles: list[list[float]]) -> None:
    lows, medians, highs = zip(*quantiles, strict=True)
    plot.band("90% band", xs, lows, highs)
    plot.line("median", "median", zip(xs, medians, strict=True))


def _spread(last: int, step: int = 1) -> list[int]:
    """From 0 to `last`, both included, in few enough multiples of `step`."""
    return [*range(0, last, step * max(1, ceil(last / step / MAX_CORNERS))), last]
