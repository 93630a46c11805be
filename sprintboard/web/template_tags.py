"""Template tags, available everywhere."""

import secrets

from django import template
from django.urls import reverse
from django.utils.html import format_html

from sprintboard.web import returning
from sprintboard.web.keys import FORM_FIELD

register = template.Library()


@register.simple_tag
def form_key() -> str:
    """Makes a form safe to send twice. It goes beside the CSRF token of every form that posts."""
    return format_html('<input type="hidden" name="{}" value="{}">', FORM_FIELD, secrets.token_urlsafe(16))


@register.simple_tag(takes_context=True)
def sign_in_url(context: template.Context) -> str:
    """The sign-in page, which then leads back to this one."""
    request = getattr(context, "request", None)
    return returning.sign_in_url(request) if request else reverse("login")
