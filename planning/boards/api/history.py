"""A board's history, and the changes that would lose work without it."""

from datetime import datetime
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field
from rest_framework.request import Request
from rest_framework.response import Response

from planning.boards import history, removal
from planning.boards.api.base import BoardAPIView
from planning.boards.api.plans import MovesResult
from planning.boards.team.sprint import move_to_sprint
from sprintboard.web.endpoints import PAGE, Body, endpoint, page_of, paged, read_storable


class BoardChange(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int
    summary: str
    author_name: str = Field(description="Empty for a change from the command line.")
    made: datetime | None = Field(description="Null for a change that release 0.1.0 recorded.")
    undone: bool
    undone_by_name: str


class RevisionGuard(Body):
    expected_revision: int | None = Field(default=None, description="409 if the board has another.")


class UndoRequest(RevisionGuard):
    change_id: int | None = Field(default=None, description="Default: your latest change.")


class LinkToRemove(Body):
    blocker: str
    blocked: str


class RemovalRequest(RevisionGuard):
    keys: list[str] = []
    links: list[LinkToRemove] = []


class SprintRequest(RevisionGuard):
    sprint: str = Field(description="One of the tracker's sprints. The board's own declines an offer.")
    keep_plan: bool = Field(default=True, description="Take along what the team brought in or reassigned.")


class HistoryView(BoardAPIView):
    @endpoint("list_board_changes", page_of(BoardChange), parameters=[PAGE])
    def get(self, request: Request, board_id: UUID) -> Response:
        """Who changed what, newest first."""
        return paged(request, self.get_board().changes.defer("rows"), BoardChange.model_validate)


class RedoView(BoardAPIView):
    @endpoint("redo_on_board", MovesResult, request=RevisionGuard)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Make again the change that you last undid."""
        board = self.get_board()
        body = read_storable(RevisionGuard, request.data)
        message = history.redo(board, expected_revision=body.expected_revision)
        return Response(MovesResult(messages=[message], revision=board.revision))


class UndoView(BoardAPIView):
    @endpoint("undo_on_board", MovesResult, request=UndoRequest)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Take back a change, of whatever kind. 409 if a later one rests on it."""
        board = self.get_board()
        body = read_storable(UndoRequest, request.data)
        message = history.undo(board, change_id=body.change_id, expected_revision=body.expected_revision)
        return Response(MovesResult(messages=[message], revision=board.revision))


class RemovalView(BoardAPIView):
    @endpoint("remove_from_board", MovesResult, request=RemovalRequest)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Remove items and links, as one change to undo."""
        board = self.get_board()
        body = read_storable(RemovalRequest, request.data)
        links = [(link.blocker, link.blocked) for link in body.links]
        message = removal.remove(board, body.keys, links, expected_revision=body.expected_revision)
        return Response(MovesResult(messages=[message], revision=board.revision))


class SprintView(BoardAPIView):
    @endpoint("move_to_sprint", MovesResult, request=SprintRequest)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Move on to another sprint, such as the board's `offered_sprint`."""
        board = self.get_board()
        body = read_storable(SprintRequest, request.data)
        message = move_to_sprint(
            board, body.sprint, keep_plan=body.keep_plan, expected_revision=body.expected_revision
        )
        return Response(MovesResult(messages=[message], revision=board.revision))
