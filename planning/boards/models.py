"""The tables of real boards."""

import uuid

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from sprintboard.accounts.models import Role, Workspace
from sprintboard.backlogs.items import MAX_KEY
from sprintboard.backlogs.meanings import State, Urgency
from sprintboard.domain.forecast.days import working_days
from sprintboard.episodes.fields import choices
from sprintboard.episodes.models import Snapshot
from sprintboard.web.jobs import LeasedModel

TASK_PREFIX = "board_"
DESCRIPTION_PREVIEW_LENGTH = 2_000
MAX_SPRINT_NAME = 500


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

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["workspace", "name"], name="board_name_is_unique"),
            models.CheckConstraint(condition=Q(sprint_days__range=(1, 60)), name="board_sprint_has_days"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("board", args=[self.id])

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


class Change(models.Model):
    """One entry of a board's undo history."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="changes")
    summary = models.TextField()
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


class Proposal(models.Model):
    """The planner's latest suggestion."""

    board = models.OneToOneField(Board, models.CASCADE)
    holders = models.JSONField()
    reasons = models.JSONField(help_text="Pairs of a story that is left out, and why.")
    gap = models.FloatField()
    revision = models.PositiveIntegerField(null=True, help_text="The board's revision that it fits.")
    likely = models.BooleanField(default=False, help_text="It was asked to be 85% likely to finish.")

    def __str__(self) -> str:
        return f"A plan for {self.board}"


class GuestDemo(models.Model):
    """A demo workspace that has no people. Whoever knows the id of a board in it may change that board."""

    workspace = models.OneToOneField(Workspace, models.CASCADE, related_name="guest_demo")

    def __str__(self) -> str:
        return str(self.workspace)


class CycleCache(models.Model):
    """A board's dependency cycles, which take too long to find for each page."""

    board = models.OneToOneField(Board, models.CASCADE)
    stamp = models.TextField()
    cycles = models.JSONField()

    def __str__(self) -> str:
        return f"The cycles of {self.board}"


class Upload(LeasedModel):
    """An export on its way to a board. Its `owner` is who sent the file."""

    role: str
    """The caller's role in its workspace. Annotated by `access.uploads_of`."""

    class State(models.TextChoices):
        PREVIEW = "preview"
        QUEUED = "queued"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="uploads")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="uploads")
    board_name = models.CharField(max_length=100)
    content = models.BinaryField(help_text="The file, compressed. It is emptied when the import ends.")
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
