"""Any OpenAI-compatible endpoint, as a `Model`."""

import os
import random
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, Self

import openai

from sprintboard.agents.completion import (
    Completion,
    ContextOverflow,
    Message,
    ModelError,
    ModelMisconfigured,
    ModelUnavailable,
)
from sprintboard.errors import shorten

KEY_VARIABLES = ("API_KEY", "HF_TOKEN", "OPENAI_API_KEY")
RETRY_SECONDS = 120.0
MAX_ATTEMPTS = 6
_OVERFLOW = re.compile(
    r"context[ _](?:length|window|size)|maximum context|prompt is too long|too many tokens|max_model_len|"
    r"input.{0,40}(?:too long|exceeds)",
    re.IGNORECASE,
)
_WRONG_SETTING = re.compile(r"\bmodel\b|api key", re.IGNORECASE)


@cache
def _client(base_url: str, key: str) -> openai.OpenAI:
    # Retries are ours, so that each wait can be shown and the total bounded.
    return openai.OpenAI(base_url=base_url, api_key=key or "none", max_retries=0, timeout=600)


@dataclass(slots=True)
class Endpoint:
    base_url: str
    model: str
    key: str = field(default="", repr=False)
    max_tokens: int | None = None
    temperature: float | None = None
    wait: Callable[[float, str], None] = lambda seconds, reason: time.sleep(seconds)
    """Called with the delay and its reason before each retry. It does the sleeping."""

    @classmethod
    def from_environment(
        cls, *, base_url: str = "", model: str = "", key_variable: str = "", **rest: Any
    ) -> Self:
        """The default keys go to the default address alone, never to one that was given here."""
        if key_variable and not os.environ.get(key_variable):
            raise ModelMisconfigured(f"{key_variable} is not set, and this agent takes its key from it.")
        names = (key_variable,) if key_variable or base_url else KEY_VARIABLES
        key = next((os.environ[name] for name in names if os.environ.get(name)), "")
        base_url, model = (
            base_url or os.environ.get("API_BASE_URL", ""),
            model or os.environ.get("MODEL_NAME", ""),
        )
        if not base_url or not model:
            raise ModelMisconfigured("The llm agent needs API_BASE_URL and MODEL_NAME, and usually API_KEY.")
        if not re.match(r"https?://[^\s/]", base_url) or not key.isascii() or not key.isprintable():
            raise ModelMisconfigured(
                "The model's address must begin with http:// or https://, and its key be ASCII."
            )
        return cls(base_url, model, key, **rest)

    def __call__(self, messages: Sequence[Message]) -> Completion:
        budget = float(os.environ.get("SPRINTBOARD_RETRY_SECONDS") or RETRY_SECONDS)
        for attempt in range(1, MAX_ATTEMPTS + 1):
            delay = None
            try:
                if completion := self._ask(messages):
                    return completion
                reason = "The endpoint's answer was not a chat completion"
            except openai.APIStatusError as error:
                reason, delay = self._judge(error), _retry_after(error.response.headers.get("retry-after"))
            except openai.APIConnectionError:
                reason = "The endpoint cannot be reached"
            delay = 0.25 * 2**attempt * random.uniform(0.75, 1) if delay is None else delay
            if attempt == MAX_ATTEMPTS or delay > budget:
                break
            budget -= delay
            self.wait(delay, reason)
        raise ModelUnavailable(f"{reason}. Gave up after {attempt} {'try' if attempt == 1 else 'tries'}.")

    def _ask(self, messages: Sequence[Message]) -> Completion | None:
        settings: dict[str, Any] = {"max_tokens": self.max_tokens, "temperature": self.temperature}
        response = _client(self.base_url, self.key).chat.completions.with_raw_response.create(
            model=self.model,
            messages=list(messages),  # type: ignore[arg-type]
            **{name: value for name, value in settings.items() if value is not None},
        )
        try:
            return _completion(response.http_response.json())
        except (ValueError, LookupError, TypeError, AttributeError):
            return None

    def _judge(self, error: openai.APIStatusError) -> str:
        """The reason to retry. Raises when a retry could not help."""
        # Some endpoints quote the key that they refuse.
        said = shorten(error.message.replace(self.key, "[key]") if self.key else error.message, 300)
        status = error.status_code
        if status != 429 and (status == 413 or _OVERFLOW.search(said)):
            raise ContextOverflow(said) from None
        if status in (408, 409, 429) or status >= 500:
            return f"The endpoint answered {status}"
        if status in (401, 403):
            raise ModelMisconfigured(f"The endpoint refused the key. {said}") from None
        if status == 404 or _WRONG_SETTING.search(said):
            raise ModelMisconfigured(f"Check the model name '{self.model}' and the address. {said}") from None
        raise ModelError(f"The endpoint refused the request. {said}") from None


def _completion(answer: Any) -> Completion:
    choice = answer["choices"][0]
    message, usage = choice["message"], answer.get("usage") or {}
    content = message.get("content") or ""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    counts = [usage.get(name) for name in ("prompt_tokens", "completion_tokens")]
    return Completion(
        str(content),
        str(message.get("reasoning") or message.get("reasoning_content") or ""),
        choice.get("finish_reason") == "length",
        *(count if isinstance(count, int) and count >= 0 else None for count in counts),
    )


def _retry_after(header: str | None) -> float | None:
    """It gives either seconds or a date."""
    with suppress(TypeError, ValueError):
        return max(0.0, float(header or ""))
    with suppress(TypeError, ValueError):
        return max(0.0, parsedate_to_datetime(header or "").timestamp() - time.time())
    return None
