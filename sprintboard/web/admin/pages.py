"""An admin page as the values that it would post, and the merging of two people's edits to one page.

A page carries a fingerprint of each value that it opened with. That tells what its author changed from
what someone else has changed since.
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.core import signing
from django.forms.utils import pretty_name
from django.http import QueryDict
from django.utils.text import capfirst

from sprintboard.errors import shorten

Values = dict[str, list[str]]
"""One row's posted values, by field name."""
Fingerprints = dict[str, dict[str, int]]
"""By row, then by field name."""

_MAIN = ""
_SALT = "sprintboard.admin.page"
_SHOWN_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Page:
    """The unbound forms of a change page: what is stored now."""

    form: Any
    formsets: Sequence[Any]

    def rows(self) -> Iterator[tuple[str, Any]]:
        yield _MAIN, self.form
        for formset in self.formsets:
            for form in formset.initial_forms:
                yield _row_key(formset, form.instance.pk), form

    def fingerprints(self) -> Fingerprints:
        return {key: _fingerprints(_stored_values(form)) for key, form in self.rows()}


def sign(fingerprints: Fingerprints) -> str:
    return signing.Signer(salt=_SALT).sign_object(fingerprints, compress=True)


def unsign(token: str) -> Fingerprints:
    """One that cannot be read matches nothing, so the page counts as stale."""
    try:
        return dict(signing.Signer(salt=_SALT).unsign_object(token))
    except signing.BadSignature:
        return {}


@dataclass(slots=True)
class Merge:
    """A stale post, with what was saved since it opened worked in. Where both changed a field, it wins."""

    page: Page
    opened_with: Fingerprints
    posted: QueryDict
    data: QueryDict = field(init=False)
    their_changes: list[str] = field(default_factory=list)
    clashes: dict[str, str] = field(default_factory=dict)
    """A message for each input that both changed, by its name in `data`."""

    def __post_init__(self) -> None:
        self.data = self.posted.copy()
        self._merge_row(_MAIN, self.page.form, _posted_values(self.posted, ""))
        for formset in self.page.formsets:
            self._merge_rows(formset)

    def _merge_rows(self, formset: Any) -> None:
        kept, added = _posted_rows(self.posted, formset)
        for name in [name for name in self.data if name.startswith(f"{formset.prefix}-")]:
            del self.data[name]
        for form in formset.initial_forms:
            key = _row_key(formset, form.instance.pk)
            if key in kept:
                self._merge_row(key, form, kept.pop(key))
            else:
                self.their_changes.append(f"{_row_name(form)} was added.")
                self._write(form.prefix, _stored_values(form))
        noun = formset.model._meta.verbose_name
        for key, mine in kept.items():
            if "DELETE" not in mine and self._was_edited(key, mine):
                self.their_changes.append(f"One {noun} that you edited was deleted. It is here as a new row.")
                added.append(mine | {formset.model._meta.pk.name: []})
            else:
                self.their_changes.append(f"One {noun} was deleted.")
        stored = len(formset.initial_forms)
        for index, mine in enumerate(added, start=stored):
            self._write(formset.add_prefix(index), mine)
        self._write(
            formset.prefix, {"INITIAL_FORMS": [str(stored)], "TOTAL_FORMS": [str(stored + len(added))]}
        )

    def _was_edited(self, key: str, mine: Values) -> bool:
        before = self.opened_with.get(key, {})
        return any(_fingerprint(mine.get(name, [])) != was for name, was in before.items())

    def _merge_row(self, key: str, form: Any, mine: Values) -> None:
        before = self.opened_with.get(key, {})
        merged = {} if key == _MAIN else dict(mine)
        for bound in form:
            for name, theirs in _inputs(bound).items():
                now, posted = _fingerprint(theirs), _fingerprint(mine.get(name, []))
                if now in (before.get(name), posted):
                    continue
                shown = _shown(bound, theirs)
                self.their_changes.append(f"{_row_name(form)}: {bound.label} is now {shown}.")
                if posted == before.get(name):
                    merged[name] = theirs
                else:
                    self.clashes[bound.html_name] = (
                        f"Someone else saved {shown} here. Yours would replace it."
                    )
        self._write(form.prefix, merged)

    def _write(self, prefix: str | None, values: Values) -> None:
        for name, value in values.items():
            full_name = f"{prefix}-{name}" if prefix else name
            if value:
                self.data.setlist(full_name, value)
            else:
                self.data.pop(full_name, None)


