"""The Celery tasks that record official grades and validate scenarios."""

import time

from django.db.models import QuerySet

from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.grading import record_official_grades, ungraded
from sprintboard.episodes.services.publishing import run_validations, waiting_validations
from sprintboard.web.jobs import Lease, PollingTask, not_leased, shutting_down

BATCH_SIZE = 50
# Episodes differ a thousandfold in cost, so a turn is bounded in time as well.
TURN_SECONDS = 1.0


def unclaimed() -> QuerySet[Episode]:
    return ungraded().filter(not_leased())


def grade_a_batch(owner_id: int | None) -> None:
    """Claims this owner's oldest episodes, and gives back those that the turn has no time for."""
    lease = Lease.claim_batch(unclaimed().filter(owner=owner_id), BATCH_SIZE)
    if lease is None:
        return
    turn_ends = time.monotonic() + TURN_SECONDS
    try:
        for episode in lease.held.defer("ending").order_by("finished"):
            record_official_grades([episode])
            if time.monotonic() >= turn_ends or shutting_down.is_set():
                break
    finally:
        lease.release()


grading = PollingTask(
    "grade_episodes",
    unclaimed,
    lambda oldest: grade_a_batch(oldest[0].owner_id),
    owner="owner",
    since="finished",
)

validating = PollingTask("validate_scenarios", waiting_validations, run_validations)
