"""How amounts and dates are put into words."""

from sprintboard.games.campaign.scenario import Absence


def money(amount: float) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,.0f}"


def in_days(days: float) -> str:
    days = round(days, 1)
    return "1 day" if days == 1 else f"{days:g} days"


def absence_text(absence: Absence) -> str:
    if absence.last_day is None:
        return f"{absence.reason}, and gone from day {absence.first_day}"
    if absence.last_day == absence.first_day:
        return f"{absence.reason} on day {absence.first_day}"
    return f"{absence.reason} on days {absence.first_day} to {absence.last_day}"
