"""Answers a failed request: as JSON for programs, and as a page for people."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from sprintboard.web.errors import Failure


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
    return failure_response(request, Failure(400, "invalid", message))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure_response(request, Failure(404, "not_found", "There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    return failure_response(
        request, Failure(500, "server_error", "The server failed. The fault is in its log.")
    )
