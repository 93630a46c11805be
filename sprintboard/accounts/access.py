"""Who may do what in a workspace. Roles are read on every request, so a change takes effect at once."""

from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest

from sprintboard.accounts.callers import Caller
from sprintboard.accounts.models import Role, Workspace
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import Forbidden, NotFound

_REFUSALS = {
    Role.MEMBER: "You are a viewer of this workspace, so you can read it but not change it.",
    Role.OWNER: "Only an owner of this workspace can do that.",
}


def require_role(held: str, needed: Role) -> None:
    if not Role(held).includes(needed):
        raise Forbidden(_REFUSALS[needed])


def role_needed_for(request: HttpRequest) -> Role:
    """A viewer may read, and any other request takes a member."""
    return Role.VIEWER if request.method in ("GET", "HEAD") else Role.MEMBER


def workspaces_of(user: User) -> QuerySet[Workspace]:
    """Each has the user's `role` in it. Staff see only their own, like anyone else."""
    joined = Workspace.objects.filter(memberships__user=user)
    return joined.annotate(role=F("memberships__role"))  # type: ignore[no-redef]


def changeable_workspaces(user: User) -> QuerySet[Workspace]:
    return workspaces_of(user).filter(role__in=(Role.MEMBER, Role.OWNER))  # type: ignore[misc]


def find_workspace(caller: Caller, workspace_id: UUID, needed: Role) -> Workspace:
    """Raises `NotFound` for an outsider, and `Forbidden` for someone with a lesser role."""
    workspace = workspaces_of(caller.require_user()).filter(pk=workspace_id).first()
    if workspace is None:
        raise NotFound("There is no such workspace.")
    require_role(workspace.role, needed)
    return workspace


def find_destination(caller: Caller, workspace_id: str) -> Workspace:
    """The workspace that a form names as the place for a board, which takes a member."""
    try:
        parsed_id = UUID(workspace_id)
    except ValueError:
        raise InvalidInput("Name a workspace by its id.", field="workspace") from None
    return find_workspace(caller, parsed_id, Role.MEMBER)


@transaction.atomic
def home_workspace(user: User) -> Workspace:
    """The user's own workspace. One is made when it is first needed, or they can no longer change theirs."""
    Workspace.objects.filter(home_of=user).exclude(pk__in=changeable_workspaces(user)).update(home_of=None)
    workspace, is_new = Workspace.objects.get_or_create(home_of=user, defaults={"name": user.username})
    if is_new:
        workspace.memberships.create(user=user, role=Role.OWNER)
    return workspace
