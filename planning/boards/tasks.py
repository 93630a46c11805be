"""The app's Celery task."""

from planning.boards.importing.worker import run_import, waiting_uploads
from sprintboard.web.jobs import PollingTask

imports = PollingTask("import_uploads", waiting_uploads, lambda batch: run_import(batch[0]), owner="owner")
