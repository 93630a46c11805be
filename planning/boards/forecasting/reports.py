"""A board's forecast, and the chance that its sprint, or a plan for it, finishes."""

from collections.abc import Iterable
from datetime import date

from planning.boards.forecasting.work import board_work, sprint_dates
from planning.boards.models import Board
from planning.boards.planning.board_slice import BoardSlice
from planning.boards.selectors import with_description_preview
from sprintboard.domain.forecast.amounts import TooLittleHistory
from sprintboard.domain.forecast.report import Report, SprintForecast
from sprintboard.domain.forecast.reporting import DEFAULT_WEEKS, Forecaster
from sprintboard.domain.forecast.sprints import SprintOutlook
from sprintboard.domain.progress import TeamSprint
from sprintboard.web.errors import Conflict


class BoardForecaster(Forecaster):
    """`sprint_outlook` is None if the team has too little history."""

    def __init__(self, board: Board) -> None:
        super().__init__(board_work(board))
        self.board = board
        self.sprint_outlook = SprintOutlook(self.work, sprint_dates(board)) if self.outlook else None

    def board_report(self, *, weeks: int = DEFAULT_WEEKS, by: date | None = None) -> Report:
        return self.report(weeks=weeks, by=by, sprint=self._sprint(), warnings=self._board_warnings())

    def _sprint(self) -> SprintForecast | None:
        if self.sprint_outlook is None:
            return None
        # In the order of the sprint's own index, or SQLite walks the whole board.
        stories = self.board.stories.filter(in_sprint=True).order_by("urgency", "position")
        current = BoardSlice(self.board, with_description_preview(stories))
        points = _points(current.sprint, current.plan.holders)
        return self.sprint_outlook.forecast(points) if points else None

    def _board_warnings(self) -> list[str]:
        absent = self.board.stories.filter(absent=True, is_subtask=False).count()
        if not absent:
            return []
        return [f"Stories that the last import lacked count as open, though they may be done: {absent:,}."]


def board_forecast(board: Board, *, weeks: int = DEFAULT_WEEKS, by: date | None = None) -> Report:
    """The amount is for the date `by`, or else for so many weeks. It changes nothing."""
    return BoardForecaster(board).board_report(weeks=weeks, by=by)


def plan_forecast(part: BoardSlice, keys: Iterable[str]) -> tuple[SprintForecast | None, str | None]:
    """The forecast for a sprint of these stories, or else the reason why there is none."""
    try:
        outlook = _sprint_outlook(part.board)
    except TooLittleHistory as error:
        return None, str(error)
    return outlook.forecast(_points(part.sprint, keys)), None


def likely_limit(whole: BoardSlice) -> float:
    """The most points that the planner may give a sprint that is to be 85% likely to finish."""
    try:
        outlook = _sprint_outlook(whole.board)
    except TooLittleHistory as error:
        raise Conflict(str(error)) from None
    if outlook.work.usual_points is None:
        raise Conflict(
            "Too few finished stories have points to tell how many are likely to get done. "
            "In the team's settings, say what a story with no estimate counts as."
        )
    # The planner keeps these and gives them no room, but they take time like any other story.
    unsized = _points(whole.sprint, {*whole.plan.holders, *whole.sprint.started}).count(None)
    return max(0, outlook.likely_amount - round(unsized * outlook.work.usual_points, 1))


def _sprint_outlook(board: Board) -> SprintOutlook:
    return SprintOutlook(board_work(board), sprint_dates(board))


def _points(sprint: TeamSprint, keys: Iterable[str]) -> list[float | None]:
    stories = sprint.stories
    return [stories[key].estimate for key in keys if key in stories and not sprint.is_subtask(key)]
