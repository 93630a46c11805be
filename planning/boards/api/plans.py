"""A board's plan: its audit, moves and pins, the planner's suggestion, and the export."""

from typing import Literal, Self
from uuid import UUID

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from planning.boards import jobs
from planning.boards.api.base import BoardAPIView
from planning.boards.forecasting.reports import plan_forecast
from planning.boards.models import Board, Job, Proposal
from planning.boards.planning import asking, moves, proposals
from planning.boards.planning.audit import CurrentSprint, Finding
from planning.boards.planning.comparison import Comparison, ProposedChange
from planning.boards.planning.export import PlanExport, read_sprint_id
from sprintboard.domain.forecast.report import SprintForecast
from sprintboard.web.endpoints import PAGE, Body, endpoint, page_of, paged, read, read_storable

SPRINT_ID = OpenApiParameter(
    "sprint_id", int, description="Jira's number for the sprint, to write for its name."
)
LIKELY = OpenApiParameter("likely", bool, description="Ask for a plan that is 85% likely to finish.")


class PlanQuery(BaseModel):
    likely: bool = False


class MovesRequest(Body):
    commands: list[str] = Field(min_length=1, max_length=5_000, description="Such as 'ASSIGN SHOP-4 Dana'.")
    expected_revision: int | None = None


class MovesResult(BaseModel):
    messages: list[str]
    revision: int


class PinRequest(Body):
    key: str
    pin: bool | None = Field(description="True holds it in the suggested plan, false out, and null frees it.")


class ApplyPlanRequest(Body):
    keys: list[str] | None = Field(default=None, description="Default: every change.")


class SuggestedPlan(BaseModel):
    holders: dict[str, str]
    changes: list[ProposedChange]
    left_out: dict[str, str] = Field(description="The reason for each story that is not in the plan.")
    gap: float = Field(description="The most by which a better plan could beat it. 0 is proved best.")
    unowned: list[str] = Field(description="In the plan with no owner, such as stories of unknown size.")
    question: str | None = Field(description="Answer it with the team's `assumed_points`, and ask again.")
    outdated: bool = Field(description="The board has changed since, so it cannot be applied.")
    likely: bool = Field(
        description="It was asked to be 85% likely to finish. Started work may prevent that."
    )
    forecast: SprintForecast | None = Field(description="Its chance of finishing.")
    no_forecast: str | None = Field(description="Why there is none, if there is none.")

    @classmethod
    def of(cls, proposal: Proposal, board: Board) -> Self:
        comparison = Comparison(board, proposal)
        forecast, no_forecast = plan_forecast(comparison.current, proposal.holders)
        return cls(
            holders={key: name for key, name in proposal.holders.items() if name is not None},
            changes=comparison.changes(),
            left_out=dict(proposal.reasons),
            gap=proposal.gap,
            unowned=[key for key, name in proposal.holders.items() if name is None],
            question=comparison.question(),
            outdated=not proposals.is_current(proposal, board),
            likely=proposal.likely,
            forecast=forecast,
            no_forecast=no_forecast,
        )


class PlanRequest(BaseModel):
    status: Literal["waiting", "planning", "done", "failed"] = Field(description="done: nothing is awaited.")
    place: int | None = Field(default=None, description="In line, while it is waiting. 1 is next.")
    error: str | None = None

    @classmethod
    def of(cls, job: Job | None) -> Self:
        if job is None:
            return cls(status="done")
        if job.failure:
            return cls(status="failed", error=job.failure["message"])
        place = jobs.place_in_line(job)
        return cls(status="waiting" if place else "planning", place=place)


class AuditView(BoardAPIView):
    @endpoint("audit_board", page_of(Finding), parameters=[PAGE])
    def get(self, request: Request, board_id: UUID) -> Response:
        """What is wrong with the sprint."""
        return paged(request, CurrentSprint(self.get_board()).findings(), Finding.model_dump)


class MovesView(BoardAPIView):
    @endpoint("move_on_board", MovesResult, request=MovesRequest)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Change the plan. All of the commands are carried out, or none."""
        board = self.get_board()
        body = read_storable(MovesRequest, request.data)
        messages = moves.make_moves(board, body.commands, expected_revision=body.expected_revision)
        return Response(MovesResult(messages=messages, revision=board.revision))


class PinView(BoardAPIView):
    @endpoint("pin_story", None, status=status.HTTP_204_NO_CONTENT, request=PinRequest)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Pin a story, for the next suggested plan."""
        board = self.get_board()
        body = read_storable(PinRequest, request.data)
        moves.set_pin(board, body.key, body.pin)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SuggestedPlanView(BoardAPIView):
    @endpoint("read_plan", SuggestedPlan)
    def get(self, request: Request, board_id: UUID) -> Response:
        """The latest suggested plan, with the changes that are not yet applied."""
        board = self.get_board()
        return Response(SuggestedPlan.of(proposals.find_proposal(board), board))

    @endpoint("suggest_plan", SuggestedPlan, parameters=[LIKELY])
    def post(self, request: Request, board_id: UUID) -> Response:
        """Have the planner suggest a plan. After its turn comes, it can take 15 seconds."""
        board = self.get_board()
        query = read(PlanQuery, request.query_params.dict())
        return Response(SuggestedPlan.of(asking.wait_for_plan(board, likely=query.likely), board))


class PlanRequestView(BoardAPIView):
    @endpoint("read_plan_request", PlanRequest)
    def get(self, request: Request, board_id: UUID) -> Response:
        """How far the last request for a plan has got."""
        return Response(PlanRequest.of(asking.latest_request(self.get_board())))

    @endpoint("request_plan", PlanRequest, status=status.HTTP_202_ACCEPTED, parameters=[LIKELY])
    def post(self, request: Request, board_id: UUID) -> Response:
        """Ask for a plan without waiting for it. Read it from `plan/` once the status is `done`."""
        board = self.get_board()
        query = read(PlanQuery, request.query_params.dict())
        job = asking.ask_for_plan(board, likely=query.likely)
        return Response(PlanRequest.of(job), status=status.HTTP_202_ACCEPTED)


class ApplyPlanView(BoardAPIView):
    @endpoint("apply_plan", MovesResult, request=ApplyPlanRequest)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Apply all or part of the suggested plan, as one change to undo. An outdated one is a conflict."""
        board = self.get_board()
        body = read_storable(ApplyPlanRequest, request.data)
        messages = proposals.apply_proposal(board, body.keys)
        return Response(MovesResult(messages=messages, revision=board.revision))


class ExportView(BoardAPIView):
    @endpoint("export_plan", OpenApiTypes.STR, media_types=("text/csv",), parameters=[SPRINT_ID])
    def get(self, request: Request, board_id: UUID) -> StreamingHttpResponse:
        """What has changed since the last import: for the tracker's CSV importer, or else as a list."""
        return PlanExport(self.get_board(), read_sprint_id(request.query_params)).download()
