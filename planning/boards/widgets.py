"""Widgets that a board's forms share."""

from typing import Any

from django import forms


class PointsInput(forms.NumberInput):
    """Shows 5.0 as 5."""

    def format_value(self, value: Any) -> str | None:
        return str(value).removesuffix(".0") if isinstance(value, float) else super().format_value(value)
