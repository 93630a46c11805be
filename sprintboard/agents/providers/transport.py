"""Sends HTTP requests to a provider, in such a way that a cancel closes the connection at once."""

import asyncio
import json
import os
import re
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

import httpx

from sprintboard.agents.completion import Cancelled
from sprintboard.agents.providers.exchange import Exchange

CHAT_ROUTE = "/chat/completions"
REPLY_SECONDS = 600.0
CONNECT_SECONDS = 10.0
CANCEL_POLL_SECONDS = 0.05
MAX_PORT = 65_535
# Local servers take a word such as "EMPTY" or "anything" for a key, and a good reply may hold that word.
PLACEHOLDER_KEY = re.compile(r".{0,7}|[a-z]{8,11}")
ACCOUNT_HEADERS = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}

_starting = threading.Lock()


def is_web_address(text: str) -> bool:
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        return False
    return url.scheme in ("http", "https") and bool(url.host) and (url.port or 0) <= MAX_PORT


@dataclass(frozen=True, slots=True)
class Transport:
    base_url: str
    key: str = field(repr=False)
    cancel: threading.Event
    timeout: float = REPLY_SECONDS

    def complete(self, request: dict[str, Any]) -> Exchange:
        return self._wait_or_close(self.start(request))

    def get(self, path: str, *, from_root: bool = False) -> dict[str, Any]:
        """The JSON object at a path under the address, or beside its `/v1`. Empty if there is none."""
        exchange = self._wait_or_close(self._start("GET", self._url(path, from_root=from_root), {}))
        return exchange.body if exchange.is_success else {}

    def start(self, request: dict[str, Any]) -> Future[Exchange]:
        """Sends a chat request. Cancelling the future closes the connection."""
        return self._start("POST", self._url(CHAT_ROUTE), request)

    def wait_for(self, pending: Future[Exchange]) -> Exchange:
        """On a cancel it raises `Cancelled`, and leaves the request under way."""
        while wait([pending], CANCEL_POLL_SECONDS).not_done:
            if self.cancel.is_set():
                raise Cancelled
        return pending.result()

    def _wait_or_close(self, pending: Future[Exchange]) -> Exchange:
        try:
            return self.wait_for(pending)
        finally:
            pending.cancel()

    def _url(self, path: str, *, from_root: bool = False) -> httpx.URL:
        base = httpx.URL(self.base_url)
        # Providers' manuals often show the whole route as the address.
        folder = base.path.rstrip("/").removesuffix(CHAT_ROUTE).removesuffix("/v1" if from_root else "")
        return base.copy_with(path=folder + path)

    def _start(self, method: str, url: httpx.URL, request: dict[str, Any]) -> Future[Exchange]:
        with _starting:
            loop, client = _loop_and_client(os.getpid())
        content = json.dumps(request) if request else None
        sending = partial(client.request, method, url, content=content, headers=self._headers())
        return asyncio.run_coroutine_threadsafe(self._exchange(request, sending), loop)

    async def _exchange(
        self, request: dict[str, Any], send: Callable[[], Awaitable[httpx.Response]]
    ) -> Exchange:
        try:
            # A gateway may trickle spaces to keep a connection open, so the limit is on the whole request.
            response = await asyncio.wait_for(send(), self.timeout)
        except TimeoutError:
            return Exchange(request, None, f"No reply within {self.timeout:g} s")
        except httpx.HTTPError as error:
            was_sent = not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)
            return Exchange(
                request, None, self._redact(str(error) or type(error).__name__), was_sent=was_sent
            )
        exchange = Exchange(request, response.status_code, response.text, response.headers)
        if PLACEHOLDER_KEY.fullmatch(self.key) and exchange.is_success and not exchange.error:
            return exchange
        return replace(exchange, response=self._redact(response.text))

    def _headers(self) -> dict[str, str]:
        headers = {"Authorization": f"Bearer {self.key or 'none'}", "Content-Type": "application/json"}
        for header, variable in ACCOUNT_HEADERS.items():
            if os.environ.get(variable):
                headers[header] = os.environ[variable]
        return headers

    def _redact(self, text: str) -> str:
        """Some endpoints quote the key that they refuse. Only a whole word is taken for a short key."""
        if not self.key:
            return text
        for spelling in (self.key, self.key.replace("/", r"\/")):
            pattern = re.escape(spelling)
            if PLACEHOLDER_KEY.fullmatch(self.key):
                pattern = rf"(?<!\w){pattern}(?!\w)"
            text = re.sub(pattern, "[key]", text)
        return text


@cache
def _loop_and_client(process_id: int) -> tuple[asyncio.AbstractEventLoop, httpx.AsyncClient]:
    """A blocking request cannot be interrupted, so requests run as tasks on a loop of their own.

    A client belongs to one loop, and a loop to one process, since its thread does not survive a fork.
    """
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="model-requests", daemon=True).start()
    timeout, limits = httpx.Timeout(None, connect=CONNECT_SECONDS), httpx.Limits(max_connections=None)
    return loop, httpx.AsyncClient(timeout=timeout, limits=limits, follow_redirects=True)
