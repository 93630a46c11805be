"""A workspace's page, and the forms on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from sprintboard.accounts import invitations, workspaces
from sprintboard.accounts.access import find_workspace
from sprintboard.accounts.callers import caller_of
from sprintboard.accounts.idempotency import took_effect
from sprintboard.accounts.models import Role
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import Conflict


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    user = caller_of(request).require_user()
    with _showing_refusal(request):
        return redirect(workspaces.create_workspace(user, request.POST.get("name", "")))
    return redirect("boards")


@never_cache
def workspace_page(request: HttpRequest, workspace_id: UUID) -> HttpResponse:
    """A POST invites someone. It is answered with the page, since the link is stored nowhere."""
    is_inviting = request.method == "POST"
    workspace = find_workspace(caller_of(request), workspace_id, Role.OWNER if is_inviting else Role.VIEWER)
    new = None
    if is_inviting:
        form = request.POST
        with _showing_refusal(request):
            new = invitations.invite(request, workspace, form.get("role", ""), form.get("email", ""))
    context = {
        "workspace": workspace,
        "boards": workspace.boards.only("name", "workspace"),
        "memberships": workspace.memberships.select_related("user"),
        "invitations": invitations.pending_invitations().filter(workspace=workspace),
        "new": new,
        "roles": Role.values,
        "has_mail": settings.HAS_MAIL,
    }
    page = render(request, "workspaces/workspace.html", context)
    return took_effect(page, shows_secret=True) if new else page


@require_POST
def rename(request: HttpRequest, workspace_id: UUID) -> HttpResponse:
    workspace = find_workspace(caller_of(request), workspace_id, Role.OWNER)
    with _showing_refusal(request):
        workspaces.rename_workspace(workspace, request.POST.get("name", ""))
    return redirect(workspace)


@require_POST
def delete(request: HttpRequest, workspace_id: UUID) -> HttpResponse:
    workspace = find_workspace(caller_of(request), workspace_id, Role.OWNER)
    with _showing_refusal(request):
        workspaces.delete_workspace(workspace)
        messages.success(request, f"The workspace '{workspace.name}' is deleted.")
        return redirect("boards")
    return redirect(workspace)


@require_POST
def leave(request: HttpRequest, workspace_id: UUID) -> HttpResponse:
    caller = caller_of(request)
    workspace, user = find_workspace(caller, workspace_id, Role.VIEWER), caller.require_user()
    with _showing_refusal(request):
        workspaces.remove_member(workspace, user.pk, by=user)
        messages.success(request, f"You have left '{workspace.name}'.")
        return redirect("boards")
    return redirect(workspace)


@require_POST
def change_member(request: HttpRequest, workspace_id: UUID, user_id: int) -> HttpResponse:
    caller = caller_of(request)
    workspace, user = find_workspace(caller, workspace_id, Role.OWNER), caller.require_user()
    with _showing_refusal(request):
        if "remove" in request.POST:
            removed = workspaces.remove_member(workspace, user_id, by=user)
            messages.success(request, f"{removed.user.username} is removed.")
        else:
            changed = workspaces.set_role(workspace, user_id, request.POST.get("role", ""), by=user)
            messages.success(request, f"The role of {changed.user.username} is now {changed.role}.")
    return redirect(workspace)


@require_POST
def withdraw_invitation(request: HttpRequest, workspace_id: UUID, invitation_id: UUID) -> HttpResponse:
    workspace = find_workspace(caller_of(request), workspace_id, Role.OWNER)
    invitations.revoke_invitation(workspace, invitation_id)
    messages.success(request, "The invitation is withdrawn.")
    return redirect(workspace)


@contextmanager
def _showing_refusal(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except (InvalidInput, Conflict) as error:
        messages.error(request, str(error))
