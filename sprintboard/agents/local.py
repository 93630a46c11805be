"""A model or a trained adapter that runs in this process. It needs the `train` extra."""

import threading
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

from sprintboard.agents.completion import Completion, ContextOverflow, Message, ModelMisconfigured
from sprintboard.errors import shorten


def require_extra() -> None:
    if missing := [name for name in ("torch", "transformers", "peft", "trl") if find_spec(name) is None]:
        raise ModelMisconfigured(
            f"This needs the train extra ({', '.join(missing)} not found). "
            "Install it with: pip install 'sprintboard[train]'"
        )


def load_tokenizer(name: str) -> Any:
    require_extra()
    from transformers import AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise ModelMisconfigured(f"Cannot load the model '{name}': {shorten(error, 300)}") from error
    if not tokenizer.chat_template:
        raise ModelMisconfigured(f"The model '{name}' has no chat template. Choose an instruction-tuned one.")
    return tokenizer


def load_network(name: str, *, trainable: bool = False) -> Any:
    """A model from the hub or a folder. A folder that holds an adapter gives it on top of its base."""
    require_extra()
    import torch
    from accelerate import PartialState
    from peft import AutoPeftModelForCausalLM
    from transformers import AutoModelForCausalLM

    # On most CPUs, bfloat16 is many times slower than float32.
    dtype = (
        torch.bfloat16 if torch.cuda.is_available() and torch.cuda.is_bf16_supported(False) else torch.float32
    )
    try:
        if (Path(name) / "adapter_config.json").exists():
            network = AutoPeftModelForCausalLM.from_pretrained(name, dtype=dtype, is_trainable=trainable)
        else:
            network = AutoModelForCausalLM.from_pretrained(name, dtype=dtype)
    except Exception as error:  # Each file format has errors of its own.
        raise ModelMisconfigured(f"Cannot load the model '{name}': {shorten(error, 300)}") from error
    return network.to(PartialState().device) if torch.cuda.is_available() else network


def likely_quotation(tokens: list[int], length: int = 12) -> list[int]:
    """What followed when the last few tokens were last said. A dozen are read in the time of three."""
    for size in (8, 4, 2):
        tail = tokens[-size:]
        for end in range(len(tokens) - 1, size - 1, -1):
            if tokens[end - 1] == tail[-1] and tokens[end - size : end] == tail:
                return tokens[end : end + length]
    return []


class LocalModel:
    """Decodes greedily unless given a temperature. Each turn reuses the attention cache of the last."""

    def __init__(
        self, network: Any, tokenizer: Any, *, max_tokens: int = 512, temperature: float = 0
    ) -> None:
        self.network, self.tokenizer = network, tokenizer
        self.max_tokens, self.temperature = max_tokens, temperature
        self.context: int = network.config.max_position_embeddings
        stops = network.generation_config.eos_token_id
        self.stops = {tokenizer.eos_token_id, *(stops if isinstance(stops, list) else [stops])}
        self._cache: Any = None
        self._cached: list[int] = []
        self._lock = threading.Lock()

    @classmethod
    def load(cls, name: str, *, max_tokens: int = 512, temperature: float = 0) -> Self:
        tokenizer, network = load_tokenizer(name), load_network(name)
        merged = network.merge_and_unload() if hasattr(network, "merge_and_unload") else network
        return cls(merged.eval(), tokenizer, max_tokens=max_tokens, temperature=temperature)

    def __call__(self, messages: Sequence[Message]) -> Completion:
        with self._lock:
            prompt = self.tokenizer.apply_chat_template(
                messages, add_generation_prompt=True, return_dict=False
            )
            return self.completion(prompt, self.sample(prompt))

    def completion(self, prompt: Sequence[int], reply: Sequence[int]) -> Completion:
        return Completion(
            self.tokenizer.decode(reply, skip_special_tokens=True),
            cut_off=reply[-1] not in self.stops,
            prompt_tokens=len(prompt),
            completion_tokens=len(reply),
        )

    def sample(self, prompt: Sequence[int]) -> list[int]:
        import torch

        if len(prompt) + self.max_tokens > self.context:
            raise ContextOverflow(f"{len(prompt)} tokens and a reply do not fit a context of {self.context}.")
        reply: list[int] = []
        while len(reply) < self.max_tokens and not (reply and reply[-1] in self.stops):
            said = [*prompt, *reply]
            guess = likely_quotation(said)[: self.max_tokens - len(reply) - 1] if reply else []
            unread = self._rewind(said) + guess
            with torch.no_grad():
                tokens = torch.tensor([unread], device=self.network.device)
                output = self.network(
                    tokens, cache=self._cache, use_cache=True, logits_to_keep=len(guess) + 1
                )
            self._cache, self._cached = output.cache, self._cached + unread
            # Each token is still the model's own choice. A right guess only means that the next is ready.
            for logits, guessed in zip(output.logits[0].float(), [*guess, None], strict=True):
                if self.temperature:
                    reply.append(int(torch.multinomial(torch.softmax(logits / self.temperature, -1), 1)))
                else:
                    reply.append(int(logits.argmax()))
                if reply[-1] != guessed or reply[-1] in self.stops:
                    break
        return reply

    def _rewind(self, prompt: Sequence[int]) -> list[int]:
        """Cut the cache back to what it shares with the prompt, and give the tokens still to be read."""
        pairs = list(zip(self._cached, prompt[:-1], strict=False))
        shared = next((index for index, (old, new) in enumerate(pairs) if old != new), len(pairs))
        if not shared:
            self._cache = None
        elif shared < len(self._cached):
            self._cache.crop(shared - len(self._cached))
        self._cached = self._cached[:shared]
        return list(prompt[shared:])
