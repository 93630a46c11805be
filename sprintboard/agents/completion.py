"""What a language model is to SprintBoard: a function from chat messages to a completion."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from sprintboard.errors import SprintBoardError


class Message(TypedDict):
    role: Literal["system", "user", "assistant", "tool"]
    content: str
    tool_calls: NotRequired[list[dict[str, Any]]]
    tool_call_id: NotRequired[str]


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
    call: Message | None = None
    """The message with the tool call that `text` came from, as later prompts must repeat it."""
    fault: str = ""
    """Why the reply is a bad move whatever its text says. The model is told this."""


Model = Callable[[Sequence[Message]], Completion]
"""Raises a `ModelError` when it has no reply to give. It never makes one up."""


class ModelError(SprintBoardError):
    """The model gave no reply. That is never a bad move, so the episode has no score."""


class ContextOverflow(ModelError):
    """The messages do not fit the model's context. Fewer of them might."""


class RequestRefused(ContextOverflow):
    """A refusal with no code. That is how many providers report an overflow, so fewer messages may pass."""


class ReplyCutShort(ContextOverflow):
    """The reply ran into a limit that nobody set: a full context, or the server's own cap on replies."""

    def __init__(self, message: str, completion: Completion) -> None:
        super().__init__(message)
        self.completion = completion


class ModelUnavailable(ModelError):
    """An outage or a rate limit outlasted the retry budget. A later try might succeed."""


class ModelMisconfigured(ModelError):
    """A wrong key, address or setting, no credit, or weights that do not load. Every episode would fail."""


class Cancelled(Exception):
    """Whoever asked no longer wants the reply."""
