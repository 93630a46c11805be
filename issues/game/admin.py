"""The admin in which staff write grooming scenarios."""

from django.contrib import admin

from issues.game import models
from sprintboard.episodes.authoring.admin import ScenarioAdmin
from sprintboard.episodes.authoring.parts import RowsInline
from sprintboard.games.grooming.scenario import GroomingScenario, Issue, Rule


class RuleInline(RowsInline):
    model = models.Rule
    part = Rule


class IssueInline(RowsInline):
    model = models.Issue
    part = Issue
    fields = (
        ("number", "title"),
        "body",
        ("labels", "author_type", "age_days"),
        ("is_pr", "linked_prs"),
        ("decision", "priority", "security"),
        ("duplicate_of", "rule"),
        "evidence",
    )
    menus = {"duplicate_of": "repository", "rule": "repository"}


@admin.register(models.Repository)
class RepositoryAdmin(ScenarioAdmin):
    game = "grooming"
    part = GroomingScenario
    fields = ["title", ("slug", "difficulty"), "project", "max_steps", "inbox"]
    inlines = [RuleInline, IssueInline]
