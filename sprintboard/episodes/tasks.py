import threading

from celery import shared_task

from sprintboard.episodes.grading import record_official_grades, ungraded

BATCH = 100
# A sweep queues the work again, so an old message has no use.
MESSAGE_SECONDS = 30

_grading = threading.Lock()


@shared_task
def grade_episodes() -> None:
    if _grading.acquire(blocking=False):
        try:
            while batch := list(ungraded()[:BATCH]):
                record_official_grades(batch)
        finally:
            _grading.release()


def queue_grading() -> int:
    """Queues a task if episodes wait and this worker is not already at them. Gives the number queued."""
    if _grading.locked() or not ungraded().exists():
        return 0
    grade_episodes.apply_async(expires=MESSAGE_SECONDS, retry=False)
    return 1
