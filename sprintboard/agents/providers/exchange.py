"""One request and its response, and what can be read from them whichever provider answered."""

import json
import math
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any

from sprintboard.errors import shorten

LIMIT_FIELDS = ("max_tokens", "max_completion_tokens")
MAX_QUOTED = 500
MAX_TOKEN_COUNT = 10**9


@dataclass(frozen=True)
class Exchange:
    """It never holds the key."""

    request: dict[str, Any]
    status: int | None
    """None when no response came. `response` then says why."""
    response: str
    headers: Mapping[str, str] = field(default_factory=dict)
    was_sent: bool = True
    """False when no connection was made, so the provider cannot have billed it."""

    @cached_property
    def body(self) -> dict[str, Any]:
        """Empty unless the response is a JSON object. Gemini puts its errors in a list."""
        try:
            parsed = json.loads(self.response)
        except (ValueError, RecursionError):
            return {}
        return as_object(_first(parsed) if isinstance(parsed, list) else parsed)

    @property
    def choice(self) -> dict[str, Any]:
        return as_object(_first(self.body.get("choices")))

    @property
    def is_success(self) -> bool:
        return self.status is not None and 200 <= self.status < 300

    @property
    def error(self) -> dict[str, Any]:
        """What the provider says went wrong, which may come inside a 200. Empty if it says nothing."""
        error = self.body.get("error") or self.choice.get("error")
        if error:
            return as_object(error) or {"message": error}
        return self.body if not self.is_success or self.body.get("object") == "error" else {}

    @property
    def error_status(self) -> int | None:
        """The HTTP status or, inside a 200, the status that the error gives as its code."""
        if not self.is_success:
            return self.status
        codes = (str(self.error.get(name)) for name in ("code", "status", "status_code"))
        return next((int(code) for code in codes if len(code) == 3 and code.isdecimal()), None)

    @property
    def error_codes(self) -> set[str]:
        """Every machine-readable name that the error has, in lower case."""
        codes = [self.error.get(name) for name in ("code", "type", "status")]
        codes += [as_object(self.error.get("metadata")).get("error_type")]
        codes += [detail.get("reason") for detail in as_objects(self.error.get("details"))]
        return {code.lower() for code in codes if isinstance(code, str)}

    @property
    def error_field(self) -> str:
        """The request's field that the error points to: `reasoning` for `reasoning.effort`."""
        return str(self.error.get("param") or "").partition(".")[0].partition("[")[0]

    @property
    def words(self) -> str:
        """The provider's own explanation. It is for people: nothing is decided by it."""
        upstream = as_object(self.error.get("metadata")).get("raw")
        said = [str(text) for text in (self.error.get("message"), upstream) if text]
        return shorten(" ".join(said) or self.response.strip(), MAX_QUOTED)

    @property
    def retry_after(self) -> float | None:
        """The seconds that the provider asks for, in a header or, as Gemini does, in the error's details."""
        header = self.headers.get("retry-after", "")
        delays = [str(detail.get("retryDelay")) for detail in as_objects(self.error.get("details"))]
        for text in (header, *delays):
            with suppress(ValueError):
                if math.isfinite(seconds := float(text.removesuffix("s"))):
                    return max(0.0, seconds)
        with suppress(TypeError, ValueError):
            return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
        return None

    @property
    def reply_limit(self) -> int | None:
        return next(filter(None, (as_count(self.request.get(name)) for name in LIMIT_FIELDS)), None)

    @property
    def prompt_tokens(self) -> int | None:
        """No prompt is empty, so 0 comes from a server that does not count."""
        return self._usage("prompt_tokens") or None

    @property
    def completion_tokens(self) -> int | None:
        """All that is billed as output. Gemini and xAI count thinking only in the total."""
        reported, total = self._usage("completion_tokens"), self._usage("total_tokens")
        if self.prompt_tokens is None:
            return reported or None
        if total is None:
            return reported
        return max(reported or 0, total - self.prompt_tokens)

    def _usage(self, name: str) -> int | None:
        return as_count(as_object(self.body.get("usage")).get(name))


def as_object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_objects(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_count(value: object) -> int | None:
    return value if isinstance(value, int) and 0 <= value <= MAX_TOKEN_COUNT else None


def _first(value: object) -> object:
    return value[0] if isinstance(value, list) and value else None
