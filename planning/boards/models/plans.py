"""What has been worked out about a board's plan."""

from django.db import models

from planning.boards.models.boards import Board


class Proposal(models.Model):
    """The planner's latest suggestion."""

    board = models.OneToOneField(Board, models.CASCADE)
    holders = models.JSONField()
    reasons = models.JSONField(help_text="Pairs of a story that is left out, and why.")
    gap = models.FloatField()
    revision = models.PositiveIntegerField(null=True, help_text="The board's revision that it fits.")
    likely = models.BooleanField(default=False, help_text="It was asked to be 85% likely to finish.")
    applied = models.TextField(blank=True, help_text="A digest of the last request to apply some of it.")

    def __str__(self) -> str:
        return f"A plan for {self.board}"


class CycleCache(models.Model):
    """A board's dependency cycles, which take too long to find for each page."""

    board = models.OneToOneField(Board, models.CASCADE)
    stamp = models.TextField()
    cycles = models.JSONField()

    def __str__(self) -> str:
        return f"The cycles of {self.board}"
