"""Turns the board's forms into the lines that an agent would type."""

from collections.abc import Callable

from django.http import QueryDict

from planning.campaigns.pages.work import rank_command
from sprintboard.domain.command_line import quote
from sprintboard.errors import InvalidInput
from sprintboard.games.campaign.views import BoardView

_CHANCE_PREFIX = "chance-"
_MAX_PLACE_DIGITS = 4


def command_from(form: QueryDict, current_board: Callable[[], BoardView]) -> str:
    """The board is fetched only for a move to a place in the order, which depends on what is above it."""
    if "place" in form:
        key, _, place = form.get("place", "").partition(" ")
        if not (place.isdecimal() and len(place) <= _MAX_PLACE_DIGITS):
            raise InvalidInput("A place in the order is a whole number.", field="place")
        return rank_command(current_board(), key, int(place))
    if "note" in form:
        # On one line, or the rest of a note would be run as commands.
        return f"NOTE {quote(' '.join(form.get('note', '').split()))}"
    forecasts = [
        f"FORECAST {name.removeprefix(_CHANCE_PREFIX)} {form.get(name)}%"
        for name in form
        if name.startswith(_CHANCE_PREFIX)
    ]
    return "\n".join([*forecasts, *form.get("command", "").splitlines()])
