"""The grooming game's scenarios as tables, for authors to edit. They hold the answer key."""

from django.db import models
from django.db.models import Q

from sprintboard.domain.triage import DECISIONS, PRIORITIES
from sprintboard.episodes.fields import LinesField, ListField, choices
from sprintboard.episodes.models import Scenario
from sprintboard.games.grooming.scenario import AUTHOR_TYPES


class Repository(Scenario):
    """One grooming scenario: a project, with its policy and its issues."""

    project = models.CharField(max_length=500, help_text="Its name, a comma, and what it is.")
    max_steps = models.PositiveIntegerField(default=150)
    inbox = ListField(help_text="If given, only these issues are decided. The others can be searched.")

    class Meta:
        verbose_name_plural = "repositories"


class Rule(models.Model):
    repository = models.ForeignKey(Repository, models.CASCADE, related_name="policy")
    name = models.CharField(max_length=60)
    text = models.TextField(max_length=2_000)

    class Meta:
        ordering = ["id"]
        verbose_name = "policy rule"
        constraints = [models.UniqueConstraint(fields=["repository", "name"], name="rule_name_is_unique")]

    def __str__(self) -> str:
        return self.name


class Issue(models.Model):
    repository = models.ForeignKey(Repository, models.CASCADE, related_name="issues")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=500)
    body = models.TextField(blank=True)
    labels = ListField()
    author_type = models.CharField(max_length=20, choices=choices(AUTHOR_TYPES), default="user")
    age_days = models.PositiveIntegerField("days idle", default=0)
    linked_prs = ListField("linked pull requests")
    is_pr = models.BooleanField("is a pull request", default=False)

    # The answer key
    decision = models.CharField("right decision", max_length=10, choices=choices(DECISIONS))
    priority = models.CharField(max_length=12, choices=choices(PRIORITIES), blank=True)
    duplicate_of = models.ForeignKey("self", models.RESTRICT, null=True, blank=True, related_name="+")
    security = models.BooleanField("is a security report", default=False)
    rule = models.ForeignKey(
        Rule,
        models.RESTRICT,
        null=True,
        blank=True,
        verbose_name="deciding rule",
        help_text="Needed before publishing. A new rule is offered once it is saved.",
    )
    evidence = LinesField(help_text="Quotes from the issue that decide it, one to a line.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["repository", "number"], name="issue_number_is_unique"),
            models.CheckConstraint(
                condition=(Q(decision="keep") & ~Q(priority="")) | (~Q(decision="keep") & Q(priority="")),
                name="kept_issues_have_a_priority",
                violation_error_message="Give a priority if, and only if, the decision is keep.",
            ),
            models.CheckConstraint(
                condition=Q(decision="duplicate", duplicate_of__isnull=False)
                | (~Q(decision="duplicate") & Q(duplicate_of=None)),
                name="duplicates_have_an_original",
                violation_error_message="Name an original if, and only if, the decision is duplicate.",
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.number} {self.title}"
