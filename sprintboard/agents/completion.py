"""What a language model is to SprintBoard: a function from chat messages to a completion."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict

from sprintboard.errors import SprintBoardError


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class Completion:
    """One reply, as the model gave it. Token counts are None when the model does not report them."""

    text: str
    reasoning: str = ""
    """Reasoning that came in a field of its own. Reasoning inside `text` is found later."""
    cut_off: bool = False
    """The reply stopped at a token limit rather than where the model chose."""
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


Model = Callable[[Sequence[Message]], Completion]
"""Raises a `ModelError` when it has no reply to give. It never makes one up."""


class ModelError(SprintBoardError):
    """The model gave no reply. That is never a bad move, so the episode has no score."""


class ContextOverflow(ModelError):
    """The messages do not fit the model's context. Fewer of them might."""


class ModelUnavailable(ModelError):
    """An outage or a rate limit outlasted the retry budget. A later try might succeed."""


class ModelMisconfigured(ModelError):
    """A wrong key, address or model name, or weights that do not load. Every episode would fail alike."""
