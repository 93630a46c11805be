"""The tool that a model plays through, and the reading of its message, whether text or a tool call."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from sprintboard.agents.completion import Completion, Message
from sprintboard.agents.providers.exchange import Exchange, as_object, as_objects
from sprintboard.errors import InvalidInput
from sprintboard.parsing import find_flaw, read_json

# One tool serves every game, since the instructions already give the form of a move.
ACT_TOOL = {
    "type": "function",
    "function": {
        "name": "act",
        "description": "Send your reply to the game. The result is what you see next.",
        "parameters": {
            "type": "object",
            "properties": {
                "move": {"type": "string", "description": "The whole reply, written as the instructions say."}
            },
            "required": ["move"],
        },
    },
}
USE_THE_TOOL = "Send each reply by calling the tool `act` once, with the reply as its `move`."
MALFORMED_CALL = 'Your tool call could not be read. Its arguments are a JSON object: {"move": "..."}.'

# Providers that think between tool calls refuse a call that comes back without these.
_REPEATED_FIELDS = ("reasoning_content", "reasoning_details", "extra_content")
_TEXT_PARTS = ("text", "output_text", "refusal")
_THINKING_PARTS = ("thinking", "reasoning")


def with_tool_instructions(messages: Sequence[Message]) -> list[Message]:
    return [
        Message(role="system", content=f"{message['content']}\n{USE_THE_TOOL}")
        if message["role"] == "system"
        else message
        for message in messages
    ]


def read_message(exchange: Exchange) -> Completion | None:
    """None if the response holds no message in any form that is known."""
    message = exchange.choice.get("message")
    if not isinstance(message, dict) or not isinstance(message.get("content") or "", str | list):
        return None
    completion = Completion(
        text=_text_of(message.get("content")) or _text_of(message.get("refusal")),
        reasoning=_reasoning_of(message),
        prompt_tokens=exchange.prompt_tokens,
        completion_tokens=exchange.completion_tokens,
    )
    calls = as_objects(message.get("tool_calls"))
    if not calls and message.get("function_call"):
        calls = [{"function": message["function_call"]}]
    if not calls:
        announces_call = exchange.choice.get("finish_reason") == "tool_calls"
        is_elsewhere = announces_call or _has_unknown_parts(message.get("content"))
        return None if is_elsewhere and not completion.text else completion

    # What is written beside a call is not the move.
    completion = replace(completion, reasoning=f"{completion.reasoning}\n\n{completion.text}".strip())
    arguments = [as_object(call.get("function")).get("arguments") for call in calls]
    moves = [_move_in(given) for given in arguments]
    if not all(moves):
        return replace(completion, text="\n".join(map(_as_text, arguments)), fault=MALFORMED_CALL)
    call = _as_history(message, calls) if "tools" in exchange.request else None
    return replace(completion, text="\n".join(moves), call=call)


def _text_of(content: object) -> str:
    if isinstance(content, str):
        return content
    parts = (part for part in as_objects(content) if part.get("type") in _TEXT_PARTS)
    return "".join(str(part.get("text") or part.get("refusal") or "") for part in parts)


def _has_unknown_parts(content: object) -> bool:
    parts = content if isinstance(content, list) else []
    return any(as_object(part).get("type") not in (*_TEXT_PARTS, *_THINKING_PARTS) for part in parts)


def _reasoning_of(message: dict[str, Any]) -> str:
    in_parts = "".join(_text_of(part.get("thinking")) for part in as_objects(message.get("content")))
    return str(message.get("reasoning") or message.get("reasoning_content") or in_parts)


def _move_in(arguments: object) -> str:
    """Empty if there is none. Arguments that have no `move` may be the game's own action object."""
    try:
        fields = as_object(read_json(_as_text(arguments)))
    except InvalidInput:
        return ""
    move = fields.get("move") or fields.get("action") or fields
    return _as_text(move) if move else ""


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _as_history(message: dict[str, Any], calls: list[dict[str, Any]]) -> Message | None:
    """None for calls that an endpoint would refuse to be sent back. Those are repeated as text."""
    if not all(isinstance(call.get("id"), str) and call["id"] for call in calls):
        return None
    repeated = {name: message[name] for name in _REPEATED_FIELDS if message.get(name) is not None}
    tool_calls = [
        call | {"function": call["function"] | {"arguments": _as_text(call["function"]["arguments"])}}
        for call in calls
    ]
    content = _text_of(message.get("content")) or None
    history = {"role": "assistant", "content": content, "tool_calls": tool_calls, **repeated}
    return None if find_flaw(history) else cast(Message, history)
