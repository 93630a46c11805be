"""The official grade: a finished episode is replayed from what was stored."""

import logging
from collections.abc import Iterable

from django.db import Error, transaction
from django.db.models import QuerySet
from django.utils import timezone

from sprintboard.episodes.models import Episode
from sprintboard.episodes.plugins import plugin_for
from sprintboard.episodes.replay import replayed
from sprintboard.episodes.snapshots import pack
from sprintboard.errors import SprintBoardError
from sprintboard.games.types import Frozen

logger = logging.getLogger(__name__)


def ungraded() -> QuerySet[Episode]:
    return Episode.objects.filter(finished__isnull=False, graded=None).order_by("finished")


def record_official_grades(episodes: Iterable[Episode]) -> None:
    """Two workers may replay one episode; the first to write is the only one that does."""
    verdicts = [(episode, _verdict(episode)) for episode in episodes]
    with transaction.atomic():
        for episode, (fields, debrief) in verdicts:
            is_first = Episode.objects.filter(pk=episode.pk, graded=None).update(
                graded=timezone.now(), **fields
            )
            if is_first and debrief:
                plugin_for(episode.game).archive(episode, debrief)


def _verdict(episode: Episode) -> tuple[dict[str, object], Frozen | None]:
    try:
        env = replayed(episode)
        score = env.grade().score
        if not env.last.done or score != episode.score:
            raise SprintBoardError(f"The replay scores {score}, but the episode scored {episode.score}.")
        debrief = env.debrief()
        return {"official_score": score, "debrief": pack(debrief)}, debrief
    except Error:
        raise
    except Exception as error:  # A grader's crash is recorded as that, never as a score of 0.
        logger.exception("Episode %s could not be graded.", episode.pk)
        return {"grading_error": f"{type(error).__name__}: {error}"}, None
