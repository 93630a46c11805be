"""Exports on their way to a board."""

import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from planning.boards.models.boards import Board
from sprintboard.accounts.models import Workspace
from sprintboard.web.jobs import LeasedModel


class Upload(LeasedModel):
    """An export on its way to a board. Its `owner` is who sent the file."""

    role: str
    """The caller's role in its workspace. Annotated by `access.uploads_of`."""

    class State(models.TextChoices):
        HIDDEN = "hidden"  # Before its first preview, and while it is being deleted.
        PREVIEW = "preview"
        QUEUED = "queued"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="uploads")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="uploads")
    board_name = models.CharField(max_length=100)
    mapping = models.JSONField(default=dict)
    answers = models.JSONField(default=dict)
    encoding = models.CharField(max_length=40, blank=True, help_text="Empty to have it detected.")
    choices = models.JSONField(default=dict, help_text="How to settle conflicts, and what to remove.")
    merge = models.JSONField(null=True, help_text="What it would do to the board, if that exists.")
    note = models.TextField(blank=True, help_text="What the preview says about the choice of board.")
    columns = models.JSONField(default=list, help_text="Pairs of a heading, and what it is read as.")
    summary = models.JSONField(null=True)
    error = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State.choices, default=State.PREVIEW)
    items_read = models.PositiveIntegerField(default=0)
    board = models.ForeignKey(Board, models.CASCADE, null=True, related_name="uploads")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created"]
        indexes = [models.Index(fields=["created"], condition=Q(state="queued"), name="uploads_to_import")]
        constraints = [
            models.CheckConstraint(
                condition=~Q(state="done") | Q(board__isnull=False), name="done_upload_has_a_board"
            )
        ]

    def __str__(self) -> str:
        return self.board_name

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.id])


class UploadPart(models.Model):
    """A piece of an upload's compressed file, which is kept until the import ends."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Part of upload {self.upload_id}"
