"""The admin pages on which staff write campaigns. A quarter is too long for one page, so it has several."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from planning.campaigns import models
from sprintboard.episodes.authoring.admin import OwnMenus, PartAdmin, RowsInline, ScenarioAdmin


class CheckedRows(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    """Django skips a constraint that involves a field which the form leaves out. This checks them all."""

    def clean(self) -> None:
        super().clean()
        for form in self.kept_forms():
            if form.has_changed():
                try:
                    form.instance.validate_constraints()
                except forms.ValidationError as error:
                    form.add_error(None, error.messages)

    def kept_forms(self) -> list[Any]:
        sound = (form for form in self.forms if not form.errors)
        return [form for form in sound if form.cleaned_data and not form.cleaned_data.get("DELETE")]


class TableInline(OwnMenus, admin.TabularInline):  # type: ignore[type-arg]
    formset = CheckedRows
    extra = 0


class DeveloperInline(TableInline):
    model = models.Developer
    show_change_link = True
    verbose_name_plural = "team (a Change link edits skills, record and absences)"


class StakeholderInline(TableInline):
    model = models.Stakeholder
    show_change_link = True
    verbose_name_plural = "stakeholders (a Change link edits the record)"


class ModuleInline(TableInline):
    model = models.Module


class FeatureInline(TableInline):
    model = models.Feature
    fields = ("key", "title", "sponsor", "claim", "value", "arrives_on")
    menus = {"sponsor": "campaign"}
    show_change_link = True
    verbose_name_plural = "features (a Change link edits the stories, thread and deadline)"


class UpkeepInline(TableInline):
    model = models.Story
    fields = ("position", "key", "title", "kind", "skill", "module", "estimate", "effort", "arrives_on")
    menus = {"module": "campaign"}
    show_change_link = True
    verbose_name_plural = "cleanups, precautions and incidents (a Change link edits the rest)"

    def get_queryset(self, request: HttpRequest) -> QuerySet[models.Story]:
        return super().get_queryset(request).filter(feature=None)


@admin.register(models.Campaign)
class CampaignAdmin(ScenarioAdmin):
    game = "campaign"
    fields = ["title", ("slug", "difficulty"), "briefing", ("sprints", "tail_days", "luck")]
    inlines = [DeveloperInline, StakeholderInline, ModuleInline, FeatureInline, UpkeepInline]


class CampaignPartAdmin(PartAdmin):
    scenario_field = "campaign"
    list_display = ["__str__", "campaign"]
    list_select_related = ["campaign"]
    list_filter = ["campaign"]
    # A name or an id is edited in its list, where a repeat is noticed.
    readonly_fields = ["campaign", "name"]


class PaceInline(TableInline):
    model = models.Pace


class PastStoryInline(TableInline):
    model = models.PastStory


class AbsenceInline(TableInline):
    model = models.Absence


@admin.register(models.Developer)
class DeveloperAdmin(CampaignPartAdmin):
    inlines = [PaceInline, PastStoryInline, AbsenceInline]


class PastRequestInline(TableInline):
    model = models.PastRequest


@admin.register(models.Stakeholder)
class StakeholderAdmin(CampaignPartAdmin):
    inlines = [PastRequestInline]


class FeatureStories(CheckedRows):
    def clean(self) -> None:
        keys = set()
        for form in self.kept_forms():
            form.instance.campaign = self.instance.campaign
            if form.instance.key in keys:
                form.add_error("key", "Another story has that id.")
            keys.add(form.instance.key)
        super().clean()


class FeatureStoryInline(RowsInline):
    model = models.Story
    formset = FeatureStories
    classes = []
    fields = (
        ("position", "key", "title"),
        ("skill", "module"),
        ("estimate", "effort"),
        "description",
        "depends_on",
    )
    menus = dict.fromkeys(("module", "depends_on"), "campaign__features")
    show_change_link = True
    verbose_name_plural = "stories (a Change link edits the supplier)"


class CommentInline(TableInline):
    model = models.Comment


class DeadlineInline(TableInline):
    model = models.Deadline


@admin.register(models.Feature)
class FeatureAdmin(CampaignPartAdmin):
    search_fields = ["key", "title"]
    readonly_fields = ["campaign", "key"]
    menus = {"sponsor": "campaign__features"}
    inlines = [FeatureStoryInline, CommentInline, DeadlineInline]


class SupplierInline(TableInline):
    model = models.Supplier


@admin.register(models.Story)
class StoryAdmin(CampaignPartAdmin):
    list_display = ["__str__", "campaign", "kind", "position", "estimate"]
    list_filter = ["campaign", "kind"]
    search_fields = ["key", "title"]
    readonly_fields = ["campaign", "key"]
    menus = dict.fromkeys(("feature", "module", "depends_on", "prevents"), "campaign__stories")
    inlines = [SupplierInline]
