"""What is kept in order to take a change back."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from planning.boards.models.boards import Board


class Change(models.Model):
    """One entry of a board's undo history."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="changes")
    summary = models.TextField()
    # A large change has only the models' labels here, and its rows in `ChangePart`.
    rows = models.JSONField(help_text="What to write in order to undo it, or to redo it once it is undone.")
    item_ids = models.JSONField(null=True, help_text="The items that it altered, if it altered nothing else.")
    revision = models.PositiveIntegerField(default=0, help_text="When it was last made, undone or redone.")
    made = models.DateTimeField(null=True)
    # Names are kept beside the users, so that the history outlives an account.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author_name = models.TextField(blank=True)
    undone = models.BooleanField(default=False)
    undone_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    undone_by_name = models.TextField(blank=True)
    can_redo = models.BooleanField(default=False, help_text="It is undone, and nothing has been done since.")

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(undone=True) | Q(can_redo=False), name="only_undone_changes_are_redone"
            )
        ]

    def __str__(self) -> str:
        return self.summary


class ChangePart(models.Model):
    """Some of a large change's rows. One value that held them all would take too long to write."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="change_parts")
    # It outlives its change for a moment, so that dropping a large change is not one long write.
    change = models.ForeignKey(Change, models.DO_NOTHING, related_name="parts", db_constraint=False)
    label = models.TextField(help_text="The model that the rows belong to.")
    rows = models.JSONField()

    def __str__(self) -> str:
        return f"Part of change {self.change_id}"


class JournalEntry(models.Model):
    """How to take back one write of a change that is not yet complete. See `writing.journal`."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="journal")
    statement = models.TextField()

    def __str__(self) -> str:
        return self.statement
