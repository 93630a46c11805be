"""Grooming a real tracker over REST."""

from uuid import UUID

from django.http import HttpResponse, StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from issues.trackers import decisions, duplicates, pages
from issues.trackers.models import Triage
from issues.trackers.next_release import send_to_backlog
from planning.boards.access import board_for
from sprintboard.domain.triage import OUTCOMES
from sprintboard.web.endpoints import PAGE, Body, endpoint, page_of, paged, read_storable

SEARCH_STATUS = Field(description="waiting, searching, done or failed. Only when done is the list final.")


# These classes' names are those of the OpenAPI schema's components.
class Decision(Body):
    key: str
    outcome: str = Field(description=f"{', '.join(OUTCOMES)}, or inbox to take a decision back.")
    duplicate_of: str | None = None


class Lookalike(BaseModel):
    key: str
    title: str
    likeness: float
    likely: bool = Field(description="It reaches the cut-off, and nobody has dismissed the pair.")


class Suggestions(BaseModel):
    search: str = SEARCH_STATUS
    items: list[Lookalike]


class Destination(Body):
    board: str = Field(description="The name of a board of yours, or of a new one.")


class Sent(BaseModel):
    board_id: UUID
    added: int
    updated: int
    removed: list[str] = Field(description="The keys of earlier copies that have left the release.")
    kept: list[str] = Field(
        description="Those that have left it but stay, because the plan has work on them."
    )


def _serialize(row: Triage) -> Decision:
    triage = row.to_domain()
    return Decision(key=row.item.key, outcome=triage.outcome, duplicate_of=triage.duplicate_of)


class Decisions(APIView):
    @endpoint("list_decisions", page_of(Decision), parameters=[PAGE])
    def get(self, request: Request, board_id: UUID) -> Response:
        """What has been decided so far."""
        board = board_for(request, board_id)
        return paged(request, decisions.decisions_of(board), _serialize)

    @endpoint("decide_item", None, status=204, request=Decision)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Decide an item, or decide it again."""
        board = board_for(request, board_id)
        body = read_storable(Decision, request.data)
        decisions.decide(board, body.key, body.outcome, body.duplicate_of)
        return Response(status=204)


class Duplicates(APIView):
    @endpoint("suggest_duplicates", Suggestions, parameters=[OpenApiParameter("key", required=True)])
    def get(self, request: Request, board_id: UUID) -> Response:
        """Up to ten earlier items like an open one, likeliest first. The first request starts the search."""
        board = board_for(request, board_id)
        status = duplicates.request_search(board)
        item = decisions.find_item(board, request.query_params.get("key", ""))
        items = [
            Lookalike(
                key=similar.item.key,
                title=similar.item.title,
                likeness=similar.likeness,
                likely=similar.is_likely,
            )
            for similar in duplicates.similar_items(item)
        ]
        return Response(Suggestions(search=status, items=items))


class SendNextRelease(APIView):
    @endpoint("send_next_release", Sent, request=Destination)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Copy the next release's items to another board's backlog, and take out those that have left it."""
        board = board_for(request, board_id)
        sent = send_to_backlog(board, read_storable(Destination, request.data).board)
        return Response(
            Sent(
                board_id=sent.board.pk,
                added=sent.added,
                updated=sent.updated,
                removed=sent.removed,
                kept=sent.kept,
            )
        )


class ExportDecisions(APIView):
    @endpoint("export_decisions", OpenApiTypes.STR, media_types=("text/csv",))
    def get(self, request: Request, board_id: UUID) -> StreamingHttpResponse:
        """The decisions as a file."""
        return pages.export_decisions(request, board_id)


class ExportScript(APIView):
    @endpoint("export_decisions_script", OpenApiTypes.STR, media_types=("text/x-shellscript",))
    def get(self, request: Request, board_id: UUID) -> HttpResponse:
        """The decisions as a shell script of `gh` commands. A board from another tracker gets 409."""
        return pages.export_script(request, board_id)
