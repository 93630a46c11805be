"""An uploaded export, until it is queued: received, previewed, and mapped to fields."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from planning.boards import jobs, room
from planning.boards.importing.files import delete_upload, is_short, load_file, store_file
from planning.boards.importing.merge import Merge
from planning.boards.importing.reading import ReadOptions, choose_board, is_another_backlog, options_for
from planning.boards.importing.report import MergeChoices
from planning.boards.importing.storing import OUTDATED_PREVIEW
from planning.boards.models import Board, Job, Upload
from planning.boards.names import board_name_for_file, clean_board_name
from planning.boards.writing.reading import begin_reading, read_whole
from sprintboard.accounts.access import home_workspace
from sprintboard.accounts.models import Workspace
from sprintboard.backlogs.items import MAX_BYTES, Backlog
from sprintboard.backlogs.reader import read_columns
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import TooLarge
from sprintboard.web.errors import Conflict

SAMPLE_SIZE = 5
PREVIEWS_KEPT = 5
MAX_ENCODING_LENGTH = 40
# A file of this size is read in a few hundredths of a second.
MAX_BYTES_READ_AT_ONCE = 32 * 1024
MAX_ITEMS_READ_AT_ONCE = 300
ABANDONED_AFTER = timedelta(hours=1)
_CHOSEN_FIELDS = ("board_name", "mapping", "answers", "encoding", "choices", "note")
_PREVIEW_FIELDS = (*_CHOSEN_FIELDS, "columns", "summary", "error", "merge")
_ALREADY_STARTED = "This import has been started, so it can no longer be changed."


def create_upload(
    owner: User,
    file: UploadedFile | None,
    board_name: str = "",
    encoding: str = "",
    workspace: Workspace | None = None,
) -> Upload:
    """Stores the file with its preview. Of the owner's older previews, only the latest few are kept.

    It goes to their own workspace, unless another is given.
    """
    if file is None:
        raise InvalidInput("Choose a file. Over REST, send it as the form field 'file'.", field="file")
    room.require_room_for_upload(owner)
    wanted_name = clean_board_name(board_name or board_name_for_file(file.name or ""))
    # One byte over the limit is enough for the reader to refuse it.
    content = file.read(MAX_BYTES + 1)
    upload = Upload.objects.create(
        workspace=workspace or home_workspace(owner),
        owner=owner,
        board_name=wanted_name,
        encoding=_clean_encoding(encoding),
        state=Upload.State.HIDDEN,
    )
    try:
        store_file(upload, content)
        _request_preview(upload, is_named=bool(board_name))
    except Exception:
        delete_upload(upload)
        raise
    older = owner.uploads.filter(state=Upload.State.PREVIEW)[PREVIEWS_KEPT:]
    abandoned = owner.uploads.filter(state=Upload.State.HIDDEN, created__lt=timezone.now() - ABANDONED_AFTER)
    for unwanted in (*older.only("owner"), *abandoned.only("owner")):
        delete_upload(unwanted)
    return upload


def revise_upload(
    upload: Upload,
    *,
    mapping: Mapping[str, str] | None = None,
    answers: Mapping[str, str] | None = None,
    encoding: str | None = None,
    board_name: str | None = None,
    choices: MergeChoices | None = None,
) -> None:
    """Changes how the file is read, the board that it goes to, or how it is merged, and previews it again."""
    if upload.state != Upload.State.PREVIEW:
        raise Conflict(_ALREADY_STARTED)
    before = _settings(upload)
    if choices is not None:
        upload.choices = choices.model_dump()
    if board_name is not None and clean_board_name(board_name) != upload.board_name:
        # What was chosen about one board's conflicts and items must not be applied to another's.
        upload.board_name, upload.note, upload.choices = clean_board_name(board_name), "", {}
    if encoding is not None and _clean_encoding(encoding) != upload.encoding:
        # In another encoding, the headings may be other words.
        upload.encoding, upload.mapping = _clean_encoding(encoding), {}
    elif mapping:
        upload.mapping = upload.mapping | dict(mapping)
    upload.answers = upload.answers | dict(answers or {})
    if _settings(upload) != before or is_outdated(upload):
        _request_preview(upload)


def refresh_preview(upload: Upload) -> None:
    """Compares the file with its board again, if the board has changed since the preview was made."""
    if upload.state == Upload.State.PREVIEW and is_outdated(upload):
        _request_preview(upload)


def is_outdated(upload: Upload) -> bool:
    if upload.error:
        return False
    board = destination_of(upload)
    previewed = upload.merge and (upload.merge["board_id"], upload.merge["revision"])
    return previewed != (board and (str(board.pk), board.revision))


def queue_upload(upload: Upload) -> None:
    """Hands it to the workers. Queueing it a second time does nothing."""
    if upload.state == Upload.State.PREVIEW:
        if upload.error:
            raise InvalidInput(upload.error)
        if choices_of(upload).discards_anything and is_outdated(upload):
            raise Conflict(OUTDATED_PREVIEW)
    with transaction.atomic():
        unqueued = Upload.objects.filter(pk=upload.pk, state=Upload.State.PREVIEW)
        if unqueued.exists():
            room.require_room_to_queue(upload)
            unqueued.update(state=Upload.State.QUEUED)
    upload.refresh_from_db(fields=["state"])


def destination_of(upload: Upload) -> Board | None:
    """None if the import would make a new board."""
    return Board.objects.filter(workspace=upload.workspace_id, name=upload.board_name).first()


def given_options(upload: Upload) -> ReadOptions:
    return ReadOptions(upload.mapping, upload.answers, upload.encoding or None)


def choices_of(upload: Upload) -> MergeChoices:
    return MergeChoices.model_validate(upload.choices)


def status_of(upload: Upload) -> str:
    """Its state, but that a queued upload is `waiting` for a worker, `reading` or `saving`."""
    if upload.state != Upload.State.QUEUED:
        return upload.state
    if not upload.is_leased:
        return "waiting"
    assert upload.summary is not None, "Only an upload whose preview succeeded is queued."
    return "reading" if upload.items_read < upload.summary["items"] else "saving"


def summarise(backlog: Backlog) -> dict[str, Any]:
    """The export's counts and warnings, with its first few rows."""
    sample = [
        {
            "key": row.key,
            "title": shorten(row.title, 120),
            "points": row.points,
            "status": shorten(row.status),
            "assignees": shorten(", ".join(row.assignees)),
        }
        for row in backlog.items[:SAMPLE_SIZE]
    ]
    return backlog.summary() | {"sample": sample}


