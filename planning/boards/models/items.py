"""A board's items, and the links between them."""

from django.db import models
from django.db.models import Q
from django.urls import reverse

from planning.boards.models.boards import Board, Member
from planning.boards.models.sprints import Sprint
from sprintboard.backlogs.items import MAX_KEY
from sprintboard.backlogs.meanings import State, Urgency
from sprintboard.episodes.fields import choices

DESCRIPTION_PREVIEW_LENGTH = 2_000


class Item(models.Model):
    """One row of the tracker's export, and what the plan has decided about it."""

    description_start: str
    """Annotated by `selectors.with_description_preview`."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="items", db_index=False)
    key = models.CharField(max_length=MAX_KEY + 20)
    handle = models.CharField(max_length=60, help_text="The key, in a form that a command can hold.")
    folded = models.CharField(max_length=60, help_text="The handle as commands compare it.")
    position = models.PositiveIntegerField(help_text="In order of arrival, oldest first.")

    absent = models.BooleanField(default=False, help_text="The latest import lacked it.")
    sent_from = models.UUIDField(null=True, help_text="The board whose next release it was added from.")
    made_here = models.BooleanField(default=False, help_text="No import has had it yet.")
    as_imported = models.JSONField(
        default=dict, help_text="The last import's value of each field below that has been edited here."
    )

    # As the last import had it, but for `as_imported`. That is the base of the next merge, and of the export.
    title = models.TextField()
    description = models.TextField(blank=True)
    type = models.TextField(blank=True)
    status = models.TextField(blank=True)
    priority = models.TextField(blank=True)
    points = models.FloatField(null=True)
    assignees = models.JSONField(default=list)
    labels = models.JSONField(default=list)
    sprints = models.JSONField(default=list)
    epic = models.TextField(blank=True)
    created = models.DateTimeField(null=True)
    state = models.CharField(
        max_length=10, choices=choices(tuple(state.value for state in State)), default=State.OPEN.value
    )
    tracker_urgency = models.PositiveSmallIntegerField(default=Urgency.MEDIUM.value)
    resolution = models.TextField(blank=True)
    started = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)
    parent = models.TextField(blank=True, help_text="The key of the item directly above it.")
    is_subtask = models.BooleanField(default=False)
    rank = models.TextField(blank=True, help_text="Ranks compare as text, and the least comes first.")
    impediment = models.TextField(blank=True)
    duplicates = models.JSONField(default=list, help_text="The keys that it is linked to as a duplicate.")
    sources = models.JSONField(default=dict, help_text="The headings that its points and sprints came from.")
    kind = models.CharField(max_length=10, choices=choices(("feature", "bug", "debt", "epic")))
    is_open = models.BooleanField(help_text="Its state, unless the board corrects its status.")

    # As the plan has it.
    in_sprint = models.BooleanField(default=False)
    holder = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="held")
    backlog_owner = models.ForeignKey(
        Member,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Who held it when it left the sprint, unless that is the tracker's assignee.",
    )
    finished_in = models.ForeignKey(
        Sprint, models.SET_NULL, null=True, related_name="finished_items", help_text="If closed here."
    )
    estimate = models.FloatField(null=True)
    urgency = models.PositiveSmallIntegerField(default=Urgency.MEDIUM.value)
    flag = models.TextField(blank=True)
    notes = models.JSONField(default=list)
    pin = models.BooleanField(null=True, help_text="Holds it in the suggested plan, or out of it.")

    class Meta:
        ordering = ["position"]
        indexes = [
            # Partial, because SQLite does not look a boolean up in an index.
            models.Index(
                fields=["board", "urgency", "position"], condition=Q(in_sprint=True), name="sprint_items"
            ),
            models.Index(
                fields=["board", "urgency", "position", "kind", "is_open", "in_sprint"], name="backlog_items"
            ),
            models.Index(fields=["board", "position", "is_open"], name="items_in_order"),
            models.Index(fields=["board", "parent"], condition=~Q(parent=""), name="children"),
            models.Index(fields=["board", "position"], condition=Q(absent=True), name="absent_items"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["board", "key"], name="item_key_is_unique"),
            models.UniqueConstraint(fields=["board", "folded"], name="item_handle_is_unique"),
            models.CheckConstraint(
                condition=Q(in_sprint=True) | Q(holder=None), name="only_sprint_items_have_holders"
            ),
            models.CheckConstraint(
                condition=Q(in_sprint=False) | Q(backlog_owner=None, finished_in=None),
                name="sprint_items_are_nowhere_else",
            ),
            models.CheckConstraint(
                condition=Q(made_here=False) | Q(absent=False), name="made_items_are_never_absent"
            ),
            models.CheckConstraint(
                condition=~Q(estimate__lt=0) & Q(urgency__lte=3), name="item_plan_is_in_range"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.key} {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("board-story", args=[self.board_id, self.pk])

    @property
    def is_story(self) -> bool:
        return self.is_open and self.kind != "epic"

    @property
    def is_started(self) -> bool:
        return self.is_open and self.state == State.STARTED

    @property
    def current_state(self) -> State:
        """`state`, as the board's corrections to its status leave it."""
        if not self.is_open:
            return State.FINISHED
        return State.STARTED if self.is_started else State.OPEN

    @property
    def description_preview(self) -> str:
        if len(self.description_start) <= DESCRIPTION_PREVIEW_LENGTH:
            return self.description_start
        return f"{self.description_start[:DESCRIPTION_PREVIEW_LENGTH]}…"


class Link(models.Model):
    """One item blocks another. Both are keys, as either may be outside the board until a later import."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="links", db_index=False)
    blocker = models.CharField(max_length=MAX_KEY + 20)
    blocked = models.CharField(max_length=MAX_KEY + 20)
    absent = models.BooleanField(default=False, help_text="The latest import lacked it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "blocked", "blocker"], name="link_is_unique")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
