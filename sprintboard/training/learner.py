"""The update that every phase shares, and its checkpoints."""

from collections.abc import Iterator, Sequence
from math import inf, log
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from accelerate.utils import broadcast, reduce

from sprintboard.agents.loading import load_network
from sprintboard.training.batching.layout import Integers, common_length
from sprintboard.training.batching.network import logits_one_by_one, logits_together, share_prefixes
from sprintboard.training.logs import write_json
from sprintboard.training.packing import pack_frozen_weights
from sprintboard.training.processes import ProcessGroup
from sprintboard.training.tokens import Exchange

# A backward pass keeps about 1.5 MB a token for a 135M model, so a step is cut into passes of this size.
PASS_TOKENS = 5_500
MAX_GRADIENT_NORM = 1.0
WARMUP = 0.03


class Lesson(NamedTuple):
    """A reply to make likelier in proportion to its weight, or less likely if that is negative."""

    exchange: Exchange
    weight: float


def rate_at(peak: float, progress: float) -> float:
    """Rises briefly, and then falls in a straight line to 0 at the end of the phase."""
    return peak * max(0.0, min(0.2 + progress / WARMUP, 1 - progress))


def _log_chances(logits: Any, rows: Integers, targets: list[int], min_p: float) -> Any:
    """Each target's chance among the tokens that sampling could have chosen in its row.

    A token that had no rival then has no gradient, so a failure does not undo what it copied well.
    """
    if min_p:
        is_skipped = logits < logits.amax(dim=-1, keepdim=True) + log(min_p)
        # Rounding differs between passes, and can put a sampled token just below the line.
        is_skipped[rows, targets] = False
        logits = logits.masked_fill(is_skipped, -inf)
    return logits.log_softmax(dim=-1)[rows, targets]


class Learner:
    """Trains a network's adapter in `folder`, going on from the checkpoint there if there is one."""

    def __init__(self, network: Any, folder: Path, processes: ProcessGroup) -> None:
        self.network = network.eval()
        self.log: list[dict[str, Any]] = []
        """An entry for each step taken."""
        self._folder = folder
        self._processes = processes
        self._shares_prefixes = share_prefixes(network)
        self._weights = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
        self._optimizer = torch.optim.AdamW(self._weights.values(), weight_decay=0, betas=(0.9, 0.99))
        if torch.cuda.is_available():
            network.activation_checkpointing_enable()
        folder.mkdir(exist_ok=True)
        if self._checkpoint.exists():
            saved = torch.load(self._checkpoint, map_location=network.device)
            network.load_state_dict(saved["weights"], strict=False)
            self._optimizer.load_state_dict(saved["optimizer"])
            self.log = saved["log"]
        broadcast([weight.data for weight in self._weights.values()])

    @classmethod
    def load(cls, adapter: Path, folder: Path, processes: ProcessGroup) -> Self:
        return cls(pack_frozen_weights(load_network(str(adapter), trainable=True)), folder, processes)

    @property
    def _checkpoint(self) -> Path:
        return self._folder / "checkpoint.pt"

    def learn(
        self, lessons: Sequence[Lesson], rate: float, temperature: float = 1.0, min_p: float = 0
    ) -> float:
        """One update from the sum of every process's lessons. Returns this process's loss.

        Replies that were sampled come with the `temperature` and `min_p` that they were sampled at.
        """
        self.network.train()
        loss = sum(self._backward(batch, temperature, min_p) for batch in self._passes(lessons))
        self.network.eval()
        for weight in self._weights.values():
            own = torch.zeros_like(weight) if weight.grad is None else weight.grad
            weight.grad = reduce(own, "sum")
        torch.nn.utils.clip_grad_norm_(self._weights.values(), MAX_GRADIENT_NORM, error_if_nonfinite=True)
        self._optimizer.param_groups[0]["lr"] = rate
        self._optimizer.step()
        self._optimizer.zero_grad()
        return loss

    def save_checkpoint(self) -> None:
        if self._processes.is_first:
            staged = self._checkpoint.with_suffix(".tmp")
            weights = {name: weight.data for name, weight in self._weights.items()}
            torch.save(
                {"weights": weights, "optimizer": self._optimizer.state_dict(), "log": self.log}, staged
            )
            staged.replace(self._checkpoint)

    def finish(self, tokenizer: Any) -> None:
        """Saves the adapter, and then the log, which marks the phase as done."""
        if self._processes.is_first:
            self.network.save_pretrained(self._folder / "adapter")
            tokenizer.save_pretrained(self._folder / "adapter")
            write_json(self._folder / "log.json", self.log)
        self._processes.wait()

    def _passes(self, lessons: Sequence[Lesson]) -> Iterator[list[Lesson]]:
        """In sorted order, each sequence shares the most with the one before it."""
        batch: list[Lesson] = []
        size, previous = 0, np.array([], dtype=np.int64)
        for lesson in sorted(lessons, key=lambda lesson: lesson.exchange.tokens):
            tokens = np.array(lesson.exchange.tokens)
            size += len(tokens) - (common_length(tokens, previous) if self._shares_prefixes else 0)
            if batch and size > PASS_TOKENS:
                yield batch
                batch, size = [], len(tokens)
            batch.append(lesson)
            previous = tokens
        if batch:
            yield batch

    def _backward(self, lessons: Sequence[Lesson], temperature: float, min_p: float) -> float:
        # With a chat's last turn first, its earlier turns add no tokens, and attention has fewer blocks.
        lessons = sorted(lessons, key=lambda lesson: -len(lesson.exchange.tokens))
        exchanges = [lesson.exchange for lesson in lessons]
        logits = (logits_together if self._shares_prefixes else logits_one_by_one)(
            self.network,
            [exchange.tokens[:-1] for exchange in exchanges],
            [len(exchange.prompt) - 1 for exchange in exchanges],
        )
        targets = [token for exchange in exchanges for token in exchange.reply]
        weights = [lesson.weight for lesson in lessons for _ in lesson.exchange.reply]
        log_chances = _log_chances(logits.values / temperature, np.concatenate(logits.rows), targets, min_p)
        loss = -(log_chances * log_chances.new_tensor(weights)).sum()
        loss.backward()
        return float(loss.detach())
