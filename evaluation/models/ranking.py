"""Both tables are derived: `evaluation.ranking` can rebuild them from the runs and episodes.

Their keys to runs and suites have no database constraint. Checking one would wait for a locked run while
holding the lock on the rankings, which that run's writer may be waiting for.
"""

from django.conf import settings
from django.db import models

from evaluation.models.runs import Run
from evaluation.models.suites import Suite

# Scores are summed as whole numbers, so that no order of additions and removals leaves a rounding error.
POINTS_PER_SCORE = 10**12


class Total(models.Model):
    """The sums of one person's or outside agent's ranked exams on one task."""

    game = models.CharField(max_length=20)
    rules_version = models.PositiveIntegerField()
    generator_version = models.PositiveIntegerField()
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    player = models.CharField(max_length=100, blank=True, help_text="The outside agent. Empty for a person.")
    task_id = models.CharField(max_length=80)

    exams = models.BigIntegerField(default=0, help_text="Those with an official score, and unfinished ones.")
    points = models.BigIntegerField(default=0)
    squares = models.BigIntegerField(default=0)
    unstarted = models.BigIntegerField(
        db_default=0, help_text="What begun outside runs have yet to hand out."
    )
    latest_run = models.ForeignKey(
        Run, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "rules_version", "generator_version", "owner", "player", "task_id"],
                name="total_is_unique",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player or self.owner} on {self.task_id}"


class Listing(models.Model):
    """The run by which the leaderboard lists one of the server's agents, with one set of settings."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, db_constraint=False)
    suite = models.ForeignKey(Suite, models.DO_NOTHING, db_constraint=False, related_name="+")
    since = models.DateTimeField(help_text="When the agent first ran with these settings.")

    def __str__(self) -> str:
        return str(self.run)