def edited_rows(
    posted: QueryDict, opened_with: Fingerprints
) -> list[tuple[str, list[tuple[str, str, bool]]]]:
    """For a page whose row has gone: each edited row's name, and its labels, values and which are edits."""
    rows: dict[tuple[str, str], Values] = {(_MAIN, ""): {}}
    for name, values in posted.lists():
        if match := re.fullmatch(r"([\w-]+)-([0-9]+)-(\w+)", name):
            rows.setdefault((match[1], match[2]), {})[match[3]] = values
        elif name in opened_with.get(_MAIN, {}):
            rows[_MAIN, ""][name] = values
    edited = []
    for (prefix, _), row in rows.items():
        before = opened_with.get(f"{prefix}-{''.join(row.pop('id', []))}" if prefix else _MAIN, {})
        before.pop("id", None)
        inputs = []
        for name in row | before:
            values = row.get(name, [])
            is_edit = _fingerprint(values) != before.get(name, _fingerprint([]))
            if is_edit or any(values):
                inputs.append((pretty_name(name), ", ".join(values), is_edit))
        if any(is_edit for *_, is_edit in inputs):
            edited.append((pretty_name(prefix), inputs))
    return edited


def _row_key(formset: Any, pk: object) -> str:
    return f"{formset.prefix}-{pk}"


def _row_name(form: Any) -> str:
    return f"{capfirst(form.instance._meta.verbose_name)} “{shorten(form.instance)}”"


def _inputs(bound: forms.BoundField) -> Values:
    """What a browser would post for the field as it stands."""
    widget: Any = bound.field.widget
    value = bound.value()
    if bound.field.disabled:
        return {}
    if hasattr(widget, "widgets_names"):
        parts = zip(widget.widgets_names, widget.widgets, widget.decompress(value), strict=True)
        return {bound.name + suffix: _as_posted(part, each) for suffix, part, each in parts}
    return {bound.name: _as_posted(getattr(widget, "widget", widget), value)}


def _as_posted(widget: forms.Widget, value: Any) -> list[str]:
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    shown = widget.format_value(value)
    return [str(each) for each in shown] if isinstance(shown, list) else [shown or ""]


def _stored_values(form: Any) -> Values:
    return {name: value for bound in form for name, value in _inputs(bound).items()}


def _posted_values(posted: QueryDict, prefix: str) -> Values:
    return {name.removeprefix(prefix): values for name, values in posted.lists() if name.startswith(prefix)}


def _posted_rows(posted: QueryDict, formset: Any) -> tuple[dict[str, Values], list[Values]]:
    """The rows that the page opened with, by key, and the rows that its author added."""
    rows: dict[str, Values] = {}
    for name, values in _posted_values(posted, f"{formset.prefix}-").items():
        index, _, field_name = name.partition("-")
        if index.isdecimal():
            rows.setdefault(index, {})[field_name] = values
    kept, added = {}, []
    for row in rows.values():
        if pk := "".join(row.get(formset.model._meta.pk.name, [])):
            kept[_row_key(formset, pk)] = row
        else:
            added.append(row)
    return kept, added


def _fingerprints(values: Values) -> dict[str, int]:
    return {name: _fingerprint(value) for name, value in values.items()}


def _fingerprint(values: list[str]) -> int:
    """Browsers change line endings, and post a set of choices in an order of their own."""
    texts = sorted(filter(None, ("\n".join(value.strip().splitlines()) for value in values)))
    return zlib.crc32(repr(texts).encode())


def _shown(bound: forms.BoundField, values: list[str]) -> str:
    if isinstance(bound.field, forms.BooleanField):
        return "ticked" if values else "unticked"
    labels = {str(value): str(label) for value, label in getattr(bound.field, "choices", ())}
    text = ", ".join(labels.get(value, value) for value in values if value)
    return f"“{shorten(text, _SHOWN_LENGTH)}”" if text else "empty"
