"""A model or a trained adapter that runs in this process. It needs the `train` extra."""

import threading
from collections.abc import Sequence
from typing import Any, Self

from sprintboard.agents.completion import Completion, ContextOverflow, Message
from sprintboard.agents.loading import load_network, load_tokenizer


def prompt_tokens(tokenizer: Any, messages: Sequence[Message]) -> list[int]:
    """What a model is shown for these messages, in play and in training alike."""
    # The tokenizer would warn of a prompt that is too long, though callers then drop turns until it fits.
    tokens = tokenizer.apply_chat_template(
        messages, add_generation_prompt=True, return_dict=False, tokenizer_kwargs={"verbose": False}
    )
    return list(tokens)


def draft_tokens(tokens: list[int], length: int = 12) -> list[int]:
    """Guesses what comes next from what followed the last few tokens before (prompt lookup decoding).

    Replies quote the board a lot, and checking a dozen guessed tokens takes the time of generating three.
    """
    for ngram_size in (16, 8, 4, 2):
        ngram = tokens[-ngram_size:]
        for end in range(len(tokens) - 1, ngram_size - 1, -1):
            if tokens[end - 1] == ngram[-1] and tokens[end - ngram_size : end] == ngram:
                # A short match is weak evidence, so little is staked on it.
                return tokens[end : end + min(length, ngram_size)]
    return []


class LocalModel:
    """Decodes greedily unless given a temperature. Each turn reuses the attention cache of the last."""

    def __init__(
        self, network: Any, tokenizer: Any, *, max_tokens: int = 512, temperature: float = 0
    ) -> None:
        self.network = network
        self.tokenizer = tokenizer
        self.max_tokens = max_tokens
        self.temperature = temperature
        self.context_length: int = network.config.max_position_embeddings
        eos = network.generation_config.eos_token_id
        self._stop_tokens = {tokenizer.eos_token_id, *(eos if isinstance(eos, list) else [eos])}
        self._cache: Any = None
        self._cached_tokens: list[int] = []
        self._lock = threading.Lock()

    @classmethod
    def load(cls, name: str, *, max_tokens: int = 512, temperature: float = 0) -> Self:
        tokenizer = load_tokenizer(name)
        network = load_network(name)
        # An adapter runs faster once it is merged into its base.
        if hasattr(network, "merge_and_unload"):
            network = network.merge_and_unload()
        return cls(network.eval(), tokenizer, max_tokens=max_tokens, temperature=temperature)

    def __call__(self, messages: Sequence[Message]) -> Completion:
        with self._lock:
            prompt = prompt_tokens(self.tokenizer, messages)
            return self.completion(prompt, self.sample(prompt))

    def completion(self, prompt: Sequence[int], reply: Sequence[int]) -> Completion:
        return Completion(
            self.tokenizer.decode(reply, skip_special_tokens=True),
            cut_off=not self._has_stopped(reply),
            prompt_tokens=len(prompt),
            completion_tokens=len(reply),
        )

    def check_room(self, prompt: Sequence[int]) -> None:
        if len(prompt) + self.max_tokens > self.context_length:
            raise ContextOverflow(
                f"{len(prompt)} tokens and a reply do not fit a context of {self.context_length}."
            )

    def sample(self, prompt: Sequence[int]) -> list[int]:
        """The reply's tokens, with the one that stopped it."""
        self.check_room(prompt)
        reply: list[int] = []
        while len(reply) < self.max_tokens and not self._has_stopped(reply):
            tokens = [*prompt, *reply]
            room = self.max_tokens - len(reply)
            draft = draft_tokens(tokens)[: room - 1] if reply else []
            # Each token is still the model's own choice. A right guess only means that the next is ready.
            for logits, guess in zip(self._logits(tokens, draft), [*draft, None], strict=True):
                reply.append(self._choose(logits))
                if reply[-1] != guess or self._has_stopped(reply):
                    break
        return reply

    def _has_stopped(self, reply: Sequence[int]) -> bool:
        return bool(reply) and reply[-1] in self._stop_tokens

    def _choose(self, logits: Any) -> int:
        if not self.temperature:
            return int(logits.argmax())
        return int((logits / self.temperature).softmax(dim=-1).multinomial(1))

    def _logits(self, tokens: list[int], draft: list[int]) -> Any:
        """The logits that follow `tokens`, and those that follow each token of the draft."""
        import torch

        self._crop_cache_to(tokens)
        uncached = tokens[len(self._cached_tokens) :] + draft
        with torch.no_grad():
            output = self.network(
                torch.tensor([uncached], device=self.network.device),
                cache=self._cache,
                use_cache=True,
                logits_to_keep=len(draft) + 1,
            )
        self._cache = output.cache
        self._cached_tokens += uncached
        return output.logits[0].float()

    def _crop_cache_to(self, tokens: list[int]) -> None:
        """Keeps the prefix that the cache shares with `tokens`, less the last, whose logits are needed."""
        shared = 0
        for cached, wanted in zip(self._cached_tokens, tokens[:-1], strict=False):
            if cached != wanted:
                break
            shared += 1
        if shared == 0:
            self._cache = None
        elif shared < len(self._cached_tokens):
            self._cache.crop(shared - len(self._cached_tokens))
        self._cached_tokens = self._cached_tokens[:shared]
