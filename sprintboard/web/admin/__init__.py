"""What the apps' admin classes share."""

from typing import Any

from django.http import HttpRequest


class ReadOnly:
    """For records, which the admin may show and delete but never add or rewrite."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
