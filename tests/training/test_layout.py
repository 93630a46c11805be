from random import Random

import numpy as np
import pytest

from sprintboard.training.batching.layout import BLOCK_TOKENS, LONG_RUN, lay_out


def grown(rng, sequences):
    """Some of the sequences, each cut short or not, and then lengthened."""
    lengths = (1, 2, 5, LONG_RUN, BLOCK_TOKENS + 9)
    return [
        sequence[: rng.choice([len(sequence), rng.randint(0, len(sequence))])] + rng.choices([1, 2], k=length)
        for sequence, length in zip(rng.choices(sequences, k=5), rng.choices(lengths, k=5), strict=True)
    ]


@pytest.mark.parametrize("seed", range(8))
def test_every_token_sees_its_own_prefix_and_nothing_else(seed):
    rng, sequences, cached = Random(seed), [[]], []
    prefix_in_slot = {}
    for _ in range(5):
        sequences = grown(rng, sequences)
        wanted_from = [max(0, len(sequence) - rng.randint(1, 8)) for sequence in sequences]
        layout = lay_out(sequences, wanted_from, cached)
        cached = layout.sequences
        prefixes = [
            bytes(run.placed.tokens[: end + 1].tolist())
            for run in layout.runs
            for end in range(run.start, run.start + run.length)
        ]
        assert [(len(prefix) - 1, prefix[-1]) for prefix in prefixes] == list(
            zip(layout.positions, layout.tokens, strict=True)
        )
        prefix_in_slot |= zip(layout.slots.tolist(), prefixes, strict=True)

        every_slot = np.arange(layout.slot_count)
        seen = [every_slot[block.slots][visible] for block in layout.blocks() for visible in block.visible]
        for prefix, slots in zip(prefixes, seen, strict=True):
            in_order = sorted((prefix_in_slot[slot] for slot in slots.tolist()), key=len)
            assert in_order == [prefix[: end + 1] for end in range(len(prefix))]
        for sequence, first, rows in zip(sequences, wanted_from, layout.rows(wanted_from), strict=True):
            assert [prefixes[row] for row in rows] == [
                bytes(sequence[: end + 1]) for end in range(first, len(sequence))
            ]


def test_a_shared_prefix_is_computed_once_and_then_kept():
    board = list(range(100))
    first = lay_out([[*board, 1], [*board, 2], [*board, 1]], [100] * 3, [])
    assert first.tokens.tolist() == [*board, 1, 2]
    second = lay_out([[*board, 1, 7], [*board, 2, 8]], [101] * 2, first.sequences)
    assert second.tokens.tolist() == [7, 8]


def test_the_slots_of_forgotten_tokens_are_used_again():
    cached = []
    for board in range(1, 20):
        layout = lay_out([[0] * 50 + [board] * 50], [99], cached)
        cached = layout.sequences
    assert (len(layout.tokens), layout.slot_count) == (50, 100)
