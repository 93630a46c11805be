"""The Celery task that records official grades."""

import random

from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.grading import record_official_grades, ungraded
from sprintboard.web.jobs import PollingTask

BATCH_SIZE = 100
# Each batch is drawn from this many of the oldest ungraded episodes.
CANDIDATES = 2_000


def _grade_some(waiting: list[Episode]) -> None:
    """A random draw lets several workers share a backlog with no claims to write."""
    drawn = random.sample(waiting, min(BATCH_SIZE, len(waiting)))
    record_official_grades(list(ungraded().filter(pk__in=[episode.pk for episode in drawn])))


grading = PollingTask(
    "grade_episodes", lambda: ungraded().only("pk"), _grade_some, batch=CANDIDATES, since="finished"
)
