"""Who is asking, and which episodes they may open."""

from dataclasses import dataclass
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from sprintboard.episodes.errors import NotFound, SignInNeeded
from sprintboard.episodes.models import Episode

# A guest's label this long is as hard to guess as an episode's id, so it needs no cookie.
UNGUESSABLE_LENGTH = 32


@dataclass(frozen=True, slots=True)
class Caller:
    user: User | None = None
    address: str = ""
    guest_key: str = ""
    """Tells one guest from another, where their client keeps a cookie."""

    @property
    def is_staff(self) -> bool:
        return bool(self.user and self.user.is_staff)

    def require_user(self) -> User:
        if self.user is None:
            raise SignInNeeded("Sign in, or send an API token.")
        return self.user

    def require_player(self) -> None:
        if self.user is None and not settings.GUEST_PLAY:
            raise SignInNeeded("Guest play is off on this server. Sign in, or send an API token.")


def caller_of(request: HttpRequest) -> Caller:
    user = request.user
    return Caller(user if isinstance(user, User) else None, request.META.get("REMOTE_ADDR", ""))


def is_foreign(origin: str | None, host: str) -> bool:
    """Whether a browser sent this from a page of another site. Other clients send no Origin."""
    try:
        return origin is not None and urlsplit(origin).netloc.lower() != host.lower()
    except ValueError:
        return True


def _open_to(caller: Caller) -> QuerySet[Episode]:
    caller.require_player()
    guests = Q(owner=None, server_plays=False)
    return Episode.objects.filter(guests | Q(owner=caller.user) if caller.user else guests)


def find_episode(caller: Caller, episode_id: UUID | str) -> Episode:
    """By its id, or else by a label that this caller gave it."""
    episodes = _open_to(caller)
    try:
        found = episodes.filter(id=UUID(str(episode_id))).first()
    except ValueError:
        found = None
    if found := found or _labelled(caller, episodes, str(episode_id)):
        return found
    raise NotFound("There is no such episode. Use the id that the server gave when it started.")


def _labelled(caller: Caller, episodes: QuerySet[Episode], label: str) -> Episode | None:
    if not label or not label.isprintable():
        return None
    named = episodes.exclude(label="").filter(label=label, owner=caller.user).order_by("-created")
    if caller.user:
        return named.first()
    if caller.guest_key and (own := named.filter(label_scope=caller.guest_key).first()):
        return own
    candidates = list(named[:2]) if len(label) >= UNGUESSABLE_LENGTH else []
    return candidates[0] if len(candidates) == 1 else None
