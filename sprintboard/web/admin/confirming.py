"""Has an action on a list ask first, if it cannot be taken back."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

Action = Callable[[Any, HttpRequest, QuerySet[Any]], HttpResponse | None]


def asks_first(question: str, consequence: str, button: str) -> Callable[[Action], Action]:
    """Put it beneath `admin.action`."""

    def decorate(action: Action) -> Action:
        @wraps(action)
        def ask(admin: Any, request: HttpRequest, selected: QuerySet[Any]) -> HttpResponse | None:
            if "confirmed" in request.POST:
                return action(admin, request, selected)
            context = admin.admin_site.each_context(request) | {
                "title": question,
                "consequence": consequence,
                "button": button,
                "action": action.__name__,
                "selected": selected,
            }
            return TemplateResponse(request, "admin/confirm_action.html", context)

        return ask

    return decorate
