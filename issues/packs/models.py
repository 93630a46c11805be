from django.db import models
from django.utils import timezone

from planning.boards.models import Board
from sprintboard.accounts.models import Workspace
from sprintboard.games.grooming.inbox.pack import PackSummary


class StoredPack(models.Model):
    """A pack's file. Episodes and runs name it by its digest, in their options."""

    digest = models.CharField(primary_key=True, max_length=71)
    content = models.BinaryField()
    stored = models.DateTimeField(default=timezone.now, help_text="When it was last made or given.")
    workspace = models.ForeignKey(
        Workspace,
        models.SET_NULL,
        null=True,
        related_name="packs",
        help_text="Whose limit it counts against.",
    )

    def __str__(self) -> str:
        return self.digest


class BoardPack(models.Model):
    """The pack that was last made from a board."""

    board = models.OneToOneField(Board, models.CASCADE, primary_key=True)
    pack = models.ForeignKey(StoredPack, models.PROTECT, related_name="boards")
    summary = models.JSONField()
    pairs = models.JSONField(default=list, help_text="From the last file of duplicates, for the next pack.")
    resolutions = models.JSONField(default=dict, help_text="What the tracker's own outcomes mean.")
    made = models.DateTimeField()

    def __str__(self) -> str:
        return f"The pack of {self.board}"

    @property
    def figures(self) -> PackSummary:
        return PackSummary.model_validate(self.summary)

    @property
    def is_outdated(self) -> bool:
        return self.made < self.board.imported
