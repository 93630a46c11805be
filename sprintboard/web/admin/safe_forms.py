"""The mixin that every editable admin has: no save undoes another's, repeats itself or deletes unasked."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst

from sprintboard.errors import InvalidInput
from sprintboard.web.admin import pages, rows

OPENED_WITH = "_opened_with"
CONFIRMED = "_confirmed"

STALE = (
    "Someone else saved this page after you opened it, so nothing of yours is saved yet. "
    "The form now has their changes and yours. Look it over, and save again."
)


@dataclass(eq=False)
class Refusal(Exception):
    """Raised during a save. It is rolled back, and the form is shown again as it was filled in."""

    message: str
    details: Sequence[str] = ()
    field_errors: Mapping[str, str] = field(default_factory=dict)
    """By the input's name."""
    confirmation: str = ""
    """What the author posts, by ticking a box, to go ahead."""


class SafeForms(admin.ModelAdmin):  # type: ignore[type-arg]
    """Put it first among an admin's bases. `templates/admin/change_form.html` is its other half."""

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, *args, **kwargs)
        try:
            with transaction.atomic():
                if object_id is not None:
                    self._refuse_if_stale(request, unquote(object_id))
                    if OPENED_WITH in request.POST and self.get_object(request, unquote(object_id)) is None:
                        return self._gone(request)
                return super().changeform_view(request, object_id, *args, **kwargs)
        except Refusal as refusal:
            vars(request)["refusal"] = refusal
        except IntegrityError:
            message = "Nothing was saved: two rows would share a unique value, or one needs a deleted row."
            vars(request)["refusal"] = Refusal(message)
        except OverflowError:  # On SQLite, Django looks up a multiple choice without checking its size.
            raise InvalidInput("A menu was sent a choice that it does not offer.") from None
        return super().changeform_view(request, object_id, *args, **kwargs)

    def _gone(self, request: HttpRequest) -> HttpResponse:
        context = self.admin_site.each_context(request) | {
            "title": f"This {self.opts.verbose_name} is no longer there",
            "opts": self.opts,
            "rows": pages.edited_rows(request.POST, pages.unsign(request.POST[OPENED_WITH])),
        }
        return render(request, "admin/row_gone.html", context, status=HTTPStatus.CONFLICT)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Leaves out the tables behind many-to-many fields, whose names mean nothing to a reader."""
        listed, counts, *rest = super().get_deleted_objects(objs, request)
        links = [each._meta for each in apps.get_models(include_auto_created=True) if each._meta.auto_created]
        plurals = {str(link.verbose_name_plural) for link in links}
        return (
            _without(listed, tuple(f"{capfirst(link.verbose_name)}: " for link in links)),
            {name: count for name, count in counts.items() if str(name) not in plurals},
            *rest,
        )

    def lock(self, row: Any) -> None:
        """Makes saves of this page take turns."""
        type(row)._default_manager.select_for_update().filter(pk=row.pk).exists()

    def _refuse_if_stale(self, request: HttpRequest, object_id: str) -> None:
        row = self.get_object(request, object_id)
        if row is None or not self.has_change_permission(request, row):
            return
        self.lock(row)
        # A script that posts the fields without opening the page has nothing to be stale about.
        if OPENED_WITH not in request.POST or (row := self.get_object(request, object_id)) is None:
            return
        page, opened_with = self._stored_page(request, row), pages.unsign(request.POST[OPENED_WITH])
        if (stored := page.fingerprints()) != opened_with:
            merge = pages.Merge(page, opened_with, request.POST)
            merge.data[OPENED_WITH] = pages.sign(stored)
            request.POST = merge.data  # type: ignore[assignment]
            raise Refusal(STALE, merge.their_changes, merge.clashes)

    def _stored_page(self, request: HttpRequest, row: Any) -> pages.Page:
        formsets = [
            formset(instance=row, queryset=inline.get_queryset(request))
            for formset, inline in self.get_formsets_with_inlines(request, row)
        ]
        return pages.Page(self.get_form(request, row, change=True)(instance=row), formsets)

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        form = super().get_form(request, obj, change=change, **options)
        if not hasattr(request, "refusal"):
            return form

        class RefusedForm(form):  # type: ignore[misc,valid-type]
            def is_valid(self) -> bool:
                super().is_valid()
                return False

        return RefusedForm

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        doomed = rows.doomed_rows(formsets)
        kept = [form, *(each for formset in formsets for each in rows.kept_forms(formset))]
        if errors := rows.choices_among(doomed, kept):
            raise Refusal("Nothing was saved: a row is both chosen and deleted.", field_errors=errors)
        form.save_m2m()
        for formset in formsets:
            rows.save_rows(formset)
        # Only now is it known which rows still point to those that go.
        if casualties := rows.casualties(doomed):
            confirmation = str(zlib.crc32(repr(casualties).encode()))
            if request.POST.get(CONFIRMED) != confirmation:
                message = "Nothing is saved yet, because deleting would affect other rows."
                raise Refusal(message, casualties, confirmation=confirmation)
        for row in doomed:
            type(row)._default_manager.filter(pk=row.pk).delete()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        form = context["adminform"].form
        formsets = [inline.formset for inline in context["inline_admin_formsets"]]
        if form.is_bound:
            context["opened_with"] = request.POST.get(OPENED_WITH)
        elif context["original"] and self.has_change_permission(request, context["original"]):
            context["opened_with"] = pages.sign(pages.Page(form, formsets).fingerprints())
        if refusal := getattr(request, "refusal", None):
            context["refusal"] = refusal
            _add_errors([form, *(each for formset in formsets for each in formset)], refusal.field_errors)
        response: HttpResponse = super().render_change_form(request, context, *args, **kwargs)
        return response


def _without(listed: Sequence[Any], prefixes: tuple[str, ...]) -> list[Any]:
    """Django's nested list of what a deletion takes, less the lines that begin so."""
    kept = (_without(each, prefixes) if isinstance(each, list) else each for each in listed)
    return [each for each in kept if each and (isinstance(each, list) or not each.startswith(prefixes))]


def _add_errors(page_forms: Sequence[forms.BaseForm], errors: Mapping[str, str]) -> None:
    for form in page_forms:
        for bound in form:
            if bound.html_name in errors:
                form.add_error(bound.name, errors[bound.html_name])


def protect(*models: Any) -> None:
    """Gives the mixin to admins that another package registered."""
    for model in models:
        theirs = type(admin.site.get_model_admin(model))
        admin.site.unregister(model)
        admin.site.register(model, type(theirs.__name__, (SafeForms, theirs), {}))
