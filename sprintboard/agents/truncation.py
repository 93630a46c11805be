"""Notices a server that shortens prompts in silence, as Ollama does, by the tokens that it counts."""

from collections.abc import Sequence

from sprintboard.agents.completion import Message

# No server's context is this small, so a smaller count that never changes is a placeholder.
SMALLEST_CONTEXT = 1_024
# A gateway may send each request to another provider, whose count differs a little.
COUNT_TOLERANCE = 0.9


def characters_in(messages: Sequence[Message]) -> int:
    calls = (call for message in messages for call in message.get("tool_calls", ()))
    arguments = sum(len(call["function"]["arguments"]) for call in calls)
    return arguments + sum(len(message["content"] or "") for message in messages)


class TruncationWatch:
    """Is shown each prompt of one model in turn. A prompt that grew must count more tokens."""

    def __init__(self) -> None:
        self._last_prompt: Sequence[Message] = ()
        self._last_count = 0
        self._first_density = 0.0
        self._count_has_varied = False

    def was_truncated(self, prompt: Sequence[Message], count: int | None) -> bool:
        if not count:
            return False
        last_prompt, last_count = self._last_prompt, self._last_count
        self._last_prompt, self._last_count = prompt, count
        self._count_has_varied |= last_count not in (0, count)
        density = count / characters_in(prompt)
        if not _extends(prompt, last_prompt):
            self._first_density = density
            return False
        if count == last_count:
            return self._count_has_varied or count >= SMALLEST_CONTEXT
        return count < last_count and density < COUNT_TOLERANCE * self._first_density


def _extends(prompt: Sequence[Message], earlier: Sequence[Message]) -> bool:
    if not earlier or len(prompt) <= len(earlier) or list(prompt[: len(earlier)]) != list(earlier):
        return False
    # At a user's message, chat templates discard the reasoning that tool calls carried.
    return prompt[-1]["role"] == "tool" or not any("tool_calls" in message for message in earlier)
