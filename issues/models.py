from django.db import models
from django.db.models import Q

from planning.boards.models import Board, Item
from sprintboard.episodes.fields import LinesField, ListField, choices
from sprintboard.episodes.models import Scenario
from sprintboard.games.grooming.scenario import AUTHOR_TYPES, DECISIONS, PRIORITIES


class Repository(Scenario):
    project = models.CharField(max_length=500, help_text="Its name, a comma, and what it is.")
    max_steps = models.PositiveIntegerField(default=150)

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

    decision = models.CharField("right decision", max_length=10, choices=choices(DECISIONS))
    priority = models.CharField(max_length=12, choices=choices(PRIORITIES), blank=True)
    duplicate_of = models.ForeignKey("self", models.RESTRICT, null=True, blank=True, related_name="+")
    security = models.BooleanField("is a security report", default=False)
    rule = models.ForeignKey(Rule, models.RESTRICT, verbose_name="deciding rule")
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


OUTCOMES = (*DECISIONS, *PRIORITIES)


class Triage(models.Model):
    """What was decided about an item of a real tracker. A priority implies that it is kept."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True)
    outcome = models.CharField(max_length=12, choices=choices(OUTCOMES))
    original = models.ForeignKey(Item, models.CASCADE, null=True, related_name="+")
    decided = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(outcome="duplicate", original__isnull=False)
                | (~Q(outcome="duplicate") & Q(original=None)),
                name="triaged_duplicates_have_an_original",
            ),
            models.CheckConstraint(condition=~Q(original=models.F("item")), name="nothing_duplicates_itself"),
        ]

    def __str__(self) -> str:
        return self.outcome


class DuplicateSearch(models.Model):
    """Asks a worker to look for a board's duplicates, and again after each import."""

    board = models.OneToOneField(Board, models.CASCADE, primary_key=True)
    covers = models.DateTimeField(null=True, help_text="The import that it last finished with.")
    lease_ends = models.DateTimeField(null=True)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Duplicates in {self.board}"


class Lookalikes(models.Model):
    item = models.OneToOneField(Item, models.CASCADE, primary_key=True)
    found = models.JSONField(help_text="Pairs of an earlier item's id and its likeness, best first.")

    def __str__(self) -> str:
        return f"Items like {self.item_id}"
