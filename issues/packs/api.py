"""A board's pack over REST."""

from datetime import datetime
from typing import Any, Self
from uuid import UUID

from django.http import FileResponse, QueryDict
from drf_spectacular.types import OpenApiTypes
from pydantic import Field
from rest_framework import status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from issues.packs import pages
from issues.packs.making import MAX_OUTCOMES, request_pack, require_pack
from issues.packs.models import BoardPack
from planning.boards.access import board_for
from sprintboard.backlogs.packing.resolutions import Meaning
from sprintboard.games.grooming.inbox.pack import PackSummary
from sprintboard.parsing import read_json
from sprintboard.web.endpoints import Body, endpoint, read_storable

_UPLOAD_SCHEMA = {
    "type": "object",
    "properties": {
        "duplicates": {"type": "string", "format": "binary"},
        "resolutions": {"type": "string", "description": "As JSON."},
    },
}


class PackRequest(Body):
    duplicates: str | None = Field(
        default=None, description="The text of a CSV with two columns of ids. Default: the last one given."
    )
    resolutions: dict[str, Meaning] | None = Field(
        default=None,
        max_length=MAX_OUTCOMES,
        description="What the tracker's own outcomes mean. Default: the last ones given.",
    )


class Pack(PackSummary):
    pack: UUID = Field(description="Give this as the option `pack` of an episode or a run.")
    digest: str
    made: datetime
    outdated: bool = Field(description="The board has been imported again since.")

    @classmethod
    def of(cls, row: BoardPack) -> Self:
        return cls(
            **dict(row.figures),
            pack=row.board_id,
            digest=row.pack_id,
            made=row.made,
            outdated=row.is_outdated,
        )


class BoardPackView(APIView):
    parser_classes = [*APIView.parser_classes, MultiPartParser]

    @endpoint("read_pack", Pack)
    def get(self, request: Request, board_id: UUID) -> Response:
        """How many labelled issues the board's pack has, by split."""
        return Response(Pack.of(require_pack(board_for(request, board_id))))

    @endpoint(
        "make_pack",
        Pack,
        status=status.HTTP_201_CREATED,
        request={"application/json": PackRequest, "multipart/form-data": _UPLOAD_SCHEMA},
    )
    def post(self, request: Request, board_id: UUID) -> Response:
        """Make the board an exam for the inbox task. With too few labelled issues it is refused, with why."""
        board = board_for(request, board_id)
        given = _read(request)
        pack = request_pack(board, _pairs_file(request, given), given.resolutions)
        return Response(Pack.of(pack), status=status.HTTP_201_CREATED)


class DownloadPack(APIView):
    @endpoint("download_pack", OpenApiTypes.BINARY, media_types=("application/zip",))
    def get(self, request: Request, board_id: UUID) -> FileResponse:
        """The pack as a file, for `sprintboard eval --pack`. It holds the answers."""
        return pages.download_pack(request, board_id)


def _read(request: Request) -> PackRequest:
    if not isinstance(request.data, QueryDict):
        return read_storable(PackRequest, request.data)
    # A form sends a field that was left blank, too.
    fields: dict[str, Any] = {name: value for name, value in request.POST.items() if value}
    if "resolutions" in fields:
        fields["resolutions"] = read_json(fields["resolutions"], "resolutions")
    return read_storable(PackRequest, fields)


def _pairs_file(request: Request, given: PackRequest) -> bytes | None:
    if upload := request.FILES.get("duplicates"):
        return bytes(upload.read())
    return None if given.duplicates is None else given.duplicates.encode()
