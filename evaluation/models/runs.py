import uuid
from typing import Any, cast

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from evaluation.models.agents import Agent, AgentConfig
from evaluation.models.suites import Suite
from sprintboard.episodes.fields import choices
from sprintboard.games.core.registry import get_game
from sprintboard.games.core.reports import Reporter
from sprintboard.games.core.types import SPLITS, Split


class OpenedRuns(models.Manager["Run"]):
    """Leaves out a run that still lacks some of its jobs, so that nothing plays, shows or ranks it."""

    def get_queryset(self) -> models.QuerySet["Run"]:
        return super().get_queryset().filter(opening_since=None)


class Run(models.Model):
    """Many exams by one agent. It has one `Job` for each."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    agent = models.ForeignKey(Agent, models.RESTRICT, related_name="runs")
    agent_config = models.JSONField(help_text="The agent as it was when the run opened.")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    game = models.CharField(max_length=20)
    rules_version = models.PositiveIntegerField()
    generator_version = models.PositiveIntegerField()
    split = models.CharField(max_length=10, choices=choices(SPLITS))
    options = models.JSONField(default=dict, blank=True)
    trials = models.PositiveIntegerField(default=1)
    concurrency = models.PositiveIntegerField(default=1)
    secret_seeds = models.BooleanField(default=False)
    suite = models.ForeignKey(
        Suite,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="runs",
        help_text="Where its secret seeds came from. An outside agent gets fresh seeds and no suite.",
    )
    # Entered for ranking. What has become of that is for `ranking.standing` to say.
    ranked = models.BooleanField(default=False, help_text="It is listed once every episode has a score.")
    local = models.BooleanField(default=False, help_text="`sprintboard eval` plays it, so workers leave it.")
    by_guest = models.BooleanField(default=False, help_text="It may be pruned.")
    judge = models.ForeignKey(Agent, models.PROTECT, null=True, blank=True, related_name="+")
    judge_config = models.JSONField(null=True, blank=True, help_text="The judge as it was then.")
    created = models.DateTimeField(auto_now_add=True)
    opening_since = models.DateTimeField(null=True, editable=False, help_text="Set until it has every job.")
    stopped = models.TextField(blank=True, help_text="Why it was stopped early.")
    unpaid_request = models.JSONField(null=True, blank=True, help_text="The one that a budget stopped it at.")
    estimated_tokens = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="Charged for requests that got no reply, or no count of tokens."
    )
    finished = models.DateTimeField(null=True, blank=True)
    summary = models.JSONField(null=True, blank=True)

    objects = OpenedRuns()
    with_unopened = models.Manager["Run"]()

    class Meta:
        ordering = ["-created"]
        indexes = [models.Index(fields=["created"], condition=Q(finished=None), name="unfinished_runs")]
        constraints = [
            models.CheckConstraint(
                condition=Q(ranked=False) | Q(secret_seeds=True, split="test"), name="ranked_run_is_secret"
            ),
            models.CheckConstraint(
                condition=Q(suite=None) | Q(secret_seeds=True, split="test"), name="suite_run_is_secret"
            ),
            models.CheckConstraint(
                condition=Q(trials__gte=1, concurrency__gte=1), name="run_counts_from_one"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.agent_name} on {self.game}"

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.id])

    @property
    def short_id(self) -> str:
        """Tells apart two runs of one agent."""
        return self.id.hex[:8]

    @property
    def config(self) -> AgentConfig:
        return AgentConfig.model_validate(self.agent_config)

    @property
    def is_outside(self) -> bool:
        """Whether its owner plays it through the API, rather than the server."""
        return self.config.kind == Agent.Kind.OUTSIDE

    @property
    def agent_name(self) -> str:
        """The name that the agent had when the run opened. An outside agent's begins with its owner's."""
        return f"{self.owner}/{self.config.name}" if self.is_outside else self.config.name

    @property
    def reporter(self) -> Reporter | None:
        """Set if its episodes share their items, as inboxes from one tracker do."""
        if not self.options:
            return None
        game = get_game(self.game)
        return game.reporter(game.read_options(self.options), cast(Split, self.split))

    @property
    def versions(self) -> tuple[int, int]:
        return self.rules_version, self.generator_version

    @property
    def has_current_versions(self) -> bool:
        game = get_game(self.game)
        return self.versions == (game.rules_version, game.generator_version)

    def version_filter(self) -> dict[str, Any]:
        """Selects the runs or totals of its game under its versions."""
        return {
            "game": self.game,
            "rules_version": self.rules_version,
            "generator_version": self.generator_version,
        }
