"""The admin pages on which staff write campaigns. A quarter is too long for one page, so it has several."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from pydantic import BaseModel

from planning.campaigns import models
from sprintboard.domain.work import Skill
from sprintboard.episodes.authoring.admin import ScenarioAdmin
from sprintboard.episodes.authoring.parts import PartAdmin, RowsInline, TableInline
from sprintboard.games.campaign import scenario as parts
from sprintboard.web.admin.rows import RowFormSet, kept_forms


class Pace(BaseModel):
    """One entry in a developer's `pace`."""

    skill: Skill
    days: parts.Factor


class DeveloperInline(TableInline):
    model = models.Developer
    part = parts.Developer
    show_change_link = True
    verbose_name_plural = "team (a Change link edits skills, record and absences)"


class StakeholderInline(TableInline):
    model = models.Stakeholder
    part = parts.Stakeholder
    show_change_link = True
    verbose_name_plural = "stakeholders (a Change link edits the record)"


class ModuleInline(TableInline):
    model = models.Module
    part = parts.Module


class FeatureInline(TableInline):
    model = models.Feature
    part = parts.Feature
    fields = ("key", "title", "sponsor", "claim", "value", "arrives_on")
    menus = {"sponsor": "campaign"}
    show_change_link = True
    verbose_name_plural = "features (a Change link edits the stories, thread and deadline)"


class UpkeepInline(TableInline):
    model = models.Story
    part = parts.CampaignStory
    fields = ("position", "key", "title", "kind", "skill", "module", "estimate", "effort", "arrives_on")
    menus = {"module": "campaign"}
    show_change_link = True
    verbose_name_plural = "cleanups, precautions and incidents (a Change link edits the rest)"

    def get_queryset(self, request: HttpRequest) -> QuerySet[models.Story]:
        return super().get_queryset(request).filter(feature=None)


@admin.register(models.Campaign)
class CampaignAdmin(ScenarioAdmin):
    game = "campaign"
    part = parts.CampaignScenario
    fields = ["title", ("slug", "difficulty"), "briefing", ("sprints", "tail_days", "luck")]
    inlines = [DeveloperInline, StakeholderInline, ModuleInline, FeatureInline, UpkeepInline]


class CampaignPartAdmin(PartAdmin):
    game = "campaign"
    scenario_field = "campaign"
    list_display = ["__str__", "campaign"]
    list_select_related = ["campaign"]
    list_filter = ["campaign"]
    # A name or an id is edited in its list, where a repeat is noticed.
    readonly_fields = ["campaign", "name"]


class PaceInline(TableInline):
    model = models.Pace
    part = Pace


class PastStoryInline(TableInline):
    model = models.PastStory
    part = parts.PastStory


class AbsenceInline(TableInline):
    model = models.Absence
    part = parts.Absence


@admin.register(models.Developer)
class DeveloperAdmin(CampaignPartAdmin):
    inlines = [PaceInline, PastStoryInline, AbsenceInline]


class PastRequestInline(TableInline):
    model = models.PastRequest
    part = parts.PastRequest


@admin.register(models.Stakeholder)
class StakeholderAdmin(CampaignPartAdmin):
    part = parts.Stakeholder
    inlines = [PastRequestInline]


class FeatureStories(RowFormSet):
    def clean(self) -> None:
        for form in kept_forms(self):
            form.instance.campaign = self.instance.campaign
        super().clean()


class FeatureStoryInline(RowsInline):
    model = models.Story
    part = parts.CampaignStory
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
    part = parts.Comment


class DeadlineInline(TableInline):
    model = models.Deadline
    part = parts.Deadline


@admin.register(models.Feature)
class FeatureAdmin(CampaignPartAdmin):
    part = parts.Feature
    search_fields = ["key", "title"]
    readonly_fields = ["campaign", "key"]
    menus = {"sponsor": "campaign__features"}
    inlines = [FeatureStoryInline, CommentInline, DeadlineInline]


class SupplierInline(TableInline):
    model = models.Supplier
    part = parts.Supplier


@admin.register(models.Story)
class StoryAdmin(CampaignPartAdmin):
    part = parts.CampaignStory
    list_display = ["__str__", "campaign", "kind", "position", "estimate"]
    list_filter = ["campaign", "kind"]
    search_fields = ["key", "title"]
    readonly_fields = ["campaign", "key"]
    menus = dict.fromkeys(("feature", "module", "depends_on", "prevents"), "campaign__stories")
    inlines = [SupplierInline]
