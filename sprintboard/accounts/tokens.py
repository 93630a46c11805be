"""API tokens. Only their hashes are stored."""

import base64
import hashlib
import secrets

from django.contrib.auth.models import User
from django.db import transaction

from sprintboard.accounts import quotas
from sprintboard.accounts.models import Token
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import Forbidden, SignInNeeded


def digest_of(secret: str) -> str:
    # A secret has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@transaction.atomic
def issue_token(user: User, name: str, scope: str = Token.Scope.FULL) -> str:
    """Gives the secret, which cannot be read back afterwards."""
    if not 1 <= len(name.strip()) <= 100 or not name.isprintable():
        raise InvalidInput("A token needs a name of 1 to 100 characters.", field="name")
    if scope not in Token.Scope.values:
        raise InvalidInput(f"A token's scope is one of: {', '.join(Token.Scope.values)}.", field="scope")
    quotas.lock_counts_of(user)
    quotas.TOKENS.require_room(user.tokens.count())
    secret = f"sb_{secrets.token_urlsafe(32)}"
    Token.objects.create(
        user=user, name=name.strip(), scope=scope, prefix=secret[:8], digest=digest_of(secret)
    )
    return secret


def token_from_header(authorization: str) -> Token | None:
    """A Bearer token or a Basic password, of any scope. None with no header; a bad one is never a guest."""
    if not authorization:
        return None
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() == "basic":
        try:
            secret = base64.b64decode(secret).decode().partition(":")[2]
        except ValueError:
            secret = ""
    tokens = Token.objects.select_related("user").filter(user__is_active=True)
    token = tokens.filter(digest=digest_of(secret.strip())).first()
    if token is None or scheme.lower() not in ("basic", "bearer"):
        raise SignInNeeded("That token is wrong or revoked. Send one as Bearer, or as the Basic password.")
    return token


def user_from_header(authorization: str) -> User | None:
    """The user of a full token. A narrower one is refused, so that no route admits it unasked."""
    token = token_from_header(authorization)
    if token and token.scope != Token.Scope.FULL:
        raise Forbidden("This token can only read boards and propose changes, by MCP at /boards/mcp.")
    return token.user if token else None
