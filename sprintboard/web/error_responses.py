"""Answers a failed request: as JSON for programs, and as a page for people."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from sprintboard.web.errors import Failure, failure_of
from sprintboard.web.storage import is_storage_full


def wants_page(request: HttpRequest) -> bool:
    return "text/html" in request.headers.get("Accept", "") and not request.path.startswith("/api/v1/")


def failure_response(request: HttpRequest, failure: Failure, sign_in_url: str = "") -> HttpResponse:
    """`sign_in_url` is for a guest whom signing in might help."""
    if wants_page(request):
        # Rendered without the request, so that it needs no database.
        page = render_to_string("failure.html", {"failure": failure, "sign_in_url": sign_in_url})
        return HttpResponse(page, status=failure.status, headers=failure.headers())
    response = JsonResponse(failure.body(), status=failure.status, headers=failure.headers())
    if sign_in_url and "HX-Request" in request.headers:
        response["Sign-In-At"] = sign_in_url
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The request is malformed, or its Host is not among SPRINTBOARD_ALLOWED_HOSTS."
    return failure_response(request, _storage_failure(exception) or Failure(400, "invalid", message))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure_response(request, Failure(404, "not_found", "There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    failure = Failure(500, "server_error", "The server failed. The fault is in its log.")
    return failure_response(request, _storage_failure(sys.exception()) or failure)


def _storage_failure(error: BaseException | None) -> Failure | None:
    """Middleware writes too: it saves sessions and spools uploads. Its errors come only to these handlers."""
    return failure_of(error) if error and is_storage_full(error) else None
