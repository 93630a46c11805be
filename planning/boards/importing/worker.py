"""The background job that imports a queued upload."""

import logging

from django import db
from django.db.models import Q, QuerySet

from planning.boards.importing.files import drop_used_files, load_file
from planning.boards.importing.reading import options_for
from planning.boards.importing.storing import ImportResult, store_backlog
from planning.boards.importing.uploads import choices_of, destination_of, given_options, summarise
from planning.boards.models import Upload
from planning.boards.writing.mutex import BoardBusy
from sprintboard.errors import SprintBoardError
from sprintboard.web.errors import Conflict
from sprintboard.web.jobs import Lease, not_leased
from sprintboard.web.turns import place_in_line

logger = logging.getLogger(__name__)

# A file that has outlived this many workers is probably what kills them.
MAX_CLAIMS = 3

_IS_QUEUED = Q(state=Upload.State.QUEUED)


def waiting_uploads() -> QuerySet[Upload]:
    return Upload.objects.filter(_IS_QUEUED, not_leased()).order_by("created")


def place_of(upload: Upload) -> int | None:
    """1 if it is next in line, and None if it does not wait."""
    return place_in_line(upload, waiting_uploads()) if upload.state == Upload.State.QUEUED else None


def run_import(upload: Upload) -> None:
    """Imports it, unless another worker has claimed it first."""
    lease = Lease.claim(upload, still=_IS_QUEUED)
    if lease is None:
        return
    if lease.claims > MAX_CLAIMS:
        _fail(lease, f"{MAX_CLAIMS} workers stopped while importing this file.")
        drop_used_files()
        return
    try:
        with lease.kept_alive():
            _read_and_store(upload, lease)
    except BoardBusy:
        # Another import has the board. This one goes back in line, and the claim does not count against it.
        lease.release(claims=lease.claims - 1)
    except db.Error:
        # The file is not at fault. The lease lapses, and a worker tries again.
        raise
    except SprintBoardError as error:
        _fail(lease, str(error))
    except Exception:  # Whatever went wrong, the import must not look as if it were still running.
        logger.exception("Import %s failed.", upload.pk)
        _fail(lease, "The import failed. The log says why.")
    drop_used_files()


def _read_and_store(upload: Upload, lease: Lease) -> None:
    content = load_file(upload)
    options = options_for(destination_of(upload), content, given_options(upload))
    backlog = options.read(content, on_progress=lambda count: lease.renew(items_read=count))
    choices = choices_of(upload)
    # The user agreed to lose only what the preview showed.
    revision = upload.merge["revision"] if upload.merge and choices.discards_anything else None

    def mark_done(result: ImportResult) -> None:
        outcome = {"summary": summary | result.counts(), "merge": result.report.model_dump()}
        if not lease.release(state=Upload.State.DONE, board=result.board, **outcome):
            raise Conflict("The import has been discarded, or another worker has taken it over.")

    summary = summarise(backlog)
    if lease.renew(items_read=len(backlog.items)):
        store_backlog(
            upload.workspace,
            upload.board_name,
            backlog,
            options,
            choices,
            expected_revision=revision,
            author=upload.owner,
            last_writes=mark_done,
        )


def _fail(lease: Lease, reason: str) -> None:
    lease.release(state=Upload.State.FAILED, error=reason)
