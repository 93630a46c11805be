"""The tables of stored campaigns. `tables.py` copies them to and from the scenario format."""

from typing import get_args

from django.db import models
from django.db.models import F, Q

from sprintboard.episodes.fields import choices
from sprintboard.episodes.models import Scenario
from sprintboard.games.campaign.scenario import MAX_SPRINTS, StoryKind

WORD, SKILL, LINE = 30, 60, 500


def _rule(name: str, condition: Q, message: str) -> models.CheckConstraint:
    return models.CheckConstraint(condition=condition, name=name, violation_error_message=message)


def _unique(name: str, field: str) -> models.UniqueConstraint:
    return models.UniqueConstraint(fields=["campaign", field], name=name)


class Campaign(Scenario):
    briefing = models.TextField(blank=True)
    sprints = models.PositiveIntegerField(default=1)
    tail_days = models.PositiveIntegerField(
        default=20, help_text="Live features pay this long after the end."
    )
    luck = models.BigIntegerField(default=0, help_text="Hidden. It fixes the error in each answer and spike.")

    class Meta:
        constraints = [
            _rule(
                "campaign_length",
                Q(sprints__range=(1, MAX_SPRINTS)),
                f"A campaign has 1 to {MAX_SPRINTS} sprints.",
            )
        ]


class Row(models.Model):
    """Rows keep the order in which they were written."""

    class Meta:
        abstract = True
        ordering = ["id"]


class Developer(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="team")
    name = models.CharField(max_length=WORD, help_text="One word.")

    class Meta(Row.Meta):
        constraints = [_unique("campaign_developer_is_unique", "name")]

    def __str__(self) -> str:
        return self.name


class Pace(Row):
    developer = models.ForeignKey(Developer, models.CASCADE, related_name="paces")
    skill = models.CharField(max_length=SKILL)
    days = models.FloatField(default=1, help_text="Hidden. The days that they take for a day's effort.")

    class Meta(Row.Meta):
        verbose_name = "skill"
        constraints = [
            models.UniqueConstraint(fields=["developer", "skill"], name="pace_skill_is_unique"),
            _rule("pace_is_positive", Q(days__gt=0), "A pace is more than 0."),
        ]

    def __str__(self) -> str:
        return self.skill


class PastStory(Row):
    developer = models.ForeignKey(Developer, models.CASCADE, related_name="record")
    skill = models.CharField(max_length=SKILL)
    estimate = models.FloatField()
    took = models.FloatField()

    class Meta(Row.Meta):
        verbose_name_plural = "past stories"
        constraints = [
            _rule("past_days_are_positive", Q(estimate__gt=0, took__gt=0), "Days are more than 0.")
        ]

    def __str__(self) -> str:
        return self.skill


class Absence(Row):
    developer = models.ForeignKey(Developer, models.CASCADE, related_name="absences")
    announced_on = models.PositiveIntegerField(default=1)
    first_day = models.PositiveIntegerField()
    last_day = models.PositiveIntegerField(null=True, blank=True, help_text="Empty if they leave for good.")
    reason = models.CharField(max_length=LINE)

    class Meta(Row.Meta):
        constraints = [
            _rule(
                "absence_days_are_in_order",
                Q(announced_on__lte=F("first_day")) & (Q(last_day=None) | Q(last_day__gte=F("first_day"))),
                "An absence is announced, begins and ends, in that order.",
            )
        ]

    def __str__(self) -> str:
        return self.reason


