"""Which episodes are this visitor's: a user's own, or those that a guest started in this browser."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest

from sprintboard.accounts.callers import caller_of
from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.replay import is_replayable
from sprintboard.games.core.registry import game_names

MAX_GUEST_EPISODES = 100
TRIES_SHOWN = 8


def remember(request: HttpRequest, episode: Episode) -> None:
    """Notes a guest's episode in their session, since it has no owner to find it by."""
    if episode.owner_id is None:
        episode_ids = [*request.session.get("episodes", []), str(episode.id)]
        request.session["episodes"] = episode_ids[-MAX_GUEST_EPISODES:]


def adopt_episodes(request: HttpRequest, user: User, **details: object) -> None:
    """Gives a guest's episodes to the user as whom they have just signed in. They stay unranked."""
    Episode.objects.filter(id__in=request.session.pop("episodes", []), owner=None).update(owner=user)


def own_episodes(request: HttpRequest) -> QuerySet[Episode]:
    """Newest first. The episodes of a user's runs are left out."""
    if user := caller_of(request).user:
        episodes = Episode.objects.filter(owner=user, player="")
    else:
        episodes = Episode.objects.filter(id__in=request.session.get("episodes", []))
    return episodes.defer("ending", "debrief").order_by("-created")


def tries_at(request: HttpRequest, episode: Episode) -> tuple[list[Episode], bool]:
    """The visitor's latest finished episodes with this one's scenario, rules and options, oldest first.

    Also whether there are earlier ones.
    """
    alike = own_episodes(request).filter(
        snapshot=episode.snapshot_id, rules_version=episode.rules_version, finished__isnull=False
    )
    latest = list(alike[: TRIES_SHOWN + 1])
    tries = [each for each in latest[:TRIES_SHOWN] if each.options == episode.options]
    return tries[::-1], len(latest) > TRIES_SHOWN


def is_under_current_rules(episode: Episode) -> bool:
    """False too when the package that registered its game has been removed."""
    return episode.game in game_names() and is_replayable(episode)
