"""A board's forecast, and the finished stories that are like one."""

from datetime import date
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from planning.boards.api.base import BoardAPIView
from planning.boards.forecasting.alike import AlikeStory, alike_stories
from planning.boards.forecasting.horizon import read_horizon
from planning.boards.forecasting.reports import board_forecast
from sprintboard.domain.forecast.outlook import MAX_WEEKS
from sprintboard.domain.forecast.report import Report
from sprintboard.domain.forecast.reporting import DEFAULT_WEEKS
from sprintboard.web.endpoints import endpoint

WEEKS = OpenApiParameter(
    "weeks",
    {"type": "integer", "minimum": 1, "maximum": MAX_WEEKS, "default": DEFAULT_WEEKS},
    description="How far ahead `amount` looks.",
)
BY = OpenApiParameter("by", date, description="A day for `amount` to look to, in place of `weeks`.")


class AlikeStories(BaseModel):
    stories: list[AlikeStory]


class ForecastView(BoardAPIView):
    @endpoint("read_forecast", Report, parameters=[WEEKS, BY])
    def get(self, request: Request, board_id: UUID) -> Response:
        """The sprint's chance, how much gets done by a date, and when the epics and the backlog are done."""
        board = self.get_board()
        horizon = read_horizon(request.query_params)
        return Response(board_forecast(board, weeks=horizon.weeks, by=horizon.by))


class AlikeView(BoardAPIView):
    @endpoint("find_alike_stories", AlikeStories, parameters=[OpenApiParameter("key", str, required=True)])
    def get(self, request: Request, board_id: UUID) -> Response:
        """The finished stories that are most like this one, with their points and how long they took."""
        stories = alike_stories(self.get_board(), request.query_params.get("key", ""))
        return Response(AlikeStories(stories=stories))
