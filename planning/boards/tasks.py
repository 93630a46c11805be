"""The app's Celery tasks."""

from planning.boards.importing.uploads import run_preview
from planning.boards.importing.worker import run_import, waiting_uploads
from planning.boards.jobs import job_queue
from planning.boards.models import Job
from planning.boards.planning.asking import run_plan
from planning.boards.playing import run_scenario
from planning.boards.writing.deleting import boards_to_tidy, tidy
from sprintboard.web.jobs import PollingTask

imports = PollingTask("import_uploads", waiting_uploads, lambda batch: run_import(batch[0]), owner="owner")
previews = job_queue("preview_uploads", Job.Kind.PREVIEW, run_preview)
plans = job_queue("suggest_plans", Job.Kind.PLAN, run_plan)
scenarios = job_queue("copy_boards", Job.Kind.SCENARIO, run_scenario)
tidying = PollingTask("tidy_boards", boards_to_tidy, lambda batch: tidy(batch[0]), since="imported")
