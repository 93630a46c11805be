"""Signing in, and what django-allauth's pages need around them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import requests
from allauth.socialaccount.providers.openid_connect import views as provider_views
from django.conf import settings
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from sprintboard.accounts.callers import caller_of
from sprintboard.accounts.signing_up import may_sign_up
from sprintboard.web.errors import Unavailable

View = Callable[..., HttpResponse]


class SignInView(LoginView):
    """Django's own view, because programs post its field names, and allauth's differ."""

    template_name = "account/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(may_sign_up=may_sign_up(self.request), **kwargs)


def account_page(request: HttpRequest) -> HttpResponse:
    caller_of(request).require_user()
    return render(request, "account/account.html", {"has_mail": settings.HAS_MAIL})


def for_users(view: View) -> View:
    """Refuses a guest as every other page does."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        caller_of(request).require_user()
        return view(request)

    return guarded


def needs_mail(view: View) -> View:
    """With no mail server, says so, where the view would promise a mail that never comes."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        return view(request) if settings.HAS_MAIL else render(request, "account/no_mail.html")

    return guarded


def go_to_provider(request: HttpRequest, provider_id: str) -> HttpResponse:
    """Leaves by a page and not a redirect, since our content security policy keeps forms on this site."""
    try:
        response: HttpResponse = provider_views.login(request, provider_id)
    except requests.RequestException as error:
        raise Unavailable("The sign-in provider cannot be reached. Try again in a moment.") from error
    if not isinstance(response, HttpResponseRedirect):
        return response
    page = render(request, "account/to_provider.html", {"address": response.url})
    page["Refresh"] = f"0; url={response.url}"
    return page
