"""The app's Celery tasks."""

from issues.packs.making import run_pack
from issues.trackers.duplicates import due_searches, run_search
from planning.boards.jobs import job_queue
from planning.boards.models import Job
from sprintboard.web.jobs import PollingTask

suggestions = PollingTask(
    "find_duplicates",
    due_searches,
    lambda batch: run_search(batch[0]),
    owner="board__workspace",
    since="board__imported",
)
packs = job_queue("make_packs", Job.Kind.PACK, run_pack)
