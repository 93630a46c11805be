"""Invitations to a workspace: links that expire, and work once."""

import secrets
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from sprintboard.accounts import quotas
from sprintboard.accounts.callers import caller_of
from sprintboard.accounts.mail import reporting_mail_failure
from sprintboard.accounts.models import Invitation, Role, Workspace
from sprintboard.accounts.tokens import digest_of
from sprintboard.accounts.workspaces import lock_workspace, read_role
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import NotFound, RateLimited, Unavailable
from sprintboard.web.limits import MinuteCounter

LIFETIME = timedelta(days=7)
MAILS_PER_MINUTE = 20


class NewInvitation(NamedTuple):
    invitation: Invitation
    link: str
    """It holds the secret, which cannot be read back afterwards."""
    was_mailed: bool = False
    mail_error: str | None = None


def pending_invitations() -> QuerySet[Invitation]:
    """An invitation lapses when its sender is no longer an owner, so it is no way back in for them."""
    return Invitation.objects.filter(
        expires__gt=timezone.now(),
        invited_by__is_active=True,
        workspace__memberships__user=F("invited_by"),
        workspace__memberships__role=Role.OWNER,
    ).select_related("workspace", "invited_by")


def invite(request: HttpRequest, workspace: Workspace, role: str, email: str = "") -> NewInvitation:
    """Makes a link to the address that `request` came to, and mails it if it can."""
    sender = caller_of(request).require_user()
    should_mail = bool(email and settings.HAS_MAIL)
    if should_mail and MinuteCounter("invitations", sender.pk).increment() > MAILS_PER_MINUTE:
        raise RateLimited(f"You may mail {MAILS_PER_MINUTE} invitations a minute. Wait, then try again.")
    secret = secrets.token_urlsafe(32)
    invitation = _store(workspace, sender, read_role(role), _clean_email(email), secret)
    link = request.build_absolute_uri(reverse("invitation", args=[secret]))
    if not should_mail:
        return NewInvitation(invitation, link)
    body = render_to_string("workspaces/invitation_mail.txt", {"invitation": invitation, "link": link})
    try:
        with reporting_mail_failure():
            send_mail(f"Join {workspace.name} on SprintBoard", body, None, [invitation.email])
    except Unavailable as error:
        return NewInvitation(invitation, link, mail_error=str(error))
    return NewInvitation(invitation, link, was_mailed=True)


def revoke_invitation(workspace: Workspace, invitation_id: UUID) -> None:
    deleted, _ = workspace.invitations.filter(pk=invitation_id).delete()
    if not deleted:
        raise NotFound("There is no such invitation. It may have been used.")


def is_pending(secret: str) -> bool:
    return pending_invitations().filter(digest=digest_of(secret)).exists()


def find_invitation(secret: str) -> Invitation:
    invitation = pending_invitations().filter(digest=digest_of(secret)).first()
    if invitation is None:
        raise NotFound("This invitation has been used, has expired or was withdrawn. Ask for a new one.")
    return invitation


@transaction.atomic
def accept_invitation(user: User, secret: str) -> Workspace:
    """Someone who is already in the workspace keeps their role, and leaves the link unused."""
    lock_workspace(find_invitation(secret).workspace)
    # Found again under the lock, in case another request has just used it.
    invitation = find_invitation(secret)
    workspace = invitation.workspace
    membership, has_joined = workspace.memberships.get_or_create(
        user=user, defaults={"role": invitation.role}
    )
    if has_joined:
        invitation.delete()
    workspace.role = membership.role
    return workspace


@transaction.atomic
def _store(workspace: Workspace, sender: User, role: Role, email: str, secret: str) -> Invitation:
    lock_workspace(workspace)
    workspace.invitations.exclude(pk__in=pending_invitations().filter(workspace=workspace)).delete()
    invited = workspace.invitations.count()
    quotas.INVITATIONS.require_room(invited)
    # Those who are invited count, so that nobody signs up only to find the workspace full.
    quotas.PEOPLE.require_room(workspace.memberships.count() + invited)
    return workspace.invitations.create(
        invited_by=sender, role=role, email=email, digest=digest_of(secret), expires=timezone.now() + LIFETIME
    )


def _clean_email(email: str) -> str:
    try:
        return str(Invitation._meta.get_field("email").clean(email.strip(), None))
    except ValidationError:
        raise InvalidInput("That is not an email address.", field="email") from None
