"""Models that pay for each request before they send it: retries, probes and filler too."""

import json
import random
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from django.db import connection

from evaluation.budgets.access import OverBudget, RequestSize
from evaluation.budgets.payers import LONGEST_CAP, OPEN_REPLY_TOKENS, Payer, Reservation
from evaluation.worker import baton
from sprintboard.agents.completion import Cancelled, Completion, ContextOverflow, Message
from sprintboard.agents.endpoint import Endpoint
from sprintboard.agents.local import LocalModel
from sprintboard.agents.providers.exchange import LIMIT_FIELDS, Exchange, as_count
from sprintboard.agents.providers.retries import Wait
from sprintboard.agents.providers.sorting import sort_response
from sprintboard.web.jobs import shutting_down

# For what a server adds to a prompt: its chat template, and its instructions on tools.
TEMPLATE_TOKENS = 1_000
# A gateway gave up, and the model behind it may have gone on.
GATEWAY_TIMEOUTS = (504, 524)
# Most holds end within seconds. A longer wait is shown on the run's page.
QUIET_WAITS = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2)
SHOWN_WAIT_SECONDS = 5
ALL_HELD = "Requests under way hold the rest of the budget"


@dataclass
class MeteredEndpoint(Endpoint):
    payer: Payer = field(kw_only=True)

    def _send(self, messages: Sequence[Message], settings: dict[str, Any]) -> Completion:
        request = {"model": self.model, "messages": list(messages), **settings}
        limit = max(as_count(request.get(name)) or 0 for name in LIMIT_FIELDS) or None
        wait = self.wait if self.attempts > 1 else None
        reservation = _reserve(self.payer, request, limit, wait, self.cancel)
        if reservation.is_capped:
            request[self._limit_field] = reservation.reply_tokens
        exchange = self._exchange(request, reservation, has_limit=limit is not None)
        if not reservation.is_capped:
            return sort_response(exchange, lambda: self.context_size)
        return self._sort_capped(exchange, reservation)

    def _exchange(self, request: dict[str, Any], reservation: Reservation, *, has_limit: bool) -> Exchange:
        pending = self._transport.start(request)
        try:
            exchange = self._transport.wait_for(pending)
        except BaseException:
            if has_limit or reservation.is_capped:
                pending.cancel()
                self._charge(reservation, *reservation.most, shown=0)
            else:
                # A provider may bill the whole of a reply that nobody awaits, and only the reply says how
                # long that is. To assume the longest would use up a budget in a few cancels.
                threading.Thread(
                    target=self._charge_when_answered, args=(pending, reservation), name="charge", daemon=True
                ).start()
            raise
        counted = (exchange.prompt_tokens or 0) + (exchange.completion_tokens or 0)
        with baton.taken_back():
            self._charge(
                reservation, *_tokens_used(exchange, reservation, has_limit=has_limit), shown=counted
            )
            self.record(exchange)
        return exchange

    def _charge_when_answered(self, pending: Future[Exchange], reservation: Reservation) -> None:
        used = reservation.most
        if not pending.exception():
            used = _tokens_used(pending.result(), reservation, has_limit=False)
        with closing(connection):
            self._charge(reservation, *used, shown=0)

    def _charge(self, reservation: Reservation, prompt_tokens: int, reply_tokens: int, *, shown: int) -> None:
        """`shown` of these tokens are in the run's own figures."""
        reservation.settle(prompt_tokens, reply_tokens, unshown=max(0, prompt_tokens + reply_tokens - shown))

    def _sort_capped(self, exchange: Exchange, reservation: Reservation) -> Completion:
        """A limit that only the budget set must not cost the model a move, or its earlier turns."""
        try:
            completion = sort_response(exchange)
            if not completion.cut_off:
                return completion
        except ContextOverflow:
            pass
        # To try again is worth it only with room for a longer reply.
        longer = LONGEST_CAP if reservation.reply_tokens < LONGEST_CAP else OPEN_REPLY_TOKENS
        raise OverBudget(
            f"What is left of the budget for '{self.payer.config.name}' allows a reply of only "
            f"{exchange.reply_limit:,} tokens, and the model gave none within that. Ask staff to raise it.",
            RequestSize(self.payer.agent_id, reservation.prompt_tokens, longer),
        )


@dataclass(frozen=True, slots=True)
class MeteredLocalModel:
    model: LocalModel
    payer: Payer
    wait: Wait | None
    cancel: threading.Event

    def __call__(self, messages: Sequence[Message]) -> Completion:
        reservation = _reserve(self.payer, list(messages), self.model.max_tokens, self.wait, self.cancel)
        used = 0, 0
        try:
            completion = self.model(messages)
            used = completion.prompt_tokens or 0, completion.completion_tokens or 0
        finally:
            reservation.settle(*used)
        return completion


def _reserve(
    payer: Payer, request: object, reply_limit: int | None, wait: Wait | None, cancel: threading.Event
) -> Reservation:
    """Waits for other requests to end, if there is a way to `wait`."""
    prompt_tokens = _most_tokens_in(json.dumps(request, ensure_ascii=False)) + TEMPLATE_TOKENS
    quiet_waits = iter(QUIET_WAITS)
    while not (cancel.is_set() or shutting_down.is_set()):
        with baton.taken_back():
            if reservation := payer.reserve(prompt_tokens, reply_limit):
                return reservation
        if wait is None:
            raise OverBudget(f"{ALL_HELD}. Try again when they have ended.")
        if seconds := next(quiet_waits, None):
            cancel.wait(seconds * random.uniform(0.5, 1))
        else:
            wait(SHOWN_WAIT_SECONDS, ALL_HELD)
    raise Cancelled


def _most_tokens_in(text: str) -> int:
    """No token is shorter than a byte."""
    return len(text.encode(errors="surrogatepass"))


def _tokens_used(exchange: Exchange, reservation: Reservation, *, has_limit: bool) -> tuple[int, int]:
    """In the prompt and in the reply: as the provider counts them, or else the most that they can be."""
    prompt, reply = exchange.prompt_tokens, exchange.completion_tokens
    is_lost = exchange.status in (None, *GATEWAY_TIMEOUTS) and exchange.was_sent
    if not (is_lost or exchange.is_success):
        return prompt or 0, reply or 0
    longest = reservation.reply_tokens
    if not (is_lost or has_limit):
        longest = min(longest, _most_tokens_in(exchange.response))
    return prompt or reservation.prompt_tokens, longest if reply is None else reply
