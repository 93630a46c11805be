"""The page on which a board becomes an exam."""

from io import BytesIO
from uuid import UUID

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from issues.packs.forms import OutcomesForm
from issues.packs.making import pack_of, request_pack, require_pack, unknown_outcomes
from planning.boards.access import board_for
from sprintboard.errors import InvalidInput


def pack_page(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board, refusal = board_for(request, board_id), ""
    pack = pack_of(board)
    known = pack.resolutions if pack else {}
    unknown = unknown_outcomes(board, limit=None)
    outcomes = OutcomesForm(request.POST if request.method == "POST" else None, unknown, known)
    if outcomes.is_valid():
        pairs_file = request.FILES.get("duplicates")
        try:
            request_pack(board, pairs_file.read() if pairs_file else None, known | outcomes.meanings())
        except InvalidInput as error:
            refusal = str(error)
        else:
            return redirect("tracker-pack", board.pk)
    context = {"board": board, "pack": pack, "outcomes": outcomes, "refusal": refusal}
    return render(request, "tracker/pack.html", context)


def download_pack(request: HttpRequest, board_id: UUID) -> FileResponse:
    board = board_for(request, board_id)
    content = BytesIO(require_pack(board).pack.content)
    filename = f"{slugify(board.name) or 'tracker'}.pack"
    return FileResponse(content, as_attachment=True, filename=filename, content_type="application/zip")
