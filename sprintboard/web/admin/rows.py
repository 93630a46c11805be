"""Checks and saves the rows of an admin page, so that the database never has to refuse one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from django import forms
from django.contrib.admin.utils import NestedObjects
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import DEFAULT_DB_ALIAS, models
from django.utils.text import capfirst

from sprintboard.errors import shorten


class RowForm(forms.ModelForm):  # type: ignore[type-arg]
    """Shows a broken check constraint on a field, and also checks those that Django would skip."""

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        for constraint in self.instance._meta.constraints:
            if isinstance(constraint, models.CheckConstraint):
                self._report(constraint)

    def _report(self, constraint: Any) -> None:
        involved = constraint.condition.referenced_base_fields
        message = constraint.get_violation_error_message()
        if message in self.non_field_errors():
            for other in self.errors.pop(NON_FIELD_ERRORS):
                if other != message:
                    self.add_error(None, other)
        elif involved <= self.fields.keys() or self.errors or self._satisfies(constraint):
            return
        shown = [name for name in self.fields if name in involved]
        changed = [name for name in shown if name in self.changed_data]
        self.add_error((changed or shown)[-1] if shown else None, message)

    def _satisfies(self, constraint: Any) -> bool:
        try:
            if self.has_changed():
                constraint.validate(type(self.instance), self.instance)
        except forms.ValidationError:
            return False
        return True


class RowFormSet(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    """Judges unique values as they will be after the save, so that two rows can swap theirs."""

    def validate_unique(self) -> None:
        for name, scope in _unique_fields(self.model):
            self._refuse_repeats(name, scope)
        super().validate_unique()

    def _refuse_repeats(self, name: str, scope: str) -> None:
        rows = [form for form in kept_forms(self) if name in form.cleaned_data]
        if not any(name in form.changed_data for form in rows):
            return
        uses = Counter(form.cleaned_data[name] for form in rows)
        if owner := getattr(rows[0].instance, f"{scope}_id"):
            # The page may show only some of the rows that share the scope.
            shown = [form.instance.pk for form in self.initial_forms if form.instance.pk]
            others = self.model._default_manager.filter(**{scope: owner}).exclude(pk__in=shown)
            uses.update(others.values_list(name, flat=True))
        for form in rows:
            if name in form.changed_data and uses[form.cleaned_data[name]] > 1:
                noun, label = self.model._meta.verbose_name, form[name].label.lower()
                form.add_error(name, f"Another {noun} has that {label}.")


def kept_forms(formset: Any) -> list[Any]:
    return [form for form in formset.forms if form.cleaned_data and not form.cleaned_data.get("DELETE")]


def _unique_fields(model: type[models.Model]) -> Iterator[tuple[str, str]]:
    """Each plain field that is unique among the rows of one owner, with the link to that owner."""
    for constraint in model._meta.total_unique_constraints:
        is_link = {name: model._meta.get_field(name).is_relation for name in constraint.fields}
        if sorted(is_link.values()) == [False, True]:
            name, scope = sorted(is_link, key=is_link.__getitem__)
            yield name, scope


def doomed_rows(formsets: Sequence[Any]) -> list[Any]:
    return [form.instance for formset in formsets for form in formset.deleted_forms if form.instance.pk]


def choices_among(doomed: Sequence[Any], page_forms: Sequence[Any]) -> dict[str, str]:
    """A message for each input in which one of these rows was just chosen."""
    errors = {}
    for form in page_forms:
        for name in form.changed_data:
            value = form.cleaned_data.get(name)
            for chosen in value if isinstance(value, models.QuerySet) else [value]:
                if isinstance(chosen, models.Model) and chosen in doomed:
                    errors[form[name].html_name] = (
                        f"{name_of(chosen)} is ticked for deletion. Choose another."
                    )
    return errors


def save_rows(formset: Any) -> None:
    """Saves what is new or changed. Deleting is left to the caller, who does it last."""
    rows = formset.save(commit=False)
    for name, _ in _unique_fields(formset.model):
        moving = [row for row, changed in formset.changed_objects if name in changed]
        _vacate(formset.model, name, [*moving, *formset.deleted_objects], wanted=rows)
    for row in rows:
        row.save()
    formset.save_m2m()


def _vacate(model: type[models.Model], name: str, rows: Sequence[Any], wanted: Sequence[Any]) -> None:
    """Moves rows to spare values. SQLite cannot put off a unique check until the commit."""
    if not rows:
        return
    stored = model._default_manager.order_by().values_list(name, flat=True).distinct()
    taken = {str(value) for value in (*stored, *(getattr(row, name) for row in wanted))}
    spare = (number for number in count(1) if str(number) not in taken)
    for row in rows:
        model._default_manager.filter(pk=row.pk).update(**{name: next(spare)})


def casualties(doomed: Sequence[Any]) -> list[str]:
    """What else would be deleted or changed with these rows, a sentence for each."""
    lines = []
    for row in doomed:
        collector: Any = NestedObjects(using=DEFAULT_DB_ALIAS)
        collector.collect([row])
        for model, others in collector.model_objs.items():
            if not model._meta.auto_created:
                lost = sorted((other for other in others if other not in doomed), key=lambda other: other.pk)
                lines += [f"{name_of(other)} is deleted with “{shorten(row)}”." for other in lost]
        for (link, _), groups in collector.field_updates.items():
            linked = (other for group in groups for other in group if other not in doomed)
            lines += [f"{name_of(other)} loses its link “{link.verbose_name}”." for other in linked]
    return list(dict.fromkeys(lines))


def name_of(row: models.Model) -> str:
    return f"{capfirst(row._meta.verbose_name)} “{shorten(row)}”"
