"""Makes a demo workspace. Its board is imported and set up as any other is."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from planning.boards.importing.storing import store_backlog
from planning.boards.models import Board, GuestDemo
from planning.boards.sprints.lifecycle import SprintDetails, start_sprint
from planning.boards.sprints.selectors import current_sprint
from planning.boards.team.setup import Team, Teammate, set_team
from planning.demo.backlog import PAST_SPRINTS, PEOPLE, demo_export, sprint_span
from planning.demo.proposal import leave_proposal
from sprintboard.accounts.callers import Caller
from sprintboard.accounts.models import Role, Workspace
from sprintboard.accounts.workspaces import create_workspace
from sprintboard.backlogs.reader import read_backlog
from sprintboard.web.errors import RateLimited
from sprintboard.web.limits import MinuteCounter

WORKSPACE_NAME = "Demo"
BOARD_NAME = "Bike share (invented)"
GOAL = "Two friends can ride together and split the fare."
CAPACITY = 14
DEMOS_PER_MINUTE = 10
# Guests' demos belong to nobody, so the oldest make way for new ones.
MAX_GUEST_DEMOS = 100


def make_demo(caller: Caller) -> Board:
    """A user owns their demo. A guest's is open to whoever has its address."""
    caller.require_player()
    if (
        MinuteCounter("demo", caller.user.pk if caller.user else caller.address).increment()
        > DEMOS_PER_MINUTE
    ):
        raise RateLimited(f"You may make {DEMOS_PER_MINUTE} demos a minute.")
    # Not one transaction, which would hold SQLite's write lock throughout.
    workspace = _new_workspace(caller.user)
    try:
        return _fill(workspace)
    except Exception:
        workspace.delete()
        raise


@transaction.atomic
def adopt_demo(workspace: Workspace, user: User) -> None:
    """A guest's demo becomes the user's own, and closes to everyone else."""
    was_a_guests, _ = GuestDemo.objects.filter(workspace=workspace).delete()
    if was_a_guests:
        workspace.memberships.create(user=user, role=Role.OWNER)


def _new_workspace(user: User | None) -> Workspace:
    if user is not None:
        return create_workspace(user, WORKSPACE_NAME)
    with transaction.atomic():
        workspace = Workspace.objects.create(name=WORKSPACE_NAME)
        GuestDemo.objects.create(workspace=workspace)
    too_old = GuestDemo.objects.order_by("-pk").values_list("workspace", flat=True)[MAX_GUEST_DEMOS:]
    Workspace.objects.filter(pk__in=list(too_old)).delete()
    return workspace


def _fill(workspace: Workspace) -> Board:
    today = timezone.localdate()
    board = store_backlog(workspace, BOARD_NAME, read_backlog(demo_export(today))).board
    members = [Teammate(name=name, capacity=CAPACITY) for name in PEOPLE]
    set_team(board, Team(members=members, velocity=board.velocity))

    first, last = sprint_span(PAST_SPRINTS + 1, today)
    start_sprint(board, current_sprint(board).pk, SprintDetails(goal=GOAL, starts_on=first, ends_on=last))
    # There is nothing yet that a visitor would want to undo.
    board.changes.all().delete()
    leave_proposal(board)
    return board
