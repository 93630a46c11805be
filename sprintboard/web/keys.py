"""Idempotency keys, as requests carry them. `accounts/idempotency.py` acts on them."""

import hashlib
from typing import Any

from django.http import QueryDict
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

from sprintboard.errors import InvalidInput

HEADER = "Idempotency-Key"
FORM_FIELD = "idempotency_key"
MAX_KEY_LENGTH = 255


def check_key(key: str) -> str:
    if len(key) > MAX_KEY_LENGTH or not key.isprintable():
        raise InvalidInput(f"An idempotency key is at most {MAX_KEY_LENGTH} printable characters.")
    return key


def digest_of_form(form: QueryDict) -> str:
    """The same for a form that is sent again, even after a sign-in has changed its CSRF token."""
    fields = sorted((name, values) for name, values in form.lists() if name != "csrfmiddlewaretoken")
    return hashlib.sha256(ascii(fields).encode()).hexdigest()


def honours_header(path: str, view_class: object) -> bool:
    """Every REST route does, by the middleware, unless its view stores keys in a table of its own."""
    return path.startswith("/api/v1/") and not getattr(view_class, "stores_own_keys", False)


class SchemaWithKeys(AutoSchema):
    """Lists the header under every POST."""

    def get_override_parameters(self) -> list[Any]:
        if self.method != "POST" or not honours_header(self.path, self.view):
            return []
        description = "A value of your own, such as a UUID. For a day, a repeat gets the first answer."
        return [OpenApiParameter(HEADER, location=OpenApiParameter.HEADER, description=description)]
