from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from sprintboard.web.error_responses import failure_response, wants_page
from sprintboard.web.errors import Failure, SignInNeeded, failure_of
from sprintboard.web.origins import is_foreign
from sprintboard.web.returning import sign_in_url


class GuardMiddleware:
    """Keeps other sites' pages from posting here, and turns expected errors into answers.

    Guests send no cookie and no token, so CSRF protection alone would not cover them.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_write = request.method not in ("GET", "HEAD")
        if is_write and is_foreign(request.headers.get("Origin"), request.get_host()):
            return failure_response(
                request, Failure(403, "forbidden", "A page on another origin may not post here.")
            )
        if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return failure_response(request, Failure(400, "invalid", "The address holds a NUL character."))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, SignInNeeded) and wants_page(request):
            return HttpResponseRedirect(sign_in_url(request))
        failure = failure_of(error)
        if failure is None:
            return None
        # It is offered whether or not the thing exists, so it gives nothing away.
        may_be_theirs = failure.status in (401, 404) and not request.user.is_authenticated
        return failure_response(request, failure, sign_in_url(request) if may_be_theirs else "")
