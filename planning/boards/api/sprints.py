"""A board's sprints: planning, starting and closing them."""

from datetime import date
from typing import Self
from uuid import UUID

from pydantic import BaseModel, Field
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from planning.boards.api.base import BoardAPIView
from planning.boards.api.history import RevisionGuard
from planning.boards.models import Board, Sprint
from planning.boards.sprints import lifecycle, selectors
from planning.boards.sprints.lifecycle import Closing, SprintDetails
from sprintboard.web.endpoints import PAGE, endpoint, page_of, paged, read_storable


class BoardSprint(BaseModel):
    id: int
    name: str
    goal: str
    state: str = Field(description="planned, active or closed.")
    is_current: bool = Field(description="It holds the items that are `in_sprint`.")
    starts_on: date | None
    ends_on: date | None
    from_import: bool = Field(description="Its dates and figures are inferred from its stories.")
    committed_points: float | None = Field(description="What it held when it was started here.")
    finished_points: float | None = Field(description="Null until it is closed, as are the next two.")
    finished_stories: int | None
    carried_points: float | None = Field(description="What was unfinished when it closed.")

    @classmethod
    def of(cls, sprint: Sprint) -> Self:
        return cls.model_validate(sprint, from_attributes=True)


class SprintResult(BaseModel):
    sprint: BoardSprint
    current: BoardSprint = Field(description="The sprint that the board is now on.")
    message: str
    revision: int

    @classmethod
    def of(cls, outcome: lifecycle.Outcome, board: Board) -> Self:
        return cls(
            sprint=BoardSprint.of(outcome.sprint),
            current=BoardSprint.of(selectors.current_sprint(board)),
            message=outcome.summary,
            revision=board.revision,
        )


class ClosingRequest(Closing, RevisionGuard):
    pass


class SprintListView(BoardAPIView):
    @endpoint("list_sprints", page_of(BoardSprint), parameters=[PAGE])
    def get(self, request: Request, board_id: UUID) -> Response:
        """The present sprint, then those planned after it, then the closed ones, newest first."""
        board = self.get_board()
        closed = selectors.closed_sprints(board).reverse()
        return paged(
            request,
            [selectors.current_sprint(board), *selectors.later_sprints(board), *closed],
            BoardSprint.of,
        )

    @endpoint("plan_sprint", SprintResult, status=status.HTTP_201_CREATED, request=SprintDetails)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Add a sprint after the present one."""
        board = self.get_board()
        outcome = lifecycle.plan_sprint(board, read_storable(SprintDetails, request.data))
        return Response(SprintResult.of(outcome, board), status=status.HTTP_201_CREATED)


class SprintDetailView(BoardAPIView):
    @endpoint("read_sprint", BoardSprint)
    def get(self, request: Request, board_id: UUID, sprint_id: int) -> Response:
        """One sprint."""
        return Response(BoardSprint.of(selectors.find_sprint(self.get_board(), sprint_id)))

    @endpoint("edit_sprint", SprintResult, request=SprintDetails)
    def patch(self, request: Request, board_id: UUID, sprint_id: int) -> Response:
        """Change the name, goal or dates of a sprint that is not closed."""
        board = self.get_board()
        outcome = lifecycle.edit_sprint(board, sprint_id, read_storable(SprintDetails, request.data))
        return Response(SprintResult.of(outcome, board))

    @endpoint("remove_sprint", None, status=status.HTTP_204_NO_CONTENT)
    def delete(self, request: Request, board_id: UUID, sprint_id: int) -> Response:
        """Remove a sprint that is planned for later."""
        lifecycle.remove_sprint(self.get_board(), sprint_id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class StartSprintView(BoardAPIView):
    @endpoint("start_sprint", SprintResult, request=SprintDetails)
    def post(self, request: Request, board_id: UUID, sprint_id: int) -> Response:
        """Start the present sprint. Without dates, it starts today and lasts the team's working days."""
        board = self.get_board()
        outcome = lifecycle.start_sprint(board, sprint_id, read_storable(SprintDetails, request.data))
        return Response(SprintResult.of(outcome, board))


class CloseSprintView(BoardAPIView):
    @endpoint("close_sprint", SprintResult, request=ClosingRequest)
    def post(self, request: Request, board_id: UUID, sprint_id: int) -> Response:
        """Close the active sprint, and carry its unfinished stories over to the next."""
        board = self.get_board()
        body = read_storable(ClosingRequest, request.data)
        outcome = lifecycle.close_sprint(board, sprint_id, body, expected_revision=body.expected_revision)
        return Response(SprintResult.of(outcome, board))
