"""A list column that authors edit as plain text, never as JSON."""

from typing import Any

from django import forms
from django.core.validators import ProhibitNullCharactersValidator
from django.db import models


class ListInput(forms.CharField):
    def __init__(self, *, lines: bool, **options: Any) -> None:
        self.lines = lines
        options["widget"] = (
            forms.Textarea({"rows": 2, "cols": 60}) if lines else forms.TextInput({"size": 30})
        )
        super().__init__(**options)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return ("\n" if self.lines else ", ").join(
            str(v).removesuffix(".0") if isinstance(v, float) else str(v) for v in value
        )

    def to_python(self, value: Any) -> Any:
        ProhibitNullCharactersValidator("Text cannot hold a NUL character.")(value)
        parts = (value or "").splitlines() if self.lines else (value or "").split(",")
        return [part.strip() for part in parts if part.strip()]

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return bool(self.to_python(self.prepare_value(initial)) != self.to_python(data))
        except forms.ValidationError:
            return True


class ListField(models.JSONField):
    """Edited with commas between items."""

    lines = False

    def __init__(self, *args: Any, **options: Any) -> None:
        options = {"default": list, "blank": True, **options}
        super().__init__(*args, **options)

    def formfield(self, *args: Any, **options: Any) -> forms.Field:
        return ListInput(
            lines=self.lines,
            required=not self.blank,
            label=str(self.verbose_name).capitalize(),
            help_text=self.help_text or ("One to a line." if self.lines else "With commas between them."),
        )


class LinesField(ListField):
    """Edited with one item to a line."""

    lines = True


def choices(values: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(value, value.replace("_", " ")) for value in values]
