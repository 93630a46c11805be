"""A board's sprints."""

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from planning.boards.models.boards import Board
from sprintboard.domain.forecast.days import working_days

MAX_SPRINT_NAME = 500


class Sprint(models.Model):
    """Planned, then active, then closed. The one that `Board.sprint` names holds the items `in_sprint`."""

    class State(models.TextChoices):
        PLANNED = "planned"
        ACTIVE = "active"
        CLOSED = "closed"

    board = models.ForeignKey(Board, models.CASCADE, related_name="sprints", db_index=False)
    name = models.CharField(max_length=MAX_SPRINT_NAME)
    goal = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State.choices, default=State.PLANNED)
    starts_on = models.DateField(null=True)
    ends_on = models.DateField(null=True, help_text="Its last day. Closing it here sets this to that day.")
    from_import = models.BooleanField(default=False, help_text="Its dates and figures are inferred.")
    name_in_tracker = models.TextField(blank=True, help_text="Set when it is closed here.")

    committed_points = models.FloatField(null=True, help_text="What it held when it was started here.")
    finished_points = models.FloatField(null=True)
    finished_stories = models.PositiveIntegerField(null=True)
    carried_points = models.FloatField(null=True, help_text="What was unfinished when it closed.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["board", "name"], name="sprint_name_is_unique"),
            models.UniqueConstraint(fields=["board"], condition=Q(state="active"), name="one_active_sprint"),
            models.CheckConstraint(
                condition=Q(state__in=("planned", "active", "closed")), name="sprint_state_is_known"
            ),
            models.CheckConstraint(condition=Q(starts_on__lte=F("ends_on")), name="sprint_ends_after_start"),
            models.CheckConstraint(
                condition=Q(state="planned")
                | Q(state="closed", from_import=True)
                | Q(starts_on__isnull=False, ends_on__isnull=False, committed_points__isnull=False),
                name="started_sprint_has_dates",
            ),
            models.CheckConstraint(
                condition=Q(
                    state="closed",
                    finished_points__isnull=False,
                    finished_stories__isnull=False,
                    carried_points__isnull=False,
                )
                | ~Q(state="closed")
                & Q(finished_points=None, finished_stories=None, carried_points=None, from_import=False),
                name="only_closed_sprints_have_results",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sprint-details", args=[self.board_id, self.pk])

    @property
    def is_current(self) -> bool:
        return self.name == self.board.sprint[:MAX_SPRINT_NAME]

    @property
    def working_days_left(self) -> int | None:
        """Of an active sprint, as its forecast counts them. None once its last day has passed."""
        today = timezone.localdate()
        if self.state != self.State.ACTIVE or not (self.starts_on and self.ends_on) or self.ends_on < today:
            return None
        return working_days(max(self.starts_on, today), self.ends_on)
