"""Who may make an account. These are the adapters that django-allauth's settings point to."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from sprintboard.accounts.invitations import accept_invitation, is_pending
from sprintboard.accounts.mail import reporting_mail_failure
from sprintboard.accounts.models import SignUpPolicy, Workspace

logger = logging.getLogger(__name__)

_SESSION_KEY = "invitation"


def hold_invitation(request: HttpRequest, secret: str) -> None:
    """Remembers the invitation that a guest opened, for the sign-up that may follow."""
    request.session[_SESSION_KEY] = secret


def may_sign_up(request: HttpRequest, *, by_provider: bool = False) -> bool:
    policy = SignUpPolicy.current()
    if _needs_no_invitation(policy, by_provider):
        return True
    return policy.by_invitation and is_pending(request.session.get(_SESSION_KEY, ""))


def _needs_no_invitation(policy: SignUpPolicy, by_provider: bool) -> bool:
    return policy.for_anyone or (by_provider and policy.by_provider)


def _use_invitation(request: HttpRequest, user: User, *, by_provider: bool) -> Workspace | None:
    """Called in the transaction that makes the account, so that one invitation cannot make two."""
    secret = request.session.pop(_SESSION_KEY, "")
    if is_pending(secret) or not _needs_no_invitation(SignUpPolicy.current(), by_provider):
        return accept_invitation(user, secret)
    return None


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    # allauth answers a wrong password as if the field were empty.
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": "That is not your current password."
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    @transaction.atomic
    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit)
        # A provider's form comes through here too, and its own adapter sees to the invitation.
        if not hasattr(form, "sociallogin"):
            _use_invitation(request, user, by_provider=False)
        return user

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        with reporting_mail_failure():
            super().send_mail(template_prefix, email, context)


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        return may_sign_up(request, by_provider=True)

    @transaction.atomic
    def save_user(self, request: HttpRequest, sociallogin: Any, form: Any = None) -> User:
        user: User = super().save_user(request, sociallogin, form)
        if workspace := _use_invitation(request, user, by_provider=True):
            # They would otherwise be sent back to the invitation, which is now used.
            sociallogin.state["next"] = workspace.get_absolute_url()
        return user

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, exception: Exception | None = None, **details: Any
    ) -> None:
        """The page gives no reason, and an admin needs one to mend a wrong setting."""
        logger.warning("A sign-in through the provider failed: %r", exception or request.GET.get("error"))
