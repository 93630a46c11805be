"""Any OpenAI-compatible endpoint, as a `Model`."""

import os
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from sprintboard.agents.completion import (
    Completion,
    Message,
    ModelError,
    ModelMisconfigured,
    RequestRefused,
)
from sprintboard.agents.providers.context_size import stated_context
from sprintboard.agents.providers.exchange import Exchange
from sprintboard.agents.providers.messages import ACT_TOOL, with_tool_instructions
from sprintboard.agents.providers.request_fields import check_request_fields
from sprintboard.agents.providers.retries import MAX_ATTEMPTS, Wait, with_retries
from sprintboard.agents.providers.sorting import SettingRefused, TryAgain, sort_response
from sprintboard.agents.providers.transport import REPLY_SECONDS, Transport, is_web_address

DEFAULT_KEY_VARIABLES = ("API_KEY", "HF_TOKEN", "OPENAI_API_KEY")

_ONE_LINE = [Message(role="user", content="Reply with the word OK.")]


def _sleep(seconds: float, reason: str) -> None:
    time.sleep(seconds)


@dataclass
class Endpoint:
    base_url: str
    model: str
    key: str = field(default="", repr=False)
    max_tokens: int | None = None
    temperature: float | None = None
    wait: Wait = _sleep
    tools: bool = False
    """Whether the model is offered a tool to play through. A reply in text is still played."""
    request_fields: Mapping[str, Any] = field(default_factory=dict)
    """Sent with every request as they are, such as `{"reasoning_effort": "low"}`."""
    record: Callable[[Exchange], None] = lambda exchange: None
    """Is given every request and its response, whether or not that becomes a move."""
    cancel: threading.Event = field(default_factory=threading.Event)
    """Setting it ends the request under way, with `Cancelled`."""
    attempts: int = MAX_ATTEMPTS
    timeout: float = REPLY_SECONDS
    _limit_field: str = field(default="max_tokens", init=False)

    def __post_init__(self) -> None:
        check_request_fields(self.request_fields)
        if not is_web_address(self.base_url):
            raise ModelMisconfigured("The model's address must begin with http:// or https://, and a host.")
        # A key that was read from a file ends in a line break.
        self.key = (self.key or "").strip()
        if not (self.key.isascii() and self.key.isprintable()):
            raise ModelMisconfigured("The key has a character that is not printable ASCII. Copy it again.")

    @classmethod
    def from_environment(
        cls, *, base_url: str = "", model: str = "", key_variable: str = "", **settings: Any
    ) -> Self:
        """What is not given comes from the environment. Default keys go only to the default address."""
        if key_variable:
            key = os.environ.get(key_variable, "")
            if not key:
                raise ModelMisconfigured(f"{key_variable} is not set, and this agent takes its key from it.")
        else:
            key = "" if base_url else _default_key()
        base_url = base_url or os.environ.get("API_BASE_URL", "")
        model = model or os.environ.get("MODEL_NAME", "")
        if not base_url or not model:
            raise ModelMisconfigured("The llm agent needs API_BASE_URL and MODEL_NAME, and usually API_KEY.")
        return cls(base_url, model, key, **settings)

    def __call__(self, messages: Sequence[Message]) -> Completion:
        try:
            return self._ask(messages)
        except SettingRefused as error:
            # OpenAI's reasoning models take only the newer name, and Ollama only the older.
            if error.setting != "max_tokens" or self._limit_field != "max_tokens":
                raise
            self._limit_field = "max_completion_tokens"
            try:
                return self._ask(messages)
            except SettingRefused as second:
                raise (error if second.setting == self._limit_field else second) from None

    @cached_property
    def context_size(self) -> int | None:
        """In tokens, if the server says."""
        return stated_context(self._transport, self.model)

    @property
    def _transport(self) -> Transport:
        return Transport(self.base_url, self.key, self.cancel, self.timeout)

    @property
    def _settings(self) -> dict[str, Any]:
        settings = {
            self._limit_field: self.max_tokens,
            "temperature": self.temperature,
            "tools": [ACT_TOOL] if self.tools else None,
        }
        return {name: value for name, value in settings.items() if value is not None} | {
            **self.request_fields
        }

    def _ask(self, messages: Sequence[Message]) -> Completion:
        """A refusal with no code could mean anything, so what it does mean is found by trying."""
        prompt = with_tool_instructions(messages) if self.tools else messages

        def attempt() -> Completion:
            return self._send(prompt, self._settings)

        try:
            return with_retries(attempt, self.wait, self.attempts)
        except RequestRefused:
            pass  # Were it a passing fault, leaving out turns would cost the model its memory for nothing.
        try:
            return with_retries(attempt, self.wait, self.attempts)
        except RequestRefused as refusal:
            has_turns_to_drop = any(message["role"] == "assistant" for message in messages)
            if has_turns_to_drop or not self._refuses_one_line(self._settings):
                raise
            raise self._blame_setting(refusal) from None

    def _blame_setting(self, refusal: RequestRefused) -> ModelMisconfigured:
        """The setting without which a request passes."""
        settings = self._settings
        for suspect in settings:
            if not self._refuses_one_line({name: settings[name] for name in settings if name != suspect}):
                return SettingRefused(suspect, str(refusal))
        if settings and not self._refuses_one_line({}):
            return SettingRefused("', '".join(settings), str(refusal))
        return ModelMisconfigured(f"Even a request of one line is refused. {refusal}")

    def _refuses_one_line(self, settings: dict[str, Any]) -> bool:
        try:
            self._send(_ONE_LINE, settings)
        except (RequestRefused, ModelMisconfigured):
            return True
        except (TryAgain, ModelError):
            return False
        return False

    def _send(self, messages: Sequence[Message], settings: dict[str, Any]) -> Completion:
        exchange = self._transport.complete({"model": self.model, "messages": list(messages), **settings})
        self.record(exchange)
        return sort_response(exchange, lambda: self.context_size)


def _default_key() -> str:
    return next((os.environ[name] for name in DEFAULT_KEY_VARIABLES if os.environ.get(name)), "")
