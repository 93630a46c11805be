"""Work that waits for a worker."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from planning.boards.models.boards import Board
from planning.boards.models.uploads import Upload
from sprintboard.web.jobs import LeasedModel


class Job(LeasedModel):
    """Long computing that a request has handed to a worker. Its result is stored where its kind keeps it."""

    class Kind(models.TextChoices):
        PLAN = "plan"
        PREVIEW = "preview"
        PACK = "pack"
        SCENARIO = "scenario"

    kind = models.CharField(max_length=10, choices=Kind.choices)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    board = models.ForeignKey(Board, models.CASCADE, null=True, related_name="jobs")
    upload = models.ForeignKey(Upload, models.CASCADE, null=True, related_name="jobs")
    arguments = models.JSONField(default=dict)
    created = models.DateTimeField(auto_now_add=True)
    finished = models.DateTimeField(null=True)
    failure = models.JSONField(null=True, help_text="The error's code, message and field.")

    class Meta:
        indexes = [models.Index(fields=["kind", "created"], condition=Q(finished=None), name="jobs_to_do")]

    def __str__(self) -> str:
        return f"A {self.kind}"
