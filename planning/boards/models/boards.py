"""A board, and its people."""

import uuid
from typing import TYPE_CHECKING

from django.contrib.auth.models import User
from django.db import models
from django.db.models import Q
from django.urls import reverse

from sprintboard.accounts.models import Role, Workspace
from sprintboard.episodes.models import Snapshot

if TYPE_CHECKING:
    from planning.boards.models.items import Item

TASK_PREFIX = "board_"


class VisibleBoards(models.Manager["Board"]):
    def get_queryset(self) -> "models.QuerySet[Board]":
        return super().get_queryset().filter(is_hidden=False)


class Board(models.Model):
    """One team's backlog, and the settings of the sprint that is being planned from it."""

    role: str
    """The caller's role in its workspace. Annotated by `access.boards_of`."""
    actor: User | None = None
    """Whom the history names for changes made through this object. Set by `access.find_board`."""
    is_guest_demo = False
    """Also set there. See `GuestDemo`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="boards")
    name = models.CharField(max_length=100)
    tracker = models.CharField(max_length=20, default="spreadsheet")
    columns = models.JSONField(default=dict, help_text="What the imported headings were read as.")
    container = models.CharField(max_length=10, default="csv", help_text="csv, xlsx, json or xml.")
    project = models.TextField(blank=True, help_text="The repository or board that the export names.")
    priority_names = models.JSONField(default=dict, help_text="The project's word for each urgency.")
    mapping = models.JSONField(
        null=True, help_text="The headings that its owner mapped. Null if release 0.1.0 last imported it."
    )
    answers = models.JSONField(default=dict, help_text="Its owner's answers to the reader's questions.")
    imported = models.DateTimeField(help_text="When its items last changed from outside.")
    revision = models.PositiveIntegerField(default=0, help_text="Raised by every change to the plan.")
    stories_made = models.PositiveIntegerField(default=0, help_text="Numbers the stories that are made here.")

    sprint = models.TextField(default="Next sprint", help_text="The name of the sprint on the Kanban.")
    sprint_renamed_from = models.TextField(blank=True, help_text="The tracker's name for it, if another.")
    offered_sprint = models.TextField(blank=True, help_text="The sprint that the tracker has moved on to.")
    sprint_days = models.PositiveIntegerField(default=10)
    velocity = models.FloatField(null=True, blank=True)
    assumed_points = models.FloatField(null=True, blank=True, help_text="For a story with no estimate.")
    ready_outside = models.JSONField(default=list, help_text="Keys of outside work that is known to be done.")
    finished_statuses = models.JSONField(default=list)
    status_corrections = models.JSONField(
        default=dict, help_text="Whether a status means finished, where the owner has overruled the file."
    )
    team_is_set = models.BooleanField(default=False, help_text="Until it is, capacities are guesses.")

    # The board as a scenario of the sprint game. Making one runs the planner, so it is kept until a change.
    playable = models.ForeignKey(Snapshot, models.SET_NULL, null=True, related_name="+")

    is_hidden = models.BooleanField(default=False, help_text="It is still being made, or is being deleted.")
    large_writes = models.PositiveIntegerField(
        default=0, help_text="Raised as a change in many transactions begins, and again as it ends."
    )

    objects = VisibleBoards()
    with_hidden = models.Manager()  # noqa: DJ012

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["workspace", "name"], condition=Q(is_hidden=False), name="board_name_is_unique"
            ),
            models.CheckConstraint(condition=Q(sprint_days__range=(1, 60)), name="board_sprint_has_days"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("board", args=[self.id])

    @property
    def is_half_written(self) -> bool:
        return self.large_writes % 2 == 1

    @property
    def can_change(self) -> bool:
        return Role(self.role).includes(Role.MEMBER)

    @property
    def can_delete(self) -> bool:
        return Role(self.role).includes(Role.OWNER)

    @property
    def task_id(self) -> str:
        return f"{TASK_PREFIX}{self.id.hex}"

    @property
    def sprint_in_tracker(self) -> str:
        return self.sprint_renamed_from or self.sprint

    @property
    def sprint_names(self) -> set[str]:
        """An export may call the sprint by either name."""
        return {self.sprint, self.sprint_in_tracker}

    def points_of(self, item: "Item") -> float | None:
        return self.assumed_points if item.estimate is None else item.estimate

    @property
    def stories(self) -> "models.QuerySet[Item]":
        """The items that can be planned."""
        return self.items.filter(is_open=True).exclude(kind="epic")


class Member(models.Model):
    """Anyone whom the tracker or the board's owner has named. Only those `on_team` are given work."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="members", db_index=False)
    name = models.CharField(max_length=100)
    account = models.TextField(help_text="How the tracker writes this person.")
    on_team = models.BooleanField(default=False)
    capacity = models.FloatField(default=10)
    days_off = models.PositiveIntegerField(default=0)
    skills = models.JSONField(default=list)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["board", "name"], name="member_name_is_unique"),
            models.CheckConstraint(condition=Q(capacity__gte=0), name="member_capacity_is_not_negative"),
        ]

    def __str__(self) -> str:
        return self.name


class GuestDemo(models.Model):
    """A demo workspace that has no people. Whoever knows the id of a board in it may change that board."""

    workspace = models.OneToOneField(Workspace, models.CASCADE, related_name="guest_demo")

    def __str__(self) -> str:
        return str(self.workspace)
