"""GRPO's rollouts per CPU-minute. It needs the train extra, and an adapter that `sprintboard train` made."""

import runpy
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import process_time
from typing import Any

from sprintboard.agents.loading import load_network, load_tokenizer
from sprintboard.site.benchmarks.checkouts import Checkout
from sprintboard.training.rollouts import Rollout, roll_out
from sprintboard.training.settings import choose_settings
from sprintboard.training.tokens import Exchange

GROUP = 8
REPLY_TOKENS = 700
TEMPERATURE = 0.8


def measure(adapter: Path, other: Checkout | None) -> Iterator[tuple[str, float]]:
    """A group on each of the CPU preset's tasks, on one thread. Two checkouts take turns."""
    tokenizer = load_tokenizer(str(adapter))
    import torch

    from sprintboard.training.sampling import GroupModel

    torch.set_num_threads(1)
    torch.manual_seed(0)
    arguments: dict[str, Any] = {"max_tokens": REPLY_TOKENS, "temperature": TEMPERATURE}
    settings = choose_settings("cpu", {})
    network = load_network(str(adapter))
    ours = _Tally()
    theirs = _Tally()
    other_network = load_network(str(adapter)) if other else None
    for task in settings.tasks:
        group = [settings.environment(task, "train", 0) for _ in range(GROUP)]
        # A new model has nothing cached, as after an update of the weights.
        ours.add(GroupModel(network, tokenizer, **arguments), [group])
        if other:
            model = _one_at_a_time(other)(other_network, tokenizer, **arguments)
            theirs.add(model, [[env] for env in group])
    yield from ours.figures("")
    if other:
        yield from theirs.figures(other.label)
        yield "this over other, rollouts per CPU-minute", round(ours.rate / theirs.rate, 2)


class _Tally:
    def __init__(self) -> None:
        self._rollouts: list[Rollout] = []
        self._seconds = 0.0

    def add(self, model: Any, batches: Sequence[Any]) -> None:
        started = process_time()
        self._rollouts += [rollout for batch in batches for rollout in roll_out(model, batch)]
        self._seconds += process_time() - started

    @property
    def rate(self) -> float:
        return 60 * len(self._rollouts) / self._seconds

    def figures(self, label: str) -> Iterator[tuple[str, float]]:
        written = sum(len(exchange.reply) for rollout in self._rollouts for exchange in rollout.exchanges)
        yield f"{label}rollouts per CPU-minute", round(self.rate, 1)
        yield f"{label}tokens written in a rollout", round(written / len(self._rollouts))


def _one_at_a_time(checkout: Checkout) -> Any:
    """That checkout's `LocalModel`, which wrote release 0.1.0's rollouts, made to play this one's game.

    On its own game the adapter would meet other prompts, and write something else.
    """
    local_model = runpy.run_path(str(checkout.root / "sprintboard/agents/local.py"))["LocalModel"]

    class OneAtATime(local_model):  # type: ignore[misc, valid-type]
        def check_room(self, prompt: Sequence[int]) -> None:
            """`sample` does that."""

        def advance(self, exchanges: Sequence[Exchange]) -> None:
            [exchange] = exchanges
            exchange.reply = self.sample(exchange.prompt)

        def is_finished(self, exchange: Exchange) -> bool:
            return True

    return OneAtATime
