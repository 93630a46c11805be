"""The tools that read a board."""

from datetime import date
from typing import Any, Literal

from django.utils.text import Truncator
from pydantic import Field

from planning.boards.access import boards_of
from planning.boards.forecasting.alike import alike_stories
from planning.boards.forecasting.reports import board_forecast
from planning.boards.models import Board, Item
from planning.boards.planning.audit import CurrentSprint
from planning.boards.planning.board_slice import MAX_TITLE_LENGTH, PRIORITY_OF_URGENCY
from planning.boards.selectors import search_items
from planning.proposals.mcp.tool import Agent, BoardTool, PageNumber, Tool, one_page
from sprintboard.backlogs.meanings import Urgency
from sprintboard.domain.forecast.outlook import MAX_WEEKS
from sprintboard.domain.forecast.reporting import DEFAULT_WEEKS
from sprintboard.domain.forecast.wording import sentences
from sprintboard.domain.work import fold_key
from sprintboard.errors import shorten
from sprintboard.web.errors import NotFound

MAX_DESCRIPTION_LENGTH = 20_000


class ListBoards(Tool):
    """List the boards that you can read. Proposing takes the role of member or owner."""

    name = "list_boards"
    page: PageNumber = 1

    def call(self, agent: Agent) -> dict[str, Any]:
        boards = boards_of(agent.token.user).select_related("workspace").order_by("name", "pk")
        return one_page(boards, self.page, _board_summary)


class ReadBoard(BoardTool):
    """Read the sprint: its goal, its team with each person's room and load in points, and its stories."""

    name = "read_board"

    def call(self, agent: Agent) -> dict[str, Any]:
        board = self.get_board(agent)
        current = CurrentSprint(board)
        loads, rooms = current.sprint.loads(current.plan), current.sprint.rooms
        dates = board.sprints.filter(name=board.sprint).values("goal", "state", "starts_on", "ends_on")
        team = [
            {"name": one.name, "room": rooms[one.name], "load": loads.get(one.name, 0), "skills": one.skills}
            for one in current.team.values()
        ]
        return _board_summary(board) | {
            "sprint": {"name": board.sprint, "days": board.sprint_days, **(dates.first() or {})},
            "velocity": board.velocity,
            "team": team,
            "capacities_are_guesses": not board.team_is_set,
            "stories": _page_of_items(board, "sprint"),
            "backlog_size": board.stories.filter(in_sprint=False).count(),
        }


class ListStories(BoardTool):
    """List or search stories. Unfinished ones come most urgent first."""

    name = "list_stories"
    place: Literal["backlog", "sprint", "finished"] = "backlog"
    query: str = Field(default="", max_length=200, description="Words of the title, or a key.")
    page: PageNumber = 1

    def call(self, agent: Agent) -> dict[str, Any]:
        return _page_of_items(self.get_board(agent), self.place, self.query, self.page)


class ReadStory(BoardTool):
    """Read one story in full, with its links, and the most alike finished stories to estimate it by."""

    name = "read_story"
    key: str

    def call(self, agent: Agent) -> dict[str, Any]:
        board = self.get_board(agent)
        # Links and parents name an item by the tracker's key, which may differ from the one for commands.
        item = (
            board.items.filter(folded=fold_key(self.key)).first() or board.items.filter(key=self.key).first()
        )
        if item is None:
            raise NotFound(f"There is no story '{shorten(self.key, 30)}' on this board.")
        return _story_summary(item) | {
            **{name: getattr(item, name) for name in ("type", "status", "labels", "epic", "notes")},
            "description": Truncator(item.description).chars(MAX_DESCRIPTION_LENGTH),
            "alike": alike_stories(board, item.key),
            "blocked_by": list(board.links.filter(blocked=item.key).values_list("blocker", flat=True)),
            "blocks": list(board.links.filter(blocker=item.key).values_list("blocked", flat=True)),
        }


class ReadAudit(BoardTool):
    """Read what is wrong with the sprint, worst first."""

    name = "read_audit"

    def call(self, agent: Agent) -> dict[str, Any]:
        return {"findings": CurrentSprint(self.get_board(agent)).findings()}


class ReadForecast(BoardTool):
    """Read the chance that the sprint finishes, how much gets done, and when the epics and backlog are done.

    Each `record` says how often such a forecast held for this team. Quote it with the figure.
    """

    name = "read_forecast"
    weeks: int = Field(default=DEFAULT_WEEKS, ge=1, le=MAX_WEEKS, description="How far `amount` looks ahead.")
    by: date | None = Field(default=None, description="A day to look to, in place of `weeks`.")

    def call(self, agent: Agent) -> dict[str, Any]:
        report = board_forecast(self.get_board(agent), weeks=self.weeks, by=self.by)
        return {"summary": sentences(report), **dict(report)}


def _board_summary(board: Board) -> dict[str, Any]:
    return {"board_id": board.pk, "name": board.name, "workspace": board.workspace.name, "role": board.role}


def _page_of_items(board: Board, place: str, query: str = "", page: int = 1) -> dict[str, Any]:
    if place == "finished":
        items = board.items.filter(is_open=False).order_by("-position")
    else:
        items = board.stories.filter(in_sprint=place == "sprint").order_by("urgency", "position")
    found = search_items(items, query).select_related("holder").defer("description")
    return one_page(found, page, _story_summary)


def _story_summary(item: Item) -> dict[str, Any]:
    remarks = {"parent": item.parent, "impediment": item.impediment, "flag": item.flag}
    return {
        "key": item.handle,
        "title": shorten(item.title, MAX_TITLE_LENGTH),
        "state": item.current_state,
        "priority": PRIORITY_OF_URGENCY[Urgency(item.urgency)],
        "estimate": item.estimate,
        "in_sprint": item.in_sprint,
        "holder": item.holder.name if item.holder else None,
        **{name: text for name, text in remarks.items() if text},
    }


TOOLS = (ListBoards, ReadBoard, ListStories, ReadStory, ReadAudit, ReadForecast)
