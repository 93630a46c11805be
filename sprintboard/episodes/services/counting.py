"""Keeps a caller's episodes within their limit, with no query for each start."""

from contextlib import suppress

from django.core.cache import cache

from sprintboard.accounts import quotas
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode
from sprintboard.web.limits import count_guest_episode

# Between two counts a process adds only its own starts, so several processes can pass the limit a little.
RECOUNT_SECONDS = 300


def count_episode(caller: Caller) -> None:
    """Call it before an episode starts outside a run."""
    if caller.user is None:
        count_guest_episode(caller.address)
        return
    key = f"episodes:{caller.user.pk}"
    stored = cache.get(key)
    if stored is None:
        stored = Episode.objects.filter(owner=caller.user, player="").count()
        cache.set(key, stored, RECOUNT_SECONDS)
    quotas.EPISODES.require_room(stored)
    with suppress(ValueError):  # The count has just lapsed.
        cache.incr(key)
