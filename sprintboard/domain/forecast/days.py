"""Working days are Monday to Friday. Holidays are in a team's history, as slow weeks."""

from datetime import date, timedelta

from sprintboard.domain.pace import WORKING_DAYS_IN_WEEK


def working_days(first: date, last: date) -> int:
    """How many there are from `first` to `last`, both included."""
    return max(0, _working_days_up_to(last.toordinal()) - _working_days_up_to(first.toordinal() - 1))


def working_day_after(day: date, count: int) -> date:
    """The next working day if `count` is 1, and so on."""
    weeks, weekday = divmod(_working_days_up_to(day.toordinal()) + count - 1, WORKING_DAYS_IN_WEEK)
    return date.min + timedelta(weeks=weeks, days=weekday)


def _working_days_up_to(ordinal: int) -> int:
    # Day 1 of the calendar is a Monday.
    weeks, days = divmod(ordinal, 7)
    return weeks * WORKING_DAYS_IN_WEEK + min(days, WORKING_DAYS_IN_WEEK)
