"""Where a person goes back to, after signing in or after a form has failed."""

from urllib.parse import urlencode, urlsplit

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

# Nobody wants to come back to these once they are signed in.
_SIGNING_IN_PAGES = ("/sign-in/", "/sign-up/", "/account/password/reset/", "/account/provider/")


def page_in_view(request: HttpRequest) -> str:
    """The page that the person is on. For a form or a fragment, that is the page which sent the request."""
    if request.method == "GET" and "HX-Request" not in request.headers:
        return request.get_full_path()
    referrer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referrer, request.get_host()):
        return "/"
    address = urlsplit(referrer)._replace(scheme="", netloc="").geturl()
    return address if url_has_allowed_host_and_scheme(address, None) else "/"


def sign_in_url(request: HttpRequest) -> str:
    is_signing_in = request.path.startswith(_SIGNING_IN_PAGES)
    destination = request.GET.get("next", "/") if is_signing_in else page_in_view(request)
    query = "" if destination == "/" else f"?{urlencode({'next': destination}, safe='/')}"
    return reverse("login") + query
