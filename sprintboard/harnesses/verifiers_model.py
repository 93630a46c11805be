"""SprintBoard's own client, for the proxy through which verifiers sends every request."""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sprintboard.agents.completion import Cancelled, Completion, Message
from sprintboard.agents.endpoint import Endpoint
from sprintboard.agents.providers.exchange import Exchange
from sprintboard.agents.providers.transport import Transport

_WRAPPED = re.compile(r"upstream \d{3}: (?P<body>.*)", re.DOTALL)


class _ProxyTransport(Transport):
    def complete(self, request: dict[str, Any]) -> Exchange:
        """The proxy puts a provider's error inside its own message. Sorting needs the provider's codes."""
        exchange = super().complete(request)
        wrapped = _WRAPPED.fullmatch(str(exchange.error.get("message")))
        return replace(exchange, response=wrapped["body"]) if wrapped else exchange


@dataclass
class ProxyEndpoint(Endpoint):
    preamble: str | None = None
    """A system prompt of the user's own, which goes before the rules."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.wait = lambda seconds, reason: _wait(seconds, self.cancel)

    def __call__(self, messages: Sequence[Message]) -> Completion:
        rules, *turns = messages
        if self.preamble:
            rules = Message(role="system", content=f"{self.preamble}\n\n{rules['content']}")
        return super().__call__([rules, *turns])

    @property
    def _transport(self) -> Transport:
        return _ProxyTransport(self.base_url, self.key, self.cancel, self.timeout)


def _wait(seconds: float, cancel: threading.Event) -> None:
    if cancel.wait(seconds):
        raise Cancelled
