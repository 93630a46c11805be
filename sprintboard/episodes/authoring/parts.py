"""The rows of a scenario in the admin: inline on their owner's page, or on a page of their own."""

from functools import cache, partial
from typing import Annotated, Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import BaseModelAdmin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from sprintboard.episodes.authoring.status import admin_url, status_of
from sprintboard.episodes.models import Scenario
from sprintboard.episodes.plugins import plugin_for
from sprintboard.episodes.services import publishing
from sprintboard.games.core.scenario_errors import findings_in, plain_words, sentence
from sprintboard.web.admin.rows import RowForm, RowFormSet
from sprintboard.web.admin.safe_forms import SafeForms

_FORMAT_NAMES = {"number": "id"}
"""For columns that the scenario format may call something else."""


def may(request: HttpRequest, action: str, game: str) -> bool:
    """A permission on a game's scenarios, or on all scenarios, covers every row of them."""
    metas = (plugin_for(game).model._meta, Scenario._meta)
    return any(request.user.has_perm(f"{meta.app_label}.{action}_{meta.model_name}") for meta in metas)


@cache
def _adapter(part: type[BaseModel], name: str) -> TypeAdapter[Any]:
    field: Any = part.model_fields[name]
    annotation: Any = Annotated[field.annotation, None, *field.metadata]
    return TypeAdapter(annotation, config=ConfigDict(allow_inf_nan=False))


def _check_value(part: type[BaseModel], name: str, value: object) -> None:
    try:
        _adapter(part, name).validate_python(value)
    except ValidationError as error:
        found = (sentence(plain_words(problem)) for problem in findings_in(error))
        raise forms.ValidationError(list(dict.fromkeys(found))) from None


class ScenarioRows(BaseModelAdmin):  # type: ignore[type-arg]
    """What every form on a scenario's tables shares."""

    form = RowForm
    part: ClassVar[type[BaseModel] | None] = None
    """The type in the scenario format that a row becomes. Its limits are checked on the form's fields."""
    menus: ClassVar[dict[str, str]] = {}
    """For each field with a menu, the lookup from its rows to the row whose page this is."""

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name in self.menus:
            return self._own_menu(db_field, request)
        field = super().formfield_for_dbfield(db_field, request, **options)
        if field and self.part and not db_field.is_relation:
            names = (db_field.name, _FORMAT_NAMES.get(db_field.name))
            if name := next((name for name in names if name in self.part.model_fields), None):
                field.validators.append(partial(_check_value, self.part, name))
                # Validators never see an empty list.
                limits = self.part.model_fields[name].metadata
                field.required |= any(getattr(limit, "min_length", 0) for limit in limits)
        return field

    def _own_menu(self, db_field: Any, request: HttpRequest) -> Any:
        """It offers only the rows of the scenario that is being edited."""
        page_id = request.resolver_match and request.resolver_match.kwargs.get("object_id")
        rows = db_field.related_model.objects.filter(**{self.menus[db_field.name]: page_id or 0})
        field = db_field.formfield(queryset=rows)
        # Read once here, or every row on the page would run the query again.
        field.choices = list(iter(field.choices))
        if field.required and len(field.choices) == 1:
            noun = db_field.related_model._meta.verbose_name
            field.error_messages["required"] = f"Save a {noun} first. This menu will then offer it."
        return field


class _Inline(ScenarioRows):
    formset = RowFormSet
    extra = 0

    # Whoever may open or save the page may do the same to its rows. The page's own admin decides that.

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


class RowsInline(_Inline, admin.StackedInline):  # type: ignore[type-arg,misc]
    classes = ["collapse"]


class TableInline(_Inline, admin.TabularInline):  # type: ignore[type-arg,misc]
    pass


class ValidatingAdmin(ScenarioRows, SafeForms):
    """Has the scenario validated after each edit.

    On SQLite every step waits for the form's transaction, so the validator runs after the commit.
    """

    game: ClassVar[str]

    def scenario_of(self, row: Any) -> Scenario:
        raise NotImplementedError

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request) or super().has_module_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        is_author = may(request, "view", self.game) or may(request, "change", self.game)
        return is_author or super().has_view_permission(request, obj)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may(request, "change", self.game) or super().has_change_permission(request, obj)

    def lock(self, row: Any) -> None:
        publishing.lock_scenario(self.scenario_of(row).pk)

    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        request.saved_scenario = self.scenario_of(form.instance)
        publishing.request_validation(request.saved_scenario, publish=self.wants_publishing(request))

    def wants_publishing(self, request: HttpRequest) -> bool:
        return False

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().changeform_view(request, *args, **kwargs)
        if (row := getattr(request, "saved_scenario", None)) and not hasattr(request, "refusal"):
            publishing.validate_if_quick(row)
            return self.after_commit(request, row) or response
        return response

    def after_commit(self, request: HttpRequest, row: Scenario) -> HttpResponse | None:
        """The edit is kept whatever the validator finds. A response replaces the usual one."""
        # A change page shows the status itself.
        if "_continue" not in request.POST:
            report_status(request, row)
        return None

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if context["original"]:
            context["status"] = status_of(self.scenario_of(context["original"]).pk)
        return super().render_change_form(request, context, *args, **kwargs)


def report_status(request: HttpRequest, row: Scenario) -> None:
    status = status_of(row.pk)
    text = " ".join([f"“{status.row.title}”: {status.headline}", *status.findings])
    messages.add_message(request, messages.WARNING if status.findings else messages.SUCCESS, text)


class PartAdmin(ValidatingAdmin):
    """A row that is added on its scenario's page, and has a page of its own for editing."""

    scenario_field: ClassVar[str]

    def scenario_of(self, row: Any) -> Scenario:
        scenario: Scenario = getattr(row, self.scenario_field)
        return scenario

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return may(request, "change", self.game) or super().has_delete_permission(request, obj)

    def response_post_save_change(self, request: HttpRequest, obj: Any) -> Any:
        response = super().response_post_save_change(request, obj)
        if may(request, "change", self.game):
            response["Location"] = reverse(admin_url(self.game, "change"), args=[self.scenario_of(obj).pk])
        return response

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.model.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        edited = {self.scenario_of(row) for row in queryset}

        def validate() -> None:
            for row in edited:
                publishing.validate_if_quick(row)
                report_status(request, row)

        with transaction.atomic():
            for row in sorted(edited, key=lambda row: row.pk):
                publishing.lock_scenario(row.pk)
            queryset.delete()
            for row in edited:
                publishing.request_validation(row)
            transaction.on_commit(validate)
