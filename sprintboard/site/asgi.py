"""The ASGI app: OpenEnv sockets on the event loop, and Django on a pool of threads.

Django runs as WSGI because its ASGI handler opens a database connection for every request.
"""

import os
import sys
from tempfile import SpooledTemporaryFile
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import parse_cookie
from pydantic_core import to_json

from sprintboard.backlogs.items import MAX_BYTES as MAX_UPLOAD
from sprintboard.parsing import MAX_BYTES
from sprintboard.web.errors import Failure, failure_of
from sprintboard.web.lanes import THREADS_FOR_ONE_CALLER, UNPACED, lane_of
from sprintboard.web.pacing import pacer
from sprintboard.web.right_of_way import go_first_from_now_on
from sprintboard.web.waiting import MAX_WAITING_REQUESTS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sprintboard.site.settings")

# Some are left even when one caller fills every lane while others wait for a worker.
THREADS = MAX_WAITING_REQUESTS + sum(THREADS_FOR_ONE_CALLER.values()) + 2
# A step takes Python's lock about ten times. Beside a busy thread it waits this long for each, not 5 ms.
SWITCH_SECONDS = 0.0001
UPLOAD_PATHS = ("/imports/", "/api/v1/imports/")
PROBE_PATHS = ("/health", "/ready", "/metrics")
# Room for the multipart form around an uploaded file.
FORM_BYTES = 64 * 1024
_wsgi = get_wsgi_application()

sys.setswitchinterval(SWITCH_SECONDS)
go_first_from_now_on()

from sprintboard.accounts.thread_shares import ThreadShares, caller_key  # noqa: E402
from sprintboard.episodes.protocols.openenv.socket import Receive, Scope, Send, serve_socket  # noqa: E402


def _charged_wsgi(environ: Any, start_response: Any) -> Any:
    scope = environ["asgi.scope"]
    with pacer.charging(scope["caller"], int(environ["CONTENT_LENGTH"]), scope["lane"]):
        return _wsgi(environ, start_response)


_django: Any = WSGIMiddleware(_charged_wsgi, workers=THREADS)
_shares = {lane: ThreadShares(each) for lane, each in THREADS_FOR_ONE_CALLER.items()}


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await serve_socket(scope, receive, send)
    elif scope["type"] == "http":
        await _serve_http(scope, receive, send)


async def _serve_http(scope: Scope, receive: Receive, send: Send) -> None:
    """Reads the body first, so that a slow or oversized upload never holds one of the threads."""
    is_upload = scope["path"] in UPLOAD_PATHS
    limit = MAX_UPLOAD if is_upload else MAX_BYTES
    allowed = limit + FORM_BYTES if is_upload else limit
    with SpooledTemporaryFile(MAX_BYTES) as body:
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            try:
                body.write(message.get("body", b""))
            except OSError as error:
                if (failure := failure_of(error)) is None:
                    raise
                return await _refuse(send, failure)
            size = body.tell()
            if size > allowed:
                too_large = f"The request body is larger than the limit of {limit >> 20} MB."
                return await _refuse(send, Failure(413, "too_large", too_large))
            if not message.get("more_body"):
                break
        body.seek(0)

        async def next_part() -> dict[str, Any]:
            return {"type": "http.request", "body": body.read(MAX_BYTES), "more_body": body.tell() < size}

        # WSGI needs a length, which a chunked request does not state.
        framing = (b"content-length", b"transfer-encoding")
        headers = [(name, value) for name, value in scope["headers"] if name not in framing]
        headers.append((b"content-length", b"%d" % size))
        is_probe = scope["path"] in PROBE_PATHS
        caller = scope["path"] if is_probe else await _caller_of(scope)
        lane = lane_of(scope["method"], scope["path"])
        async with _shares[lane].of(caller):
            if not is_probe and lane not in UNPACED:
                await pacer.rest(caller, lane)
            await _django({**scope, "headers": headers, "caller": caller, "lane": lane}, next_part, send)


async def _caller_of(scope: Scope) -> str:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    return await caller_key(
        authorization=headers.get(b"authorization", ""),
        session_key=parse_cookie(headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME, ""),
        address=(scope.get("client") or [""])[0],
    )


async def _refuse(send: Send, failure: Failure) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": failure.status, "headers": headers})
    await send({"type": "http.response.body", "body": to_json(failure.body())})
