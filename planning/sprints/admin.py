"""The admin pages on which staff write sprint scenarios."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path

from planning.sprints import models
from sprintboard.domain.team import Developer
from sprintboard.domain.work import FinishedStory, OutsideWork
from sprintboard.episodes.authoring.admin import ScenarioAdmin
from sprintboard.episodes.authoring.parts import PartAdmin, RowsInline, TableInline
from sprintboard.episodes.fields import choices
from sprintboard.episodes.services.scenarios import as_authored, retitled
from sprintboard.games.core.types import Scenario
from sprintboard.games.sprint.generator.faults import FAULTS
from sprintboard.games.sprint.generator.recipes import with_faults
from sprintboard.games.sprint.scenario import CHECK_NAMES, Capability, Epic, SprintScenario, Story
from sprintboard.web.admin.rows import RowForm

STORY_FIELDS = (
    ("key", "title"),
    ("type", "severity", "priority"),
    ("estimate", "value", "skills"),
    ("in_sprint", "assignee", "epic"),
    "description",
    "criteria",
    "scope",
    ("needs", "awaits"),
    ("size", "vague", "outranked_by"),
)


class TeamInline(RowsInline):
    model = models.Team
    part = SprintScenario
    classes = []
    min_num = 1
    can_delete = False
    show_change_link = True
    verbose_name = "team (its Change link edits the developers)"


class StoryInline(RowsInline):
    model = models.Story
    part = Story
    fk_name = "sprint"
    fields = STORY_FIELDS
    menus = {
        "assignee": "team__sprint",
        **dict.fromkeys(("epic", "needs", "awaits", "outranked_by"), "sprint"),
    }


class EpicInline(RowsInline):
    model = models.Epic
    part = Epic
    show_change_link = True
    verbose_name_plural = "epics (a Change link edits the capabilities)"


class OutsideInline(RowsInline):
    model = models.OutsideWork
    part = OutsideWork


class FinishedInline(RowsInline):
    model = models.FinishedStory
    part = FinishedStory


class SprintForm(RowForm):
    checks = forms.MultipleChoiceField(
        choices=choices(CHECK_NAMES), initial=CHECK_NAMES, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["checks"] = self.initial.get("checks") or CHECK_NAMES


class FaultsForm(forms.Form):
    faults = forms.MultipleChoiceField(choices=choices(tuple(FAULTS)), widget=forms.CheckboxSelectMultiple)
    stories = forms.IntegerField(
        min_value=1, max_value=6, initial=1, help_text="How many each fault affects."
    )
    seed = forms.IntegerField(min_value=0, initial=1, help_text="Another seed puts the faults elsewhere.")


@admin.register(models.Sprint)
class SprintAdmin(ScenarioAdmin):
    game = "sprint"
    part = SprintScenario
    form = SprintForm
    change_form_template = "admin/sprint_form.html"
    fields = [
        "title",
        ("slug", "difficulty"),
        "alert",
        ("budget", "max_steps", "sprint_days"),
        "maximise_value",
        "checks",
    ]
    inlines = [TeamInline, StoryInline, EpicInline, OutsideInline, FinishedInline]

    def get_urls(self) -> list[URLPattern]:
        faults = path(
            "<int:pk>/faults/", self.admin_site.admin_view(self.faults), name="sprints_sprint_faults"
        )
        return [faults, *super().get_urls()]

    def faults(self, request: HttpRequest, pk: int) -> HttpResponse:
        row = get_object_or_404(models.Sprint, pk=pk)

        def make_scenario(data: dict[str, Any]) -> Scenario:
            scenario = as_authored(row)
            assert isinstance(scenario, SprintScenario)
            faulty = with_faults(scenario, data["faults"], data["stories"], data["seed"])
            return retitled(faulty, "with faults")

        return self.form_page(
            request, f"Copy '{row.title}' with faults added", FaultsForm(request.POST or None), make_scenario
        )


class SprintPartAdmin(PartAdmin):
    game = "sprint"
    scenario_field = "sprint"


class DeveloperInline(TableInline):
    model = models.Developer
    part = Developer


@admin.register(models.Team)
class TeamAdmin(SprintPartAdmin):
    part = SprintScenario
    list_display = ["product", "sprint"]
    list_select_related = ["sprint"]
    readonly_fields = ["sprint"]
    inlines = [DeveloperInline]


class CapabilityInline(TableInline):
    model = models.Capability
    part = Capability


@admin.register(models.Epic)
class EpicAdmin(SprintPartAdmin):
    part = Epic
    list_display = ["key", "title", "sprint"]
    list_display_links = ["key", "title"]
    list_select_related = ["sprint"]
    readonly_fields = ["sprint", "key"]
    inlines = [CapabilityInline]


@admin.register(models.Story)
class StoryAdmin(SprintPartAdmin):
    """Finds a story across scenarios. Its links are edited on its scenario's page."""

    part = Story
    list_display = ["key", "title", "sprint", "estimate", "assignee"]
    list_display_links = ["key", "title"]
    list_select_related = ["sprint", "assignee"]
    list_filter = ["sprint"]
    search_fields = ["key", "title"]
    readonly_fields = ["sprint", "key", "in_sprint", "assignee", "epic", "needs", "awaits", "outranked_by"]
    fields = ["sprint", *STORY_FIELDS]
