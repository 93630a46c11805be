"""Writes many replies at once, a few tokens at a time."""

from collections.abc import Sequence
from math import inf, log
from random import Random
from typing import Any

import numpy as np

from sprintboard.agents.local import LocalModel, draft_tokens
from sprintboard.training.batching.network import CachingReader, share_prefixes
from sprintboard.training.tokens import Exchange

# Longer guesses save few passes, and most of their tokens are computed for nothing.
GUESSED_TOKENS = 8


class GroupModel(LocalModel):
    """A model whose replies share their passes, and the cache of every prefix that they have in common.

    Tokens less than `min_p` times as likely as the likeliest are never sampled.
    """

    def __init__(
        self,
        network: Any,
        tokenizer: Any,
        *,
        max_tokens: int = 512,
        temperature: float = 0,
        min_p: float = 0,
        rng: Random | None = None,
    ) -> None:
        super().__init__(network, tokenizer, max_tokens=max_tokens, temperature=temperature)
        self._reader = CachingReader(network) if share_prefixes(network) else None
        self._lowest_log_odds = log(min_p) if min_p else -inf
        self._rng = rng or Random(0)

    def is_finished(self, exchange: Exchange) -> bool:
        return len(exchange.reply) >= self.max_tokens or self._has_stopped(exchange.reply)

    def advance(self, exchanges: Sequence[Exchange]) -> None:
        """Adds at least one token to each reply."""
        if self._reader is None:
            for exchange in exchanges:
                exchange.reply = super().sample(exchange.prompt)
            return
        written = [exchange.tokens for exchange in exchanges]
        guesses = [self._guess(exchange) for exchange in exchanges]
        logits = self._reader.logits(
            [tokens + guess for tokens, guess in zip(written, guesses, strict=True)],
            [len(tokens) - 1 for tokens in written],
        )
        values = logits.values.cpu()
        for exchange, guess, rows in zip(exchanges, guesses, logits.rows, strict=True):
            # Each token is still the model's own choice. A right guess only means that the next is ready.
            for row, guessed in zip(rows, [*guess, None], strict=True):
                candidates, odds = self._candidates(values[row])
                if len(candidates) == 1:
                    exchange.forced.add(len(exchange.reply))
                exchange.reply.append(self._draw(candidates, odds))
                if exchange.reply[-1] != guessed or self.is_finished(exchange):
                    break

    def sample(self, prompt: Sequence[int]) -> list[int]:
        self.check_room(prompt)
        exchange = Exchange(list(prompt))
        while not self.is_finished(exchange):
            self.advance([exchange])
        return exchange.reply

    def _guess(self, exchange: Exchange) -> list[int]:
        room = self.max_tokens - len(exchange.reply) - 1
        return draft_tokens(exchange.tokens, min(GUESSED_TOKENS, room)) if exchange.reply else []

    def _choose(self, logits: Any) -> int:
        return self._draw(*self._candidates(logits))

    def _candidates(self, logits: Any) -> tuple[Any, Any]:
        """The tokens that may be sampled, and their odds."""
        values = logits.cpu().numpy()
        if not self.temperature:
            return [values.argmax()], np.ones(1)
        best = values.max()
        candidates = np.flatnonzero(values >= best + self.temperature * self._lowest_log_odds)
        return candidates, np.exp((values[candidates] - best) / self.temperature)

    def _draw(self, candidates: Any, odds: Any) -> int:
        running = odds.cumsum(dtype=float)
        return int(candidates[running.searchsorted(self._rng.random() * running[-1])])
