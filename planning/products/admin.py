"""Briefs are edited in the admin. Finished episodes' documents and feedback can only be read there."""

from django import forms
from django.contrib import admin

from planning.products import models
from sprintboard.episodes.authoring.admin import ScenarioAdmin
from sprintboard.episodes.authoring.parts import RowsInline
from sprintboard.episodes.fields import choices
from sprintboard.games.product import desk
from sprintboard.games.product.scenario import MISTAKES, ProductScenario
from sprintboard.web.admin import ReadOnly
from sprintboard.web.admin.rows import RowForm


class SubjectInline(RowsInline):
    model = models.Subject
    part = desk.Subject
    fields = (("name", "effort"), "after", "done_when")


class EvidenceInline(RowsInline):
    model = models.Evidence
    part = desk.Evidence
    fields = (("number", "subject", "source"), ("year", "sample", "share"), "quote")
    menus = {"subject": "brief"}


class RequestInline(RowsInline):
    model = models.Request
    part = desk.Request
    menus = {"subject": "brief"}


class TechnologyInline(RowsInline):
    model = models.Technology
    part = desk.Technology
    fields = (("number", "name"), "abilities", ("max_users", "cost"))


class BriefForm(RowForm):
    mistakes = forms.MultipleChoiceField(
        choices=choices(MISTAKES),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="What scripted teammates get wrong at first.",
    )


@admin.register(models.Brief)
class BriefAdmin(ScenarioAdmin):
    game = "product"
    part = ProductScenario
    form = BriefForm
    inlines = [SubjectInline, EvidenceInline, RequestInline, TechnologyInline]


@admin.register(models.Document)
class DocumentAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "version", "author", "status", "episode_id"]
    list_filter = ["name"]


@admin.register(models.Feedback)
class FeedbackAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "item", "kind", "resolved", "episode_id"]
    list_filter = ["kind", "resolved"]
