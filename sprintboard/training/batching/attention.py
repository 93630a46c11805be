"""Attention over a layout's row, as a function that any recent `transformers` model can be told to use."""

from typing import Any

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from sprintboard.training.batching.layout import Layout

NAME = "sprintboard_shared_prefixes"


class UnusualAttention(Exception):
    """The model's attention does more than look at every earlier token."""


class SlotStore:
    """Each layer's keys and values. They are written in place, so a step never copies the cache."""

    def __init__(self, dtype: Any) -> None:
        self._dtype = dtype
        self._tensors: dict[tuple[int, str], Any] = {}

    def write(self, name: tuple[int, str], states: Any, slots: Any, slot_count: int) -> Any:
        """All that is stored under `name`, once `states` are in their slots."""
        states = states.to(self._dtype)
        stored = self._tensors.get(name, states[:0])
        if len(stored) < slot_count:
            spare = states.new_zeros(slot_count * 3 // 2 - len(stored), *states.shape[1:])
            stored = self._tensors[name] = torch.cat([stored, spare])
        return stored.index_copy_(0, slots, states)


class Row:
    """What every layer needs to know of a layout. With no store nothing is cached, and gradients flow."""

    def __init__(self, layout: Layout, store: SlotStore | None, device: Any) -> None:
        self._store = store
        self._slots = torch.as_tensor(layout.slots, device=device)
        self._slot_count = layout.slot_count
        self._blocks = [
            (
                block.slots
                if isinstance(block.slots, slice)
                else torch.as_tensor(block.slots, device=device),
                torch.as_tensor(block.visible, device=device),
            )
            for block in layout.blocks()
        ]
        self._masks: dict[tuple[int, int], Any] = {}

    def attend(self, layer: int, query: Any, key: Any, value: Any, scaling: float | None) -> Any:
        # With slots as the first axis, a block's keys are gathered in whole rows.
        key, value = key[0].transpose(0, 1), value[0].transpose(0, 1)
        if self._store:
            key = self._store.write((layer, "key"), key, self._slots, self._slot_count)
            value = self._store.write((layer, "value"), value, self._slots, self._slot_count)
        outputs = []
        queries = query.to(key.dtype).split([len(visible) for _, visible in self._blocks], dim=2)
        for index, (block_query, (slots, _)) in enumerate(zip(queries, self._blocks, strict=True)):
            # Heads that share their keys are stacked as further queries, so that keys are never repeated.
            stacked = block_query.reshape(1, key.shape[1], -1, query.shape[3])
            mask = self._mask(index, query.shape[1] // key.shape[1], key.dtype)
            output = scaled_dot_product_attention(
                stacked, _at(key, slots), _at(value, slots), attn_mask=mask, scale=scaling
            )
            outputs.append(output.reshape(*block_query.shape[:3], -1))
        return torch.cat(outputs, dim=2).transpose(1, 2).to(query.dtype)

    def _mask(self, index: int, repeats: int, dtype: Any) -> Any:
        """Made once, since every layer would otherwise convert it to numbers again."""
        if (index, repeats) not in self._masks:
            _, visible = self._blocks[index]
            self._masks[index, repeats] = torch.where(visible, 0, -torch.inf).to(dtype).repeat(repeats, 1)
        return self._masks[index, repeats]


def _at(states: Any, slots: Any) -> Any:
    """The states in these slots, in the shape that attention takes."""
    chosen = states[slots] if isinstance(slots, slice) else states.index_select(0, slots)
    return chosen.transpose(0, 1)[None]


def _attention(
    module: Any, query: Any, key: Any, value: Any, attention_mask: Any, **options: Any
) -> tuple[Any, None]:
    if "row" not in options or any(
        options.get(name) is not None for name in ("sliding_window", "softcap", "s_aux")
    ):
        raise UnusualAttention
    return options["row"].attend(module.layer_idx, query, key, value, options.get("scaling")), None


AttentionInterface.register(NAME, _attention)
