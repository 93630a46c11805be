import random

from sprintboard.episodes.chores import Chore
from sprintboard.episodes.grading import record_official_grades, ungraded
from sprintboard.episodes.models import Episode

BATCH = 100
OLDEST = 2_000


def _grade_some(waiting: list[Episode]) -> None:
    """A random draw lets several workers share a backlog with no claims to write."""
    drawn = random.sample(waiting, min(BATCH, len(waiting)))
    record_official_grades(list(ungraded().filter(pk__in=[episode.pk for episode in drawn])))


grading = Chore("grade_episodes", lambda: ungraded().only("pk"), _grade_some, batch=OLDEST)
