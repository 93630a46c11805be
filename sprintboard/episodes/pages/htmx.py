from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails


class HtmxHttpRequest(HttpRequest):
    """For type checking: a request that has passed through django-htmx's middleware."""

    htmx: HtmxDetails


def as_move_answer(response: HttpResponse, *, is_refused: bool) -> HttpResponse:
    """A refused move is answered with the board too. The header tells drafts.js to keep what was written."""
    if is_refused:
        response["Move-Refused"] = "true"
    return response
