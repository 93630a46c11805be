import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from sprintboard.episodes.fields import choices
from sprintboard.games.core.types import DIFFICULTIES, MODES, SPLITS
from sprintboard.web.jobs import LeasedModel


class Snapshot(models.Model):
    """A frozen scenario. Episodes of the same board share one."""

    digest = models.CharField(primary_key=True, max_length=64)
    content = models.BinaryField(help_text="The scenario as JSON, compressed with zlib.")

    def __str__(self) -> str:
        return self.digest[:12]


class Scenario(models.Model):
    """What all games' scenarios have. Each game's app extends it with tables of its own."""

    game = models.CharField(max_length=20, editable=False)
    slug = models.SlugField("id", max_length=80, help_text="Players give this as the task id.")
    title = models.CharField(max_length=200)
    difficulty = models.CharField(max_length=10, choices=choices(DIFFICULTIES), default="medium")
    built_in = models.BooleanField(default=False, editable=False)
    published = models.BooleanField(default=False, editable=False)
    # What a built-in scenario held when it was seeded. If it now holds something else, an author edited it.
    seeded_digest = models.CharField(max_length=64, blank=True, editable=False)
    # Preparing a scenario is slow, so the result is kept until the digest of its rows changes.
    rows_digest = models.CharField(max_length=64, blank=True, editable=False)
    prepared = models.ForeignKey(Snapshot, models.PROTECT, null=True, editable=False, related_name="+")
    # What players get while it is published: the last version that passed the validator.
    in_play = models.ForeignKey(Snapshot, models.PROTECT, null=True, editable=False, related_name="+")
    # The rules version under which that was prepared. None until it has been.
    in_play_rules = models.PositiveIntegerField(null=True, editable=False)
    # Copied out, so that listing tasks opens no snapshot.
    in_play_title = models.CharField(max_length=200, blank=True, editable=False)
    in_play_difficulty = models.CharField(max_length=10, blank=True, editable=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "slug"], name="scenario_slug_is_unique")]

    def __str__(self) -> str:
        return self.title


class PlainScenario(Scenario):
    """A scenario of a game that has no tables of its own."""

    content = models.TextField(help_text="The scenario's other fields, in YAML.")


class Validation(LeasedModel):
    """The validator's work on a scenario's tables, as they were last saved."""

    class State(models.TextChoices):
        WAITING = "waiting"
        PASSED = "passed"
        FAILED = "failed"

    scenario = models.OneToOneField(Scenario, models.CASCADE, related_name="validation")
    state = models.CharField(max_length=10, choices=State.choices, default=State.WAITING)
    publishes = models.BooleanField(default=False, help_text="A draft is published if it passes.")
    findings = models.JSONField(default=list, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.state


class Episode(models.Model):
    """One play of a frozen scenario. Its state is that scenario with its steps applied."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, db_index=False)
    player = models.CharField(max_length=100, blank=True, help_text="The agent, in an episode of a run.")
    server_plays = models.BooleanField(default=False, help_text="Nobody else may step it.")
    outside = models.BooleanField(default=False, help_text="It is in an outside agent's run.")
    staff_only = models.BooleanField(
        default=False, help_text="Its board is in a ranking suite that is still in use."
    )
    label = models.CharField(max_length=255, blank=True, help_text="The client's own name for it.")
    label_scope = models.CharField(max_length=64, blank=True, help_text="Tells guests' labels apart.")

    game = models.CharField(max_length=20)
    rules_version = models.PositiveIntegerField()
    generator_version = models.PositiveIntegerField()
    task_id = models.CharField(max_length=80)
    title = models.CharField(max_length=200)
    seed = models.CharField(max_length=100, blank=True, help_text="Text, since it can exceed 64 bits.")
    secret_seed = models.BooleanField(default=False)
    split = models.CharField(max_length=10, choices=choices(SPLITS))
    mode = models.CharField(max_length=10, choices=choices(MODES))
    options = models.JSONField(default=dict, blank=True)
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="episodes")
    ranked = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    # Written once, with the last step. Earlier steps leave this row alone.
    finished = models.DateTimeField(null=True, blank=True)
    score = models.FloatField(null=True, blank=True)
    success = models.BooleanField(default=False)
    parts = models.JSONField(default=dict, blank=True)
    step_count = models.PositiveIntegerField(default=0)
    refused = models.PositiveIntegerField(default=0)
    ending = models.BinaryField(default=b"", help_text="The last observation and the grade, compressed.")

    # Written by the worker that replays it.
    lease_ends = models.DateTimeField(null=True, blank=True, editable=False)
    graded = models.DateTimeField(null=True, blank=True)
    official_score = models.FloatField(null=True, blank=True)
    grading_error = models.TextField(blank=True)
    debrief = models.BinaryField(default=b"", help_text="The final state with its key, compressed.")

    class Meta:
        indexes = [
            models.Index(fields=["owner", "player", "-created"], name="episodes_of_owner"),
            models.Index(fields=["label"], condition=~Q(label=""), name="episodes_by_label"),
            # It holds all that the grading queue asks about, so that a long backlog is cheap to share out.
            models.Index(
                fields=["owner", "finished", "game", "lease_ends", "graded"],
                condition=Q(finished__isnull=False, graded=None),
                name="episodes_to_grade",
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="finished_has_score",
                condition=Q(finished=None, score=None)
                | Q(finished__isnull=False, score__isnull=False, score__gte=0, score__lte=1),
            ),
            models.CheckConstraint(
                name="ranked_is_secret_test_exam",
                condition=Q(ranked=False) | Q(mode="exam", split="test", secret_seed=True),
            ),
            models.CheckConstraint(
                name="official_score_follows_finish",
                condition=Q(official_score=None) | Q(finished__isnull=False, graded__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game}: {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("episode", args=[self.id])

    @property
    def public_seed(self) -> int | None:
        """The seed, unless it is still a secret."""
        is_secret = self.staff_only or (self.secret_seed and not self.finished)
        return int(self.seed) if self.seed and not is_secret else None

    @property
    def was_replayed(self) -> bool:
        """Whether a replay confirmed its score. One that ended just before an upgrade may have had none."""
        return bool(self.debrief)

    @property
    def scenario_hash(self) -> str:
        """SHA-256 of the frozen scenario, answer key included."""
        return self.snapshot_id

    @property
    def public_scenario_hash(self) -> str | None:
        """The hash, unless a player could use it to test guesses at a board that they do not know yet."""
        if self.seed:
            return None if self.public_seed is None else self.scenario_hash
        return self.scenario_hash if self.finished and not self.staff_only else None


class Step(models.Model):
    """One move, and what the player was told in answer."""

    episode = models.ForeignKey(Episode, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    action = models.TextField(help_text="JSON in ASCII, so that even a malformed move is kept as sent.")
    reward = models.FloatField()
    error = models.TextField(blank=True)
    text = models.TextField()
    idempotency_key = models.CharField(max_length=255, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["episode", "number"], name="step_number_is_unique"),
            models.UniqueConstraint(
                fields=["episode", "idempotency_key"],
                condition=~Q(idempotency_key=""),
                name="step_key_is_unique",
            ),
            models.CheckConstraint(condition=Q(number__gte=1), name="steps_count_from_one"),
        ]

    def __str__(self) -> str:
        return f"Step {self.number}"
