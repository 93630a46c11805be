"""Where an invitation's link leads."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from sprintboard.accounts.callers import caller_of
from sprintboard.accounts.invitations import accept_invitation, find_invitation
from sprintboard.accounts.signing_up import hold_invitation, may_sign_up


@never_cache
def invitation_page(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST uses the invitation, since mail scanners and chat programs open every link."""
    caller = caller_of(request)
    if request.method == "POST":
        workspace = accept_invitation(caller.require_user(), secret)
        messages.success(request, f"You are in '{workspace.name}', with the role of {workspace.role}.")
        return redirect(workspace)
    invitation = find_invitation(secret)
    if caller.user is None:
        hold_invitation(request, secret)
    context = {
        "invitation": invitation,
        "is_member": caller.user and invitation.workspace.memberships.filter(user=caller.user).exists(),
        "may_sign_up": may_sign_up(request),
    }
    return render(request, "workspaces/invitation.html", context)
