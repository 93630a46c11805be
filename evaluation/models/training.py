import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from evaluation.models.runs import Run
from sprintboard.episodes.fields import choices
from sprintboard.games.core.types import SPLITS
from sprintboard.training.folder import STAGES
from sprintboard.training.folder_figures import TrainingCurves, TrainingFigures

STAGE_LABELS = {"random": "Random", "base": "Base", "sft": "SFT", "control": "Control", "grpo": "GRPO"}


class TrainingRun(models.Model):
    """What `sprintboard train` left in its folder, apart from the weights. It never changes."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, help_text="Of the folder's logs, so that it is stored once.")
    game = models.CharField(max_length=20)
    model = models.TextField(help_text="The model that training began from.")
    rules_version = models.PositiveIntegerField()
    generator_version = models.PositiveIntegerField()
    split = models.CharField(max_length=10, choices=choices(SPLITS))
    settings = models.JSONField()
    stored_figures = models.JSONField()
    stored_curves = models.JSONField()
    replayed = models.BooleanField(help_text="Every episode was replayed to its score when it was stored.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created"]
        constraints = [
            models.UniqueConstraint(fields=["digest"], condition=Q(owner=None), name="training_is_unique"),
            models.UniqueConstraint(fields=["owner", "digest"], name="own_training_is_unique"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("training-run", args=[self.id])

    @property
    def figures(self) -> TrainingFigures:
        """The stages are put back in order, since PostgreSQL sorts a JSON object's keys."""
        figures = TrainingFigures.model_validate(self.stored_figures)
        figures.stages = {stage: figures.stages[stage] for stage in STAGES if stage in figures.stages}
        return figures

    @property
    def curves(self) -> TrainingCurves:
        return TrainingCurves.model_validate(self.stored_curves)

    @property
    def played(self) -> str:
        """The game, and the roles if only some were played: their score is not the whole game's."""
        roles = self.settings.get("roles")
        if not roles or not isinstance(roles, list):
            return self.game
        return f"{self.game}, as {' and '.join(str(role).title() for role in roles)} alone"

    @property
    def why_no_replays(self) -> str:
        if self.replayed:
            return ""
        return (
            f"It was played under rules version {self.rules_version} and generator version "
            f"{self.generator_version}, which this server did not have when it was stored. So it has no "
            "replays, and its scores are the folder's own, unchecked."
        )


class TrainingStage(models.Model):
    """One stage's episodes are an ordinary run, which gives them replays, exports and comparisons."""

    training = models.ForeignKey(TrainingRun, models.CASCADE, related_name="stages", db_index=False)
    name = models.CharField(max_length=10, choices=STAGE_LABELS)
    run = models.OneToOneField(Run, models.CASCADE, related_name="training_stage")

    class Meta:
        ordering = ["id"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["training", "name"], name="training_stage_is_unique")]

    def __str__(self) -> str:
        return STAGE_LABELS[self.name]