class Stakeholder(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stakeholders")
    name = models.CharField(max_length=WORD, help_text="One word.")
    role = models.CharField(max_length=LINE)
    bias = models.FloatField(default=1, help_text="Hidden. What they say a dollar of value is worth.")

    class Meta(Row.Meta):
        constraints = [
            _unique("campaign_stakeholder_is_unique", "name"),
            _rule("bias_is_positive", Q(bias__gt=0), "A bias is more than 0."),
        ]

    def __str__(self) -> str:
        return self.name


class PastRequest(Row):
    stakeholder = models.ForeignKey(Stakeholder, models.CASCADE, related_name="record")
    title = models.CharField(max_length=LINE)
    claimed = models.PositiveIntegerField(help_text="Dollars a day.")
    earned = models.PositiveIntegerField(help_text="Dollars a day.")

    def __str__(self) -> str:
        return self.title


class Module(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="modules")
    name = models.CharField(max_length=SKILL)
    debt = models.FloatField(default=1, help_text="Work here takes this many times as long, until a cleanup.")

    class Meta(Row.Meta):
        constraints = [
            _unique("campaign_module_is_unique", "name"),
            _rule("debt_never_speeds_work", Q(debt__gte=1), "Debt is 1 or more."),
        ]

    def __str__(self) -> str:
        return self.name


class Feature(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="features")
    key = models.CharField("id", max_length=WORD)
    title = models.CharField(max_length=LINE)
    pitch = models.TextField(blank=True)
    sponsor = models.ForeignKey(Stakeholder, models.RESTRICT, related_name="+")
    claim = models.PositiveIntegerField(help_text="What the sponsor says that it will earn a day.")
    value = models.PositiveIntegerField(help_text="Hidden. What it earns a day.")
    arrives_on = models.PositiveIntegerField(default=1)
    urgent = models.BooleanField(default=False, help_text="It arrives at the top of the order.")

    class Meta(Row.Meta):
        constraints = [_unique("campaign_feature_is_unique", "key")]

    def __str__(self) -> str:
        return f"{self.key} {self.title}"


class Deadline(Row):
    feature = models.OneToOneField(Feature, models.CASCADE)
    kind = models.CharField(max_length=10, choices=choices(("contract", "fine")))
    day = models.PositiveIntegerField()
    amount = models.PositiveIntegerField()
    void = models.BooleanField(default=False, help_text="Hidden. No money moves. The thread should say why.")

    def __str__(self) -> str:
        return f"{self.kind}, day {self.day}"


class Comment(Row):
    feature = models.ForeignKey(Feature, models.CASCADE, related_name="thread")
    author = models.CharField(max_length=LINE)
    text = models.CharField(max_length=LINE)

    def __str__(self) -> str:
        return self.author


class Story(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stories")
    position = models.PositiveIntegerField(help_text="The autopilot takes the lowest first.")
    key = models.CharField("id", max_length=WORD)
    title = models.CharField(max_length=LINE)
    description = models.TextField(blank=True)
    kind = models.CharField(max_length=10, choices=choices(get_args(StoryKind)), default="feature")
    feature = models.ForeignKey(Feature, models.CASCADE, null=True, blank=True, related_name="stories")
    skill = models.CharField(max_length=SKILL)
    module = models.ForeignKey(Module, models.RESTRICT, null=True, blank=True, related_name="+")
    estimate = models.FloatField(help_text="Days.")
    effort = models.FloatField(help_text="Hidden. The days that it takes at a pace of 1, without debt.")
    depends_on = models.ManyToManyField("self", symmetrical=False, blank=True, related_name="+")
    arrives_on = models.PositiveIntegerField(default=1, help_text="A feature's stories arrive with it.")
    prevents = models.OneToOneField(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Hidden. The incident that a precaution averts. A false alarm has none.",
    )
    daily_cost = models.PositiveIntegerField(default=0, help_text="What an open incident costs a day.")

    class Meta:
        ordering = ["position", "id"]
        verbose_name_plural = "stories"
        constraints = [
            _unique("campaign_story_is_unique", "key"),
            _rule("story_days_are_positive", Q(estimate__gt=0, effort__gt=0), "Days are more than 0."),
            _rule(
                "feature_stories_have_a_feature",
                Q(kind="feature", feature__isnull=False) | (~Q(kind="feature") & Q(feature=None)),
                "A story has a feature exactly when its kind is 'feature'.",
            ),
            _rule(
                "cleanup_has_a_module",
                ~Q(kind="cleanup") | Q(module__isnull=False),
                "A cleanup names its module.",
            ),
            _rule(
                "only_precautions_prevent",
                Q(kind="precaution") | Q(prevents=None),
                "Only a precaution prevents an incident.",
            ),
            _rule(
                "only_incidents_cost",
                Q(kind="incident") | Q(daily_cost=0),
                "Only an incident has a daily cost.",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.key} {self.title}"


class Supplier(Row):
    story = models.OneToOneField(Story, models.CASCADE)
    name = models.CharField(max_length=LINE)
    promised_on = models.PositiveIntegerField()
    delivers_on = models.PositiveIntegerField(help_text="Hidden until the promised day.")

    class Meta(Row.Meta):
        constraints = [
            _rule(
                "supplier_is_never_early",
                Q(delivers_on__gte=F("promised_on")),
                "A supplier delivers on the promised day or later.",
            )
        ]

    def __str__(self) -> str:
        return self.name
