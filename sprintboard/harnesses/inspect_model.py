"""Asks Inspect's model, and has its reply sorted by the same rules as any endpoint's."""

import json
from collections.abc import Sequence
from typing import Any

from inspect_ai.model import ChatMessageAssistant, ChatMessageSystem, ChatMessageUser, ModelOutput, get_model
from inspect_ai.solver import TaskState

from sprintboard.agents.completion import Completion, ContextOverflow, Message, ModelError
from sprintboard.agents.providers.exchange import Exchange
from sprintboard.agents.providers.sorting import TryAgain, sort_response
from sprintboard.errors import shorten

_MESSAGE_TYPES = {"system": ChatMessageSystem, "user": ChatMessageUser, "assistant": ChatMessageAssistant}
# Inspect knows only some providers' overflows. The others reach us as an error with one of these.
_MAYBE_OVERFLOW = (400, 413, 422)


async def ask_model(state: TaskState, messages: Sequence[Message]) -> Completion:
    """`state` is left with the latest chat. The log's transcript has every request."""
    model = get_model()
    prompt = [_MESSAGE_TYPES[message["role"]](content=message["content"]) for message in messages]
    request = {"model": model.name, "max_tokens": model.config.max_tokens}
    try:
        output = await model.generate(prompt)
    except Exception as error:
        status = getattr(error, "status_code", None)
        if status not in _MAYBE_OVERFLOW:
            raise
        # The provider's SDK keeps the body, and Inspect keeps the SDK's error as the cause.
        body = getattr(error.__cause__ or error, "body", None) or getattr(
            error, "provider_message", str(error)
        )
        is_whole = isinstance(body, dict) and "error" in body
        return _sort(
            Exchange(request, status, json.dumps(body if is_whole else {"error": body}, default=str))
        )

    state.output, state.messages = output, [*prompt, *(choice.message for choice in output.choices[:1])]
    try:
        return _sort(Exchange(request, 200, json.dumps(_as_chat_completion(output))))
    except ContextOverflow:
        raise
    except ModelError as error:
        # Inspect puts a provider's explanation where the reply would be.
        raise ModelError(f"{error} {shorten(output.error or output.completion, 300)}".strip()) from None


def _sort(exchange: Exchange) -> Completion:
    try:
        return sort_response(exchange)
    except TryAgain as error:
        raise ModelError(str(error)) from None  # Retrying is Inspect's job.


def _as_chat_completion(output: ModelOutput) -> dict[str, Any]:
    choices = [
        {"finish_reason": choice.stop_reason, "message": _as_message(choice.message)}
        for choice in output.choices
    ]
    usage = output.usage and {
        "prompt_tokens": output.input_context_tokens,
        "completion_tokens": output.usage.output_tokens,
    }
    return {"choices": choices, "usage": usage}


def _as_message(message: ChatMessageAssistant) -> dict[str, Any]:
    parts = [] if isinstance(message.content, str) else message.content
    return {
        "content": message.text,
        "reasoning": "".join(part.reasoning for part in parts if part.type == "reasoning"),
        "tool_calls": [{"function": {"arguments": call.arguments}} for call in message.tool_calls or ()],
    }
