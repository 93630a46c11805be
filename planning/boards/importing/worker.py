"""The background job that imports a queued upload."""

import logging
import zlib

from django import db
from django.db import transaction
from django.db.models import Q, QuerySet

from planning.boards.importing.reading import options_for
from planning.boards.importing.storing import store_backlog
from planning.boards.importing.uploads import choices_of, destination_of, given_options, summarise
from planning.boards.models import Upload
from sprintboard.errors import SprintBoardError
from sprintboard.web.jobs import Lease, not_leased
from sprintboard.web.turns import place_in_line

logger = logging.getLogger(__name__)

# A file that has outlived this many workers is probably what kills them.
MAX_CLAIMS = 3
# Writing the rows is one transaction, during which the lease cannot be renewed.
LEASE_PERIODS_TO_WRITE = 3

_IS_QUEUED = Q(state=Upload.State.QUEUED)


def waiting_uploads() -> QuerySet[Upload]:
    return Upload.objects.filter(_IS_QUEUED, not_leased()).defer("content").order_by("created")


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
        return
    try:
        _read_and_store(upload, lease)
    except db.Error:
        # The file is not at fault. The lease lapses, and a worker tries again.
        raise
    except SprintBoardError as error:
        _fail(lease, str(error))
    except Exception:  # Whatever went wrong, the import must not look as if it were still running.
        logger.exception("Import %s failed.", upload.pk)
        _fail(lease, "The import failed. The log says why.")


def _read_and_store(upload: Upload, lease: Lease) -> None:
    content = zlib.decompress(upload.content)
    options = options_for(destination_of(upload), content, given_options(upload))
    backlog = options.read(content, on_progress=lambda count: lease.renew(items_read=count))
    choices = choices_of(upload)
    # The user agreed to lose only what the preview showed.
    revision = upload.merge["revision"] if upload.merge and choices.discards_anything else None
    lease.renew(LEASE_PERIODS_TO_WRITE, items_read=len(backlog.items))
    with transaction.atomic():
        if lease.lock():
            result = store_backlog(
                upload.workspace,
                upload.board_name,
                backlog,
                options,
                choices,
                expected_revision=revision,
                author=upload.owner,
            )
            lease.release(
                state=Upload.State.DONE,
                board=result.board,
                summary=summarise(backlog) | result.counts(),
                merge=result.report.model_dump(),
                content=b"",
            )


def _fail(lease: Lease, reason: str) -> None:
    lease.release(state=Upload.State.FAILED, error=reason, content=b"")
