"""An uploaded export, until it is queued: received, previewed, and mapped to fields."""

import zlib
from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile

from planning.boards.importing.merge import Merge
from planning.boards.importing.reading import ReadOptions, choose_board, is_another_backlog, options_for
from planning.boards.importing.report import MergeChoices
from planning.boards.importing.storing import OUTDATED_PREVIEW
from planning.boards.models import Board, Upload
from planning.boards.names import board_name_for_file, clean_board_name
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
_REVISED_FIELDS = (
    "board_name",
    "mapping",
    "answers",
    "encoding",
    "choices",
    "columns",
    "summary",
    "error",
    "merge",
    "note",
)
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
    wanted_name = clean_board_name(board_name or board_name_for_file(file.name or ""))
    # One byte over the limit is enough for the reader to refuse it.
    content = file.read(MAX_BYTES + 1)
    upload = Upload(
        workspace=workspace or home_workspace(owner), owner=owner, encoding=_clean_encoding(encoding)
    )
    upload.board_name = choose_board(
        upload.workspace, wanted_name, content, given_options(upload), is_named=bool(board_name)
    )
    if upload.board_name != wanted_name:
        upload.note = f"'{wanted_name}' holds another backlog, so this file goes to '{upload.board_name}'."
    _preview(upload, content)
    upload.content = zlib.compress(content, level=1)
    upload.save()
    preview_ids = owner.uploads.filter(state=Upload.State.PREVIEW).values_list("pk", flat=True)
    Upload.objects.filter(pk__in=list(preview_ids[PREVIEWS_KEPT:])).delete()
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
        _preview_again(upload)


def refresh_preview(upload: Upload) -> None:
    """Compares the file with its board again, if the board has changed since the preview was made."""
    if upload.state == Upload.State.PREVIEW and is_outdated(upload):
        _preview_again(upload)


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
    Upload.objects.filter(pk=upload.pk, state=Upload.State.PREVIEW).update(state=Upload.State.QUEUED)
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


def _preview_again(upload: Upload) -> None:
    _preview(upload, zlib.decompress(upload.content))
    # It may have been started while the file was being read again.
    unstarted = Upload.objects.filter(pk=upload.pk, state=Upload.State.PREVIEW)
    if not unstarted.update(**{name: getattr(upload, name) for name in _REVISED_FIELDS}):
        raise Conflict(_ALREADY_STARTED)


def _preview(upload: Upload, content: bytes) -> None:
    """A file with no columns at all is refused. One that another mapping could mend keeps its error."""
    board = destination_of(upload)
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
