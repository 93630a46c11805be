"""The official grade: a finished episode is replayed from what was stored."""

import logging
from collections.abc import Sequence
from contextlib import nullcontext

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from sprintboard.episodes.models import Episode
from sprintboard.episodes.plugins import plugin_for
from sprintboard.episodes.services.earlier_rules import rebuilt_debrief
from sprintboard.episodes.services.replay import replayed
from sprintboard.episodes.services.snapshots import pack
from sprintboard.errors import SprintBoardError
from sprintboard.frozen import Frozen
from sprintboard.games.core.registry import game_names, get_game

logger = logging.getLogger(__name__)


def ungraded() -> QuerySet[Episode]:
    """Episodes of a game that this process lacks are left for one that has it."""
    waiting = Episode.objects.filter(finished__isnull=False, graded=None, game__in=game_names())
    return waiting.defer("ending").order_by("finished")


def record_official_grades(episodes: Sequence[Episode]) -> None:
    for episode in episodes:
        try:
            debrief = _confirm_score(episode)
        except DatabaseError:
            raise
        except Exception as error:  # A grader's crash is recorded as that, never as a score of 0.
            logger.exception("Episode %s could not be graded.", episode.pk)
            _record_once(episode, grading_error=f"{type(error).__name__}: {error}")
        else:
            _record_grade(episode, debrief)


def _confirm_score(episode: Episode) -> Frozen | None:
    """The episode's debrief. Raises if a replay under its own rules gives another score."""
    if episode.rules_version < get_game(episode.game).rules_version:
        # An upgrade came between its end and its replay. The score that its own rules gave it stands.
        return rebuilt_debrief(episode)
    env = replayed(episode)
    score = (env.final_grade or env.grade()).score
    if not env.last.done or score != episode.score:
        raise SprintBoardError(f"The replay scores {score}, but the episode scored {episode.score}.")
    return env.debrief()


def _record_grade(episode: Episode, debrief: Frozen | None) -> None:
    plugin = plugin_for(episode.game)
    packed = pack(debrief) if debrief else b""
    # On SQLite every step waits for an open transaction, so one is opened only for several writes.
    with transaction.atomic() if plugin.archives else nullcontext():
        if _record_once(episode, official_score=episode.score, debrief=packed) and debrief:
            plugin.archive(episode, debrief)


def _record_once(episode: Episode, **fields: object) -> bool:
    """Two workers may replay one episode. Only the first writes, and gets True."""
    still_ungraded = Episode.objects.filter(pk=episode.pk, graded=None)
    return still_ungraded.update(graded=timezone.now(), lease_ends=None, **fields) == 1
