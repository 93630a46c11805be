"""Finds out how much context an endpoint really has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sprintboard.agents.completion import Completion, ContextOverflow, Message, ModelError
from sprintboard.agents.endpoint import Endpoint
from sprintboard.agents.providers.exchange import Exchange
from sprintboard.agents.truncation import characters_in

# Enough to show up the usual defaults of local servers: 2,048, 4,096 and 8,192.
SMALLEST_PROBE = 12_000
PROBE_TURN_CHARACTERS = 400
# A probe that counts less than this share of its expected tokens was truncated.
TRUNCATED_BELOW = 0.75
# For a server that does not count tokens.
USUAL_TOKENS_PER_CHARACTER = 0.3


@dataclass(frozen=True, slots=True)
class ContextSize:
    tokens: int | None
    found: Literal["stated", "at least", "less than", "truncated", "unknown"]
    detail: str = ""

    def describe(self) -> str:
        size = f"{self.tokens or 0:,} tokens"
        return {
            "stated": f"{size}, as the server states it.",
            "at least": f"At least {size}: a prompt of that size arrived whole.",
            "less than": f"Under {size}: a prompt of that size was refused. {self.detail}",
            "truncated": f"About {size}: the server silently truncated a longer prompt to that.",
            "unknown": f"Unknown. {self.detail}",
        }[self.found]

    def is_less_than(self, tokens: int) -> bool:
        return self.found != "at least" and self.tokens is not None and self.tokens < tokens


def tokens_per_character(prompt: Sequence[Message], completion: Completion) -> float:
    if not completion.prompt_tokens:
        return USUAL_TOKENS_PER_CHARACTER
    return completion.prompt_tokens / characters_in(prompt)


def find_context_size(
    endpoint: Endpoint, sample: Sequence[Message], density: float, needed: int
) -> ContextSize:
    """A server that does not state its context is sent one long prompt, made of copies of `sample`."""
    if endpoint.context_size:
        return ContextSize(endpoint.context_size, "stated")
    size = max(SMALLEST_PROBE, needed)
    exchanges: list[Exchange] = []
    # Its settings are known to work, so only the prompt's length can be the cause of a refusal.
    prober = replace(endpoint, record=exchanges.append)
    failure = None
    try:
        prober(_long_prompt(sample, round(size / density)))
    except ModelError as error:
        failure = error
    counted = exchanges[-1].prompt_tokens
    if counted:
        return ContextSize(counted, "truncated" if counted < TRUNCATED_BELOW * size else "at least")
    if isinstance(failure, ContextOverflow):
        return ContextSize(size, "less than", str(failure))
    return ContextSize(None, "unknown", str(failure or "The server neither states it nor counts tokens."))


def _long_prompt(sample: Sequence[Message], characters: int) -> list[Message]:
    """Short turns, so that a server which drops whole messages keeps nearly all that fits."""
    text = "\n".join(message["content"] for message in sample)
    text = (text * (characters // len(text) + 1))[:characters]
    messages = []
    for start in range(0, characters, PROBE_TURN_CHARACTERS):
        messages.append(Message(role="user", content=text[start : start + PROBE_TURN_CHARACTERS]))
        messages.append(Message(role="assistant", content="OK"))
    return [*messages, Message(role="user", content="Reply with the word OK.")]
