"""A chat as one growing sequence of tokens, with a mask over the model's own."""

from collections.abc import Sequence
from typing import Any, Self

from sprintboard.agents.completion import Message

_MARK = "\u241e"


class TokenChat:
    """Tokens are only ever appended, so each trained one has the context that it was sampled under."""

    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer
        self.ids: list[int] = []
        self.mask: list[int] = []
        self._closing = self._after_reply([])[:1]

    @classmethod
    def of(cls, tokenizer: Any, messages: Sequence[Message]) -> Self:
        chat = cls(tokenizer)
        system, *turns = messages
        for prompt, reply in zip(turns[::2], turns[1::2], strict=True):
            chat.add_prompt(system["content"], prompt["content"])
            chat.add_reply(tokenizer.encode(reply["content"], add_special_tokens=False) + chat._closing)
        return chat

    def add_prompt(self, system: str, text: str) -> None:
        prompt = Message(role="user", content=text)
        if self.ids:
            tokens = self._after_reply([prompt])
            # A reply that ended by itself already has the token that closes its turn.
            tokens = tokens[1:] if self.ids[-1:] == tokens[:1] else tokens
        else:
            opening = [Message(role="system", content=system), prompt]
            tokens = self.tokenizer.apply_chat_template(
                opening, add_generation_prompt=True, return_dict=False
            )
        self.ids += tokens
        self.mask += [0] * len(tokens)

    def add_reply(self, tokens: Sequence[int]) -> None:
        self.ids += tokens
        self.mask += [1] * len(tokens)

    def _after_reply(self, following: list[Message]) -> list[int]:
        """What the chat template puts between the end of one reply and the start of the next."""
        messages = [Message(role="user", content="."), Message(role="assistant", content=_MARK), *following]
        text = self.tokenizer.apply_chat_template(
            messages, add_generation_prompt=bool(following), tokenize=False
        )
        return list(self.tokenizer.encode(text.partition(_MARK)[2], add_special_tokens=False))
