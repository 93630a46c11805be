"""The app's Celery task."""

from issues.trackers.duplicates import due_searches, run_search
from sprintboard.web.jobs import PollingTask

suggestions = PollingTask(
    "find_duplicates",
    due_searches,
    lambda batch: run_search(batch[0]),
    owner="board__workspace",
    since="board__imported",
)
