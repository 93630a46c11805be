"""Makes a POST safe to send twice: a form with `{% form_key %}`, or a REST call with `Idempotency-Key`.

The first request inserts a row under its key, runs its view outside any transaction, and notes the answer.
A repeat fails to insert that row, waits for the answer, and is given it. A refusal frees the key.
"""

import hashlib
import logging
import time
import zlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import RequestDataTooBig
from django.db import Error as DatabaseError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh

from sprintboard.accounts.models import KeyedRequest
from sprintboard.accounts.tokens import user_from_header
from sprintboard.errors import SprintBoardError
from sprintboard.web.error_responses import failure_response
from sprintboard.web.errors import Conflict, failure_of
from sprintboard.web.keys import FORM_FIELD, HEADER, check_key, digest_of_form, honours_header

ResponseT = TypeVar("ResponseT", bound=HttpResponse)

KEPT_FOR = timedelta(days=1)
# A repeat waits for the first request until that is this old. By then its process has probably died.
LONGEST_REQUEST = timedelta(seconds=30)
POLL_SECONDS = 0.05
# One request in 256, by its digest, also deletes some expired rows: more than were added meanwhile.
SWEEPING_PREFIX, SWEPT_AT_ONCE = "00", 900

ALREADY_SENT = "That had already been sent and saved, so it was not done twice."
SECRET_NOT_KEPT = "Its secret is shown only once. If you missed it, take this one back and make another."

logger = logging.getLogger(__name__)


def took_effect(response: ResponseT, *, shows_secret: bool = False) -> ResponseT:
    """Marks an answer that is not to be stored, though its request must not be acted on again.

    A form that is answered with a page needs it, since that is otherwise taken for the form and its errors.
    """
    response.took_effect = True  # type: ignore[attr-defined]
    response.shows_secret = shows_secret  # type: ignore[attr-defined]
    return response


def expired_requests() -> QuerySet[KeyedRequest]:
    return KeyedRequest.objects.filter(created__lt=timezone.now() - KEPT_FOR)


class IdempotencyMiddleware:
    """It comes after the CSRF check, and needs the session, the user and the messages."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if claim := getattr(request, "idempotency_claim", None):
            try:
                _settle(claim, request, response)
            except DatabaseError:
                # The work is done, so its answer still goes out. The key stays taken.
                logger.exception("The answer to a request with an idempotency key could not be stored.")
        return response

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        if request.method != "POST":
            return None
        try:
            claim = _claim_for(request, view)
            if claim is None:
                return None
            if earlier := _insert_or_await(claim):
                return _repeat(earlier, request)
        except (SprintBoardError, DatabaseError) as error:
            if failure := failure_of(error):
                return failure_response(request, failure)
            raise
        request.idempotency_claim = claim  # type: ignore[attr-defined]
        return None


def _claim_for(request: HttpRequest, view: Any) -> KeyedRequest | None:
    if not getattr(view, "csrf_exempt", False):
        return _form_claim(request) if request.POST.get(FORM_FIELD) else None
    if request.headers.get(HEADER) and honours_header(request.path, getattr(view, "cls", None)):
        return _api_claim(request)
    return None


def _form_claim(request: HttpRequest) -> KeyedRequest:
    """Someone who goes back and changes a form means something new, so its contents are part of its key."""
    fingerprint = _digest(request.get_full_path(), _digest_of_fields(request))
    return KeyedRequest(digest=_digest("form", request.user.pk, fingerprint), fingerprint=fingerprint)


def _api_claim(request: HttpRequest) -> KeyedRequest | None:
    key = check_key(request.headers[HEADER])
    user = user_from_header(request.headers.get("Authorization", "")) or request.user
    try:
        is_upload = request.content_type == "multipart/form-data"
        body = _digest_of_fields(request) if is_upload else hashlib.sha256(request.body).hexdigest()
    except RequestDataTooBig:
        return None  # The view refuses it, in the API's own words.
    caller = user.pk or request.META.get("REMOTE_ADDR", "")
    return KeyedRequest(
        digest=_digest("api", caller, key), fingerprint=_digest(request.get_full_path(), body)
    )


def _digest_of_fields(request: HttpRequest) -> str:
    contents = hashlib.sha256()
    for upload in request.FILES.values():
        for chunk in upload.chunks():  # type: ignore[union-attr]
            contents.update(chunk)
        upload.seek(0)  # type: ignore[union-attr]
    return _digest(digest_of_form(request.POST), contents.hexdigest())


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _insert_or_await(claim: KeyedRequest) -> KeyedRequest | None:
    """The answered request that has this key, or None once the key is this request's."""
    if claim.digest.startswith(SWEEPING_PREFIX):
        KeyedRequest.objects.filter(pk__in=expired_requests().values("pk")[:SWEPT_AT_ONCE]).delete()
    while True:
        earlier = KeyedRequest.objects.filter(pk=claim.pk).first()
        if earlier is None:
            if _inserted(claim):
                return None
        elif earlier.created < timezone.now() - KEPT_FOR:
            expired_requests().filter(pk=claim.pk).delete()
        elif earlier.fingerprint != claim.fingerprint:
            raise Conflict("That idempotency key was already used for another request.")
        elif earlier.status is not None:
            return earlier
        elif earlier.created < timezone.now() - LONGEST_REQUEST:
            raise Conflict("This was sent before, and has had no answer yet. See whether it was done.")
        else:
            time.sleep(POLL_SECONDS)


def _inserted(claim: KeyedRequest) -> bool:
    try:
        with transaction.atomic():
            claim.save(force_insert=True)
    except IntegrityError:
        return False
    return True


def _settle(claim: KeyedRequest, request: HttpRequest, response: HttpResponse) -> None:
    row = KeyedRequest.objects.filter(pk=claim.pk)
    status = response.status_code
    if getattr(response, "took_effect", False):
        # 410: the answer is gone for good.
        row.update(status=410 if getattr(response, "shows_secret", False) else status)
    elif request.path.startswith("/api/") and status < 300:
        row.update(status=status, body=zlib.compress(response.content))
    elif isinstance(response, HttpResponseRedirect) and not _is_refusal(request, response):
        # A guest's first game is noted in a new session, whose cookie is lost if this answer is.
        new_session = {} if request.session.session_key else dict(request.session.items())
        row.update(status=status, location=response.url, new_session=new_session)
    else:
        row.delete()


def _is_refusal(request: HttpRequest, response: HttpResponseRedirect) -> bool:
    if response.url.startswith(reverse("login")):
        return True
    storage: Any = messages.get_messages(request)
    has_error = any(message.level == messages.ERROR for message in storage)
    storage.used = False  # They are still to be shown.
    return has_error


def _repeat(earlier: KeyedRequest, request: HttpRequest) -> HttpResponse:
    if earlier.body is not None:
        return HttpResponse(
            zlib.decompress(earlier.body),
            content_type="application/json",
            status=earlier.status,
            headers={"Idempotent-Replayed": "true"},
        )
    notice = f"{ALREADY_SENT} {SECRET_NOT_KEPT}" if earlier.status == 410 else ALREADY_SENT
    if request.path.startswith("/api/"):
        raise Conflict(notice)
    for name, value in earlier.new_session.items():
        request.session.setdefault(name, value)
    messages.info(request, notice)
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    return HttpResponseRedirect(earlier.location or request.get_full_path())
