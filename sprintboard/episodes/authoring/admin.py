"""The admin that every game's scenarios share: clone, generate, import, export, preview and publish."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path

from sprintboard.accounts.callers import caller_of
from sprintboard.episodes.authoring.forms import GenerateForm, ImportForm
from sprintboard.episodes.authoring.parts import ValidatingAdmin, may, report_status
from sprintboard.episodes.authoring.status import admin_url, label_of, status_of
from sprintboard.episodes.models import Scenario
from sprintboard.episodes.services import publishing, scenarios
from sprintboard.episodes.services.counting import count_episode
from sprintboard.episodes.services.starting import store_episode
from sprintboard.errors import InvalidInput
from sprintboard.games.core import types
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.registry import get_game
from sprintboard.web.admin.confirming import asks_first
from sprintboard.web.downloads import attachment
from sprintboard.web.errors import Conflict


class ScenarioAdmin(ValidatingAdmin):
    change_form_template = "admin/scenario_form.html"
    change_list_template = "admin/scenario_list.html"
    list_display = ["title", "slug", "difficulty", "built_in", "state"]
    list_select_related = ["validation"]
    list_filter = ["published", "built_in", "difficulty"]
    search_fields = ["title", "slug"]
    actions = ["publish_selected", "withdraw_selected"]

    def get_readonly_fields(self, request: HttpRequest, obj: Scenario | None = None) -> list[str]:
        """Players and runs name a published scenario by its id."""
        return ["slug"] if obj and obj.published else []

    @admin.display(ordering="published")
    def state(self, row: Scenario) -> str:
        return label_of(row)

    def games(self) -> list[AnyGame]:
        """The games whose scenarios this table holds."""
        return [get_game(self.game)]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        game = obj.game if obj else self.game

        class Form(super().get_form(request, obj, change, **options)):  # type: ignore[misc]
            def clean_slug(self) -> str:
                slug = str(self.cleaned_data["slug"]).lower()
                if not slug[0].isalnum():
                    raise forms.ValidationError("An id begins with a letter or a digit.")
                others = Scenario.objects.filter(game=game, slug=slug).exclude(pk=self.instance.pk)
                if slug in scenarios.reserved_ids(game) or others.exists():
                    raise forms.ValidationError("Another scenario of this game has that id.")
                return slug

        return Form

    def has_delete_permission(self, request: HttpRequest, obj: Scenario | None = None) -> bool:
        is_allowed = may(request, "delete", self.game) or super().has_delete_permission(request, obj)
        return is_allowed and not (obj and obj.built_in)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return may(request, "add", self.game) or super().has_add_permission(request)

    def save_model(self, request: HttpRequest, obj: Scenario, form: Any, change: bool) -> None:
        obj.game = obj.game or self.game
        obj.save()

    def scenario_of(self, row: Scenario) -> Scenario:
        return row

    # Buttons on the change page. Each saves the form first.

    def wants_publishing(self, request: HttpRequest) -> bool:
        return "_publish" in request.POST and self.has_change_permission(request)

    def after_commit(self, request: HttpRequest, row: Scenario) -> HttpResponse | None:
        buttons: dict[str, Callable[[HttpRequest, Scenario], HttpResponse]] = {
            "_publish": lambda request, row: self._back_to(row),
            "_preview": self._preview,
            "_clone": lambda request, row: self._open_draft(
                request, scenarios.retitled(scenarios.as_authored(row), "copy")
            ),
        }
        for name, handle in buttons.items():
            if name in request.POST:
                try:
                    return handle(request, row)
                except InvalidInput as error:
                    messages.error(request, str(error))
                    return self._back_to(row)
        return super().after_commit(request, row)

    def _back_to(self, row: Scenario) -> HttpResponse:
        return redirect(admin_url(self.game, "change"), row.pk)

    def _preview(self, request: HttpRequest, row: Scenario) -> HttpResponse:
        """It plays the tables, even where players still get an earlier version."""
        caller = caller_of(request)
        count_episode(caller)
        env = Environment(get_game(row.game), scenarios.as_prepared(row), mode="practice")
        env.reset()
        return redirect(store_episode(env, owner=caller.user).episode)

    def _open_draft(self, request: HttpRequest, scenario: types.Scenario) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        row = scenarios.create_scenario(scenario)
        messages.success(request, f"Here is your draft, {row.slug}. Players will see it once you publish it.")
        return self._back_to(row)

    @admin.action(description="Publish the selected scenarios", permissions=["change"])
    def publish_selected(self, request: HttpRequest, rows: QuerySet[Scenario]) -> None:
        for row in rows:
            publishing.request_validation(row, publish=True)
            publishing.validate_if_quick(row)
            report_status(request, row)

    @admin.action(description="Withdraw the selected scenarios", permissions=["change"])
    @asks_first(
        "Withdraw these scenarios?",
        "Players no longer see them. Their tables are kept, but the version in play is not: "
        "edits that are not in play can then no longer be discarded.",
        "Withdraw them",
    )
    def withdraw_selected(self, request: HttpRequest, rows: QuerySet[Scenario]) -> None:
        withdrawn = list(rows.filter(built_in=False))
        for row in withdrawn:
            publishing.withdraw(row)
        messages.success(request, f"Withdrawn: {len(withdrawn)}. Built-in scenarios always stay published.")

    # Pages of our own

    def get_urls(self) -> list[URLPattern]:
        pages: dict[str, Callable[..., HttpResponse]] = {
            "generate/": self.generate,
            "import/": self.import_file,
            "<int:pk>/export/": self.export,
            "<int:pk>/status/": self.status,
            "<int:pk>/restore/": self.restore,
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
            text = scenarios.as_file(row)
        except InvalidInput as error:
            messages.error(request, f"It cannot be exported yet. {error}")
            return self._back_to(row)
        return HttpResponse(text, "application/yaml; charset=utf-8", headers=attachment(f"{row.slug}.yaml"))

    def status(self, request: HttpRequest, pk: int) -> HttpResponse:
        """The panel that a page asks for again while the validator works."""
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        row = get_object_or_404(self.model, pk=pk)
        return render(request, "admin/scenario_status.html", {"status": status_of(row.pk)})

    def restore(self, request: HttpRequest, pk: int) -> HttpResponse:
        row = get_object_or_404(self.model, pk=pk, in_play__isnull=False)
        if not self.has_change_permission(request, row):
            raise PermissionDenied
        context: dict[str, Any] = {"title": f"Discard the edits to “{row.title}”?"}
        if request.method == "POST":
            try:
                scenarios.restore_tables(row.pk, seen=request.POST.get("seen", ""))
            except Conflict as error:
                context["conflict"] = str(error)
            else:
                self.log_change(request, row, "Discarded the edits that were not in play.")
                return self._back_to(row)
        context |= {"seen": scenarios.tables_digest(row), "status": status_of(row.pk)}
        return render(request, "admin/scenario_restore.html", self.admin_site.each_context(request) | context)
