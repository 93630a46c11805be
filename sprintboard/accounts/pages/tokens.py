"""A user's API tokens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from sprintboard.accounts.callers import caller_of
from sprintboard.accounts.idempotency import took_effect
from sprintboard.accounts.models import Token
from sprintboard.accounts.tokens import issue_token
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import Conflict


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user = caller_of(request).require_user()
    new_secret = None
    if request.method == "POST":
        form = request.POST
        try:
            new_secret = issue_token(user, form.get("name", ""), form.get("scope", Token.Scope.FULL))
        except (InvalidInput, Conflict) as error:
            messages.error(request, str(error))
    context = {
        "tokens": Token.objects.filter(user=user),
        "new_secret": new_secret,
        "scopes": list(Token.Scope),
    }
    page = render(request, "account/tokens.html", context)
    return took_effect(page, shows_secret=True) if new_secret else page


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token, pk=token_id, user=caller_of(request).require_user())
    token.delete()
    messages.success(request, f"The token '{token.name}' is revoked.")
    return redirect("tokens")
