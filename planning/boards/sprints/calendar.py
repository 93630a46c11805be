"""A sprint's working days, which are Monday to Friday."""

from datetime import date, timedelta

from sprintboard.domain.forecast.days import working_day_after


def last_day(first_day: date, working_days: int) -> date:
    return working_day_after(first_day - timedelta(days=1), working_days)
