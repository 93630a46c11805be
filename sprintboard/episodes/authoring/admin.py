"""The admin that every game's scenarios share: clone, generate, import, export, preview and publish."""

from collections.abc import Callable
from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.options import BaseModelAdmin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path

from sprintboard.accounts.callers import caller_of
from sprintboard.episodes.authoring.forms import GenerateForm, ImportForm
from sprintboard.episodes.models import Scenario
from sprintboard.episodes.services import scenarios
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.errors import InvalidInput
from sprintboard.games.core import types
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.registry import get_game
from sprintboard.games.core.scenario_files import dump_scenario
from sprintboard.web.downloads import attachment


class ValidatingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Runs the validator after an edit.

    That takes seconds, and on SQLite every step waits for the form's transaction, so it follows the commit.
    """

    def scenario_of(self, row: Any) -> Scenario:
        raise NotImplementedError

    def save_related(self, request: Any, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        request.saved_scenario = self.scenario_of(form.instance)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().changeform_view(request, *args, **kwargs)
        if row := getattr(request, "saved_scenario", None):
            return self.after_commit(request, row) or response
        return response

    def after_commit(self, request: HttpRequest, row: Scenario) -> HttpResponse | None:
        """The edit is kept whatever the validator finds. A response replaces the usual one."""
        if problems := scenarios.problems_of(row):
            lead = "It is live, but the validator objects" if row.published else "It cannot be published yet"
            messages.warning(request, f"Saved. {lead}: {' '.join(problems)}")
        return None


class ScenarioAdmin(ValidatingAdmin):
    game: ClassVar[str]
    change_form_template = "admin/scenario_form.html"
    change_list_template = "admin/scenario_list.html"
    list_display = ["title", "slug", "difficulty", "built_in", "published"]
    list_filter = ["published", "built_in", "difficulty"]
    search_fields = ["title", "slug"]
    actions = ["publish_selected", "withdraw_selected"]

    def get_readonly_fields(self, request: HttpRequest, obj: Scenario | None = None) -> list[str]:
        return ["slug"] if obj and obj.built_in else []

    def games(self) -> list[AnyGame]:
        """The games whose scenarios this table holds."""
        return [get_game(self.game)]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        game = obj.game if obj else self.game

        class Form(super().get_form(request, obj, change, **options)):  # type: ignore[misc]
            def clean_slug(self) -> str:
                slug = str(self.cleaned_data["slug"]).lower()
                others = Scenario.objects.filter(game=game, slug=slug).exclude(pk=self.instance.pk)
                if slug in scenarios.reserved_ids(game) or others.exists():
                    raise forms.ValidationError("Another scenario of this game has that id.")
                return slug

        return Form

    def has_delete_permission(self, request: HttpRequest, obj: Scenario | None = None) -> bool:
        return not (obj and obj.built_in) and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: Scenario, form: Any, change: bool) -> None:
        obj.game = obj.game or self.game
        obj.save()

    def scenario_of(self, row: Scenario) -> Scenario:
        return row

    # Buttons on the change page. Each saves the form first.

    def after_commit(self, request: HttpRequest, row: Scenario) -> HttpResponse | None:
        if "_publish" not in request.POST:
            super().after_commit(request, row)
        buttons: dict[str, Callable[[HttpRequest, Scenario], HttpResponse]] = {
            "_publish": self._publish,
            "_preview": self._preview,
            "_clone": lambda request, row: self._open_draft(request, scenarios.as_authored(row)),
        }
        for name, handle in buttons.items():
            if name in request.POST:
                try:
                    return handle(request, row)
                except InvalidInput as error:
                    messages.error(request, str(error))
                    return redirect(request.path)
        return None

    def _publish(self, request: HttpRequest, row: Scenario) -> HttpResponse:
        scenarios.publish(row)
        messages.success(request, f"'{row.title}' is published. Its task id is {row.slug}.")
        return redirect(request.path)

    def _preview(self, request: HttpRequest, row: Scenario) -> HttpResponse:
        wanted = StartRequest(game=row.game, task_id=row.slug, mode="practice")
        return redirect(start_episode(caller_of(request), wanted).episode)

    def _open_draft(self, request: HttpRequest, scenario: types.Scenario) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        row = scenarios.create_scenario(scenario)
        messages.success(request, f"Here is your draft, {row.slug}. Players will see it once you publish it.")
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", row.pk)

    @admin.action(description="Publish the selected scenarios", permissions=["change"])
    def publish_selected(self, request: HttpRequest, rows: QuerySet[Scenario]) -> None:
        for row in rows:
            try:
                self._publish(request, row)
            except InvalidInput as error:
                messages.error(request, str(error))

    @admin.action(description="Withdraw the selected scenarios", permissions=["change"])
    def withdraw_selected(self, request: HttpRequest, rows: QuerySet[Scenario]) -> None:
        withdrawn = rows.filter(built_in=False).update(published=False)
        messages.success(request, f"Withdrawn: {withdrawn}. Built-in scenarios always stay published.")

    # Pages of our own

    def get_urls(self) -> list[URLPattern]:
        pages: dict[str, Callable[..., HttpResponse]] = {
            "generate/": self.generate,
            "import/": self.import_file,
            "<int:pk>/export/": self.export,
        }
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        own = [
            path(route, self.admin_site.admin_view(view), name=f"{prefix}_{view.__name__}")
            for route, view in pages.items()
        ]
        return own + super().get_urls()

    def form_page(
        self, request: HttpRequest, title: str, form: forms.Form, make: Callable[[Any], types.Scenario]
    ) -> HttpResponse:
        """A page whose form makes a draft. `make` turns the form's cleaned data into the scenario."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        if form.is_valid():
            try:
                return self._open_draft(request, make(form.cleaned_data))
            except InvalidInput as error:
                form.add_error(None, forms.ValidationError(str(error).splitlines()))
        context = self.admin_site.each_context(request) | {"title": title, "form": form, "opts": self.opts}
        return render(request, "admin/scenario_tool.html", context)

    def generate(self, request: HttpRequest) -> HttpResponse:
        form = GenerateForm(self.games(), request.POST or None)
        return self.form_page(request, "Start from a generated scenario", form, form.scenario)

    def import_file(self, request: HttpRequest) -> HttpResponse:
        form = ImportForm(self.games(), request.POST or None, request.FILES or None)
        return self.form_page(request, "Import a scenario", form, form.scenario)

    def export(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        row = get_object_or_404(self.model, pk=pk)
        try:
            text = dump_scenario(scenarios.as_authored(row))
        except InvalidInput as error:
            messages.error(request, f"It cannot be exported yet. {error}")
            return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", row.pk)
        return HttpResponse(text, "application/yaml; charset=utf-8", headers=attachment(f"{row.slug}.yaml"))


class OwnMenus(BaseModelAdmin):  # type: ignore[type-arg]
    """Menus offer only the rows of the scenario that is being edited."""

    menus: ClassVar[dict[str, str]] = {}
    """For each field with a menu, the lookup from its rows to the row whose page this is."""

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name not in self.menus:
            return super().formfield_for_dbfield(db_field, request, **options)
        page_id = request.resolver_match and request.resolver_match.kwargs.get("object_id")
        rows = db_field.related_model.objects.filter(**{self.menus[db_field.name]: page_id or 0})
        field = db_field.formfield(queryset=rows)
        # Read once here, or every row on the page would run the query again.
        field.choices = list(iter(field.choices))
        return field


class RowsInline(OwnMenus, admin.StackedInline):  # type: ignore[type-arg]
    extra = 0
    classes = ["collapse"]


class PartAdmin(OwnMenus, ValidatingAdmin):
    """A row that is added on its scenario's page, and has a page of its own for editing."""

    scenario_field: ClassVar[str]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def scenario_of(self, row: Any) -> Scenario:
        scenario: Scenario = getattr(row, self.scenario_field)
        return scenario
