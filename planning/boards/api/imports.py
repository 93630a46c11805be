"""Imports: upload a file, correct its preview, start it, and follow its progress."""

from typing import Self
from uuid import UUID

from pydantic import BaseModel, Field
from rest_framework import status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from planning.boards.access import find_upload
from planning.boards.importing import uploads
from planning.boards.importing.files import delete_upload
from planning.boards.importing.report import MergeChoices, MergeReport
from planning.boards.importing.worker import place_of
from planning.boards.models import Upload
from sprintboard.accounts.access import find_destination
from sprintboard.accounts.callers import caller_of
from sprintboard.web.endpoints import Body, JsonObject, endpoint, read_storable

_UPLOAD_SCHEMA = {
    "multipart/form-data": {
        "type": "object",
        "properties": {
            "file": {"type": "string", "format": "binary"},
            "board": {"type": "string"},
            "encoding": {"type": "string"},
            "workspace": {"type": "string", "format": "uuid", "description": "Default: your own."},
        },
        "required": ["file"],
    }
}


class Import(BaseModel):
    id: UUID
    status: str = Field(description="preview, waiting, reading, saving, done or failed.")
    place_in_line: int | None = Field(description="While it is waiting: 1 if it is next.")
    items_read: int
    workspace_id: UUID
    board_name: str
    board_id: UUID | None
    columns: dict[str, str] = Field(description="What each heading is read as. An unused one is ''.")
    summary: JsonObject | None
    error: str | None
    note: str | None = Field(description="Why it goes to another board, or why it should.")
    merge: MergeReport | None = Field(description="What it would do to a board that exists, or has done.")
    choices: MergeChoices

    @classmethod
    def of(cls, upload: Upload) -> Self:
        return cls(
            id=upload.id,
            status=uploads.status_of(upload),
            place_in_line=place_of(upload),
            items_read=upload.items_read,
            workspace_id=upload.workspace_id,
            board_name=upload.board_name,
            board_id=upload.board_id,
            columns=dict(upload.columns),
            summary=upload.summary,
            error=upload.error or None,
            note=upload.note or None,
            merge=upload.merge,
            choices=uploads.choices_of(upload),
        )


class ImportChange(Body):
    mapping: dict[str, str] | None = Field(default=None, description="Headings, and what to read them as.")
    board_name: str | None = Field(default=None, description="A board of this name is updated.")
    answers: dict[str, str] | None = Field(default=None, description="To the summary's questions, by id.")
    encoding: str | None = Field(default=None, description="Such as 'cp1251', or '' to have it detected.")
    choices: MergeChoices | None = Field(default=None, description="Another board's name resets these.")


class ImportCreateView(APIView):
    parser_classes = (MultiPartParser,)

    @endpoint("preview_import", Import, status=status.HTTP_201_CREATED, request=_UPLOAD_SCHEMA)
    def post(self, request: Request) -> Response:
        """Upload an export and see what is in it. No board changes until the import is started."""
        caller = caller_of(request)
        owner, form = caller.require_user(), request.POST
        workspace = find_destination(caller, form["workspace"]) if form.get("workspace") else None
        upload = uploads.create_upload(
            owner, request.FILES.get("file"), form.get("board", ""), form.get("encoding", ""), workspace
        )
        return Response(Import.of(upload), status=status.HTTP_201_CREATED)


class ImportDetailView(APIView):
    @endpoint("read_import", Import)
    def get(self, request: Request, upload_id: UUID) -> Response:
        """An import's preview, or its progress."""
        upload = find_upload(caller_of(request), upload_id)
        uploads.refresh_preview(upload)
        return Response(Import.of(upload))

    @endpoint("change_import", Import, request=ImportChange)
    def patch(self, request: Request, upload_id: UUID) -> Response:
        """Change how the file is read, its board, or how it is merged, and preview again."""
        upload = find_upload(caller_of(request), upload_id)
        body = read_storable(ImportChange, request.data)
        uploads.revise_upload(upload, **dict(body))
        return Response(Import.of(upload))

    @endpoint("discard_import", None, status=status.HTTP_204_NO_CONTENT)
    def delete(self, request: Request, upload_id: UUID) -> Response:
        """Forget the file. A board that it has made stays."""
        delete_upload(find_upload(caller_of(request), upload_id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class ImportStartView(APIView):
    @endpoint("start_import", Import, status=status.HTTP_202_ACCEPTED)
    def post(self, request: Request, upload_id: UUID) -> Response:
        """Queue the import."""
        upload = find_upload(caller_of(request), upload_id)
        uploads.queue_upload(upload)
        return Response(Import.of(upload), status=status.HTTP_202_ACCEPTED)
