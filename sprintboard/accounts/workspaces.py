"""Changes to workspaces and their people. Callers find the workspace, and so check the role, in `access`."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction

from sprintboard.accounts import quotas
from sprintboard.accounts.access import require_role
from sprintboard.accounts.models import MAX_WORKSPACE_NAME, Membership, Role, Workspace
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import Conflict, NotFound


@transaction.atomic
def create_workspace(owner: User, name: str) -> Workspace:
    quotas.lock_counts_of(owner)
    quotas.WORKSPACES.require_room(owner.memberships.filter(role=Role.OWNER).count())
    workspace = Workspace.objects.create(name=_clean_name(name))
    workspace.role = workspace.memberships.create(user=owner, role=Role.OWNER).role
    return workspace


def rename_workspace(workspace: Workspace, name: str) -> None:
    workspace.name = _clean_name(name)
    workspace.save(update_fields=["name"])


@transaction.atomic
def delete_workspace(workspace: Workspace) -> None:
    lock_workspace(workspace)
    if workspace.boards.exists():
        raise Conflict("This workspace still has boards. Move or delete them first.")
    workspace.delete()


def set_role(workspace: Workspace, user_id: int, role: str, *, by: User) -> Membership:
    with _change_people(workspace):
        require_role(_find_membership(workspace, by.pk).role, Role.OWNER)
        membership = _find_membership(workspace, user_id)
        membership.role = read_role(role)
        membership.save(update_fields=["role"])
    return membership


def remove_member(workspace: Workspace, user_id: int, *, by: User) -> Membership:
    """Anyone may leave, and an owner may remove anyone."""
    with _change_people(workspace):
        if user_id != by.pk:
            require_role(_find_membership(workspace, by.pk).role, Role.OWNER)
        membership = _find_membership(workspace, user_id)
        membership.delete()
    return membership


def settle_ownerless_workspaces(workspace_ids: list[UUID]) -> None:
    """After an account is deleted, each workspace that it alone owned gets a new owner, or goes if empty."""
    for workspace in Workspace.objects.filter(pk__in=workspace_ids).exclude(memberships__role=Role.OWNER):
        # Memberships are in order of joining.
        heir = workspace.memberships.filter(role=Role.MEMBER).first() or workspace.memberships.first()
        if heir is None:
            workspace.delete()
        else:
            heir.role = Role.OWNER
            heir.save(update_fields=["role"])


def read_role(role: str) -> Role:
    if role not in Role.values:
        raise InvalidInput(f"A role is one of: {', '.join(Role.values)}.", field="role")
    return Role(role)


def lock_workspace(workspace: Workspace) -> None:
    """Holds off other changes to it until the transaction ends."""
    if Workspace.objects.select_for_update().filter(pk=workspace.pk).first() is None:
        raise NotFound("There is no such workspace.")


@contextmanager
def _change_people(workspace: Workspace) -> Iterator[None]:
    """Locked, or two owners who left at the same moment would each count on the other."""
    with transaction.atomic():
        lock_workspace(workspace)
        yield
        owners = workspace.memberships.filter(role=Role.OWNER, user__is_active=True)
        if not owners.exists():
            raise Conflict("A workspace needs an owner. Make someone else an owner first, or delete it.")
        # Otherwise a link that had lapsed would work again if its sender became an owner once more.
        workspace.invitations.exclude(invited_by__in=owners.values("user")).delete()


def _find_membership(workspace: Workspace, user_id: int) -> Membership:
    membership = workspace.memberships.select_related("user").filter(user=user_id).first()
    if membership is None:
        raise NotFound("That person is not in this workspace.")
    return membership


def _clean_name(name: str) -> str:
    name = " ".join(name.split())
    if not (0 < len(name) <= MAX_WORKSPACE_NAME and name.isprintable()):
        message = f"A workspace's name is 1 to {MAX_WORKSPACE_NAME} printable characters."
        raise InvalidInput(message, field="name")
    return name
