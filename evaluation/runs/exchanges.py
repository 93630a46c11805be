"""Stores every request that an episode sent to its model, and reads them back whole."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from django.db.models import F

from evaluation.models import ModelErrorCount
from sprintboard.agents.providers.exchange import Exchange
from sprintboard.episodes.models import Episode
from sprintboard.parsing import storable


@dataclass(frozen=True, slots=True)
class RecordedExchange:
    turn: int
    request: dict[str, Any]
    status: int | None
    response: str

    @property
    def indented_request(self) -> str:
        return storable(json.dumps(self.request, indent=2, ensure_ascii=False))


class ExchangeLog:
    """Numbers are unique, so a worker that has lost its job cannot write between another's rows."""

    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self._count = episode.exchanges.count()
        self._last_messages: list[Any] = []

    def add(self, exchange: Exchange, turn: int) -> None:
        messages = exchange.request["messages"]
        pairs = zip(messages, self._last_messages, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        self._episode.exchanges.create(
            number=self._count + 1,
            turn=turn,
            shared=shared,
            request=json.dumps(exchange.request | {"messages": messages[shared:]}),
            status=exchange.status,
            response=storable(exchange.response),
            prompt_tokens=exchange.prompt_tokens,
            completion_tokens=exchange.completion_tokens,
        )
        self._count += 1
        self._last_messages = messages
        if exchange.error or not exchange.is_success:
            _count_error(exchange)


def _count_error(exchange: Exchange) -> None:
    total, _ = ModelErrorCount.objects.get_or_create(
        status=exchange.error_status or exchange.status or "none"
    )
    ModelErrorCount.objects.filter(pk=total.pk).update(count=F("count") + 1)


def exchanges_of(episode: Episode) -> Iterator[RecordedExchange]:
    messages: list[Any] = []
    for row in episode.exchanges.all():
        request = json.loads(row.request)
        messages = messages[: row.shared] + request["messages"]
        yield RecordedExchange(row.turn, request | {"messages": messages}, row.status, row.response)
