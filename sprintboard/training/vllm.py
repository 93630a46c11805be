"""Rollouts written by vLLM, which TRL keeps on the same GPU and up to date with the adapter."""

from collections.abc import Sequence
from typing import Any

from sprintboard.training.sampling import GroupModel
from sprintboard.training.settings import Settings
from sprintboard.training.tokens import Exchange

# Training needs the rest.
GPU_MEMORY_SHARE = 0.3


class VllmEngine:
    def __init__(self, network: Any, tokenizer: Any, settings: Settings, reply_tokens: int) -> None:
        from accelerate import Accelerator
        from trl.generation.vllm_generation import VLLMGeneration

        self._generation = VLLMGeneration(
            network,
            Accelerator(),
            tokenizer,
            mode="colocate",
            gpu_memory_utilization=GPU_MEMORY_SHARE,
            min_p=settings.min_p,
            max_completion_length=reply_tokens,
        )
        self._model = _VllmModel(network, tokenizer, reply_tokens, self._generation)

    def model(self, temperature: float) -> GroupModel:
        """A model with the adapter's present weights."""
        self._generation.sync_weights()
        self._generation.temperature = temperature
        return self._model


class _VllmModel(GroupModel):
    def __init__(self, network: Any, tokenizer: Any, max_tokens: int, generation: Any) -> None:
        super().__init__(network, tokenizer, max_tokens=max_tokens)
        self._generation = generation

    def advance(self, exchanges: Sequence[Exchange]) -> None:
        prompts = [exchange.prompt for exchange in exchanges]
        _, replies, *_ = self._generation.generate(prompts, images=None, num_generations=1)
        for exchange, reply in zip(exchanges, replies, strict=True):
            exchange.reply = list(reply)

    def is_finished(self, exchange: Exchange) -> bool:
        return bool(exchange.reply)