def _settings(upload: Upload) -> tuple[object, ...]:
    return upload.board_name, given_options(upload), choices_of(upload)


def _clean_encoding(encoding: str) -> str:
    encoding = encoding.strip()
    if len(encoding) > MAX_ENCODING_LENGTH or not encoding.isprintable():
        raise InvalidInput(f"There is no encoding '{shorten(encoding)}'.", field="encoding")
    return encoding


def _request_preview(upload: Upload, *, is_named: bool = True) -> None:
    """Stores its preview. A worker makes it, unless the file and the board are both small."""
    board = destination_of(upload)
    if is_short(upload, MAX_BYTES_READ_AT_ONCE) and not (
        board and board.items.all()[MAX_ITEMS_READ_AT_ONCE:].exists()
    ):
        _store_preview(upload, is_named=is_named)
        return
    arguments = {"chosen": {name: getattr(upload, name) for name in _CHOSEN_FIELDS}, "is_named": is_named}
    jobs.wait_for(jobs.submit(Job.Kind.PREVIEW, upload.owner, arguments, upload=upload))
    upload.refresh_from_db()


def run_preview(job: Job) -> None:
    upload = Upload.objects.filter(jobs=job).first()
    if upload is not None:
        for name, value in job.arguments["chosen"].items():
            setattr(upload, name, value)
        _store_preview(upload, is_named=job.arguments["is_named"])


def _store_preview(upload: Upload, *, is_named: bool) -> None:
    content = load_file(upload)
    if upload.state == Upload.State.HIDDEN:
        wanted = upload.board_name
        upload.board_name = choose_board(
            upload.workspace, wanted, content, given_options(upload), is_named=is_named
        )
        if upload.board_name != wanted:
            upload.note = f"'{wanted}' holds another backlog, so this file goes to '{upload.board_name}'."
    read_whole(lambda: _preview(upload, content))
    # It may have been started while the file was being read.
    unstarted = Upload.objects.filter(pk=upload.pk, state__in=(Upload.State.HIDDEN, Upload.State.PREVIEW))
    preview = {name: getattr(upload, name) for name in _PREVIEW_FIELDS}
    if not unstarted.update(state=Upload.State.PREVIEW, **preview):
        raise Conflict(_ALREADY_STARTED)
    upload.state = Upload.State.PREVIEW


def _preview(upload: Upload, content: bytes) -> None:
    """A file with no columns at all is refused. One that another mapping could mend keeps its error."""
    board = destination_of(upload)
    if board is not None:
        begin_reading(board)
    options = options_for(board, content, given_options(upload))
    upload.merge = None
    try:
        backlog = options.read(content)
    except TooLarge:
        raise
    except InvalidInput as error:
        columns = read_columns(content, options.mapping, encoding=options.encoding)
        if not columns:
            raise
        upload.summary, upload.error = None, str(error)
    else:
        columns = backlog.columns
        upload.summary, upload.error = summarise(backlog), ""
        if board is not None:
            upload.merge = Merge(board, backlog, choices_of(upload)).report.model_dump()
            if is_another_backlog(board, backlog, is_named=True):
                upload.note = f"'{board.name}' has other items with these keys, which this would overwrite."
    upload.columns = list(columns.items())
