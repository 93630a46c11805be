"""A network's logits for many sequences: together where its attention allows that, or else one by one."""

import logging
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch

from sprintboard.training.batching import attention
from sprintboard.training.batching.attention import Row, SlotStore, UnusualAttention
from sprintboard.training.batching.layout import Integers, Layout, Placed, lay_out
from sprintboard.training.packing import precision_of

logger = logging.getLogger(__name__)

Sequences = Sequence[Sequence[int]]


class Logits(NamedTuple):
    values: Any
    """One row for each distinct wanted token."""
    rows: list[Integers]
    """For each sequence, the rows of its wanted tokens."""


class CachingReader:
    """Keeps the keys and values of the last call's sequences, so it lasts only until the weights change."""

    def __init__(self, network: Any) -> None:
        self._network = network
        self._store = SlotStore(precision_of(network))
        self._cached: list[Placed] = []

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def logits(self, sequences: Sequences, wanted_from: Sequence[int]) -> Logits:
        # A pass that fails halfway has overwritten slots, so until it ends nothing counts as cached.
        layout, self._cached = lay_out(sequences, wanted_from, self._cached), []
        logits = _forward(self._network, layout, wanted_from, self._store)
        self._cached = layout.sequences
        return logits


def logits_together(network: Any, sequences: Sequences, wanted_from: Sequence[int]) -> Logits:
    return _forward(network, lay_out(sequences, wanted_from, []), wanted_from, None)


def logits_one_by_one(network: Any, sequences: Sequences, wanted_from: Sequence[int]) -> Logits:
    parts = []
    for sequence, first in zip(sequences, wanted_from, strict=True):
        tokens, wanted = torch.tensor([sequence], device=network.device), len(sequence) - first
        parts.append(network(input_ids=tokens, logits_to_keep=wanted, use_cache=False).logits[0, -wanted:])
    ends = np.cumsum([len(part) for part in parts])
    return Logits(torch.cat(parts).float(), np.split(np.arange(ends[-1]), ends[:-1]))


def share_prefixes(network: Any) -> bool:
    """Switches the network to shared prefixes if it can work that way, and says whether it did."""
    if shares_prefixes(network):
        return True
    usual = network.config._attn_implementation
    network.set_attn_implementation(attention.NAME)
    if shares_prefixes(network) and _keeps_sequences_apart(network):
        return True
    network.set_attn_implementation(usual)
    _warn_once()
    return False


@cache
def _warn_once() -> None:
    logger.warning(
        "This model has layers other than full attention, so it runs each sequence alone, which is slow."
    )


def shares_prefixes(network: Any) -> bool:
    return bool(network.config._attn_implementation == attention.NAME)


def _keeps_sequences_apart(network: Any) -> bool:
    """A recurrent or convolutional layer would carry one sequence into the next in the row."""
    try:
        with torch.no_grad():
            first, second = (logits_together(network, [[n, n], [7, 8]], [1, 0]).values[1:] for n in (5, 6))
    except UnusualAttention:
        return False
    return bool(torch.allclose(first, second, atol=1e-5))


def _forward(network: Any, layout: Layout, wanted_from: Sequence[int], store: SlotStore | None) -> Logits:
    rows = layout.rows(wanted_from)
    wanted = np.unique(np.concatenate(rows))
    device = network.device
    output = network(
        input_ids=torch.as_tensor(layout.tokens, device=device)[None],
        position_ids=torch.as_tensor(layout.positions, device=device)[None],
        logits_to_keep=torch.as_tensor(wanted, device=device),
        use_cache=False,
        row=Row(layout, store, device),
    )
    return Logits(output.logits[0].float(), [np.searchsorted(wanted, own) for own in rows])
