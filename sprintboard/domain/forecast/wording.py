"""A report in sentences, for a terminal, an agent or a page."""

from datetime import date

from sprintboard.domain.forecast.record import Record
from sprintboard.domain.forecast.report import (
    Amount,
    BacklogForecast,
    CycleTime,
    EpicForecast,
    FinishDates,
    Report,
    SprintForecast,
)
from sprintboard.domain.forecast.work import RECENT_WEEKS
from sprintboard.errors import shorten
from sprintboard.words import counted

POOR_COVERAGE = 0.7


def sentences(report: Report) -> list[str]:
    """One line for each thing that is forecast, followed by its record."""
    lines = [f"Warning: {warning}" for warning in report.warnings]
    if report.no_forecast:
        lines.append(f"No forecast. {report.no_forecast}")
    else:
        lines.append(about_history(report))
    if sprint := report.sprint:
        lines.append(f"Sprint: {chance(sprint.chance)} likely to finish. {about_sprint(sprint)}")
        lines.append(f"  {about_record(sprint.record)}")
    if amount := report.amount:
        lines.append(f"By {day(amount.by)}: {about_amount(amount)}")
        lines.append(f"  {about_record(amount.record)}")
    if backlog := report.backlog:
        lines.append(f"Backlog, {backlog.remaining:,} open: {about_dates(backlog.dates)}")
        lines.append(f"  {about_growth(backlog)}")
        lines.append(f"  {about_record(backlog.dates.record)}")
    lines += map(_about_epic, report.epics)
    if report.cycle_time:
        lines.append(f"Cycle time: {about_cycle_time(report.cycle_time)}")
    return lines


def chance(share: float) -> str:
    """A model's tails are its weakest part, so it never claims to be certain. It rounds down."""
    return "under 5%" if share < 0.05 else "over 95%" if share > 0.95 else f"{int(round(100 * share, 6))}%"


def day(when: date | None) -> str:
    return f"{when.day} {when:%b %Y}" if when else "more than two years away"


def about_history(report: Report) -> str:
    weeks = counted(len(report.history), "week")
    return f"From {sum(report.history):,} stories finished in the {weeks} to {day(report.as_of)}."


def about_sprint(sprint: SprintForecast) -> str:
    names = ("point", "points") if sprint.unit == "points" else ("story", "stories")
    days = counted(sprint.working_days, "working day")
    time = f"{days} left" if sprint.ends_on else f"a whole sprint of {days}"
    return (
        f"It has {counted(sprint.remaining, *names)} to go, and {time}. "
        f"The team is 85% sure to finish {counted(sprint.likely_amount, *names)} in that time."
    )


def about_amount(amount: Amount) -> str:
    return (
        f"85% sure of at least {counted(amount.at_least, 'story', 'stories')}. "
        f"The median is {amount.median:,.0f}, and the 90% band is {amount.low:,.0f} to {amount.high:,.0f}."
    )


def about_dates(dates: FinishDates) -> str:
    if dates.early is None:
        return "It is more than two years away."
    likely = f"85% likely by {day(dates.likely)}." if dates.likely else "Not 85% likely within two years."
    band = f"{day(dates.early)} to {day(dates.late)}"
    return f"{likely} The median is {day(dates.median)}, and the 90% band is {band}."


def about_growth(backlog: BacklogForecast) -> str:
    if not backlog.added_lately:
        return "That is if nothing is added."
    return (
        f"That is if nothing is added: in the last {RECENT_WEEKS} weeks, {backlog.added_lately:,} came in "
        f"and {backlog.finished_lately:,} got done."
    )


def about_record(record: Record | None) -> str:
    if record is None:
        return "The history is too short to have tested such a forecast."
    text = (
        f"On this team's past, the 90% band for {counted(record.periods, 'week')} ahead held "
        f"{record.held} of {counted(record.forecasts, 'time')}."
    )
    if record.fell_short:
        text += f" The team fell below it in {record.fell_short} of the {record.forecasts}."
    return f"{text} Trust it less than it says." if record.coverage < POOR_COVERAGE else text


def about_cycle_time(times: CycleTime) -> str:
    return (
        f"From being {times.since} to being finished, half of the last {times.stories:,} stories took "
        f"{counted(times.median, 'day')} or less, and 85% took {times.most:,} or less."
    )


def _about_epic(epic: EpicForecast) -> str:
    head = f"Epic {shorten(epic.title)}, {epic.remaining:,} open:"
    if epic.dates is None:
        idle = f"None of it was finished in the last {RECENT_WEEKS} weeks."
        return f"{head} {idle} If the team did nothing else: {about_dates(epic.dates_if_first)}"
    return f"{head} {about_dates(epic.dates)}"
