"""Boards, with their items, links and team."""

from datetime import datetime
from typing import Self
from uuid import UUID

from django.db.models import Q
from django.utils.http import quote_etag
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, ConfigDict, Field
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from planning.boards.access import boards_of
from planning.boards.api.base import BoardAPIView
from planning.boards.models import Board, Item
from planning.boards.moving import move_board
from planning.boards.owners import owner_name
from planning.boards.selectors import search_items
from planning.boards.stories.edits import edited_fields
from planning.boards.team.setup import Team, get_team, set_team, team_version
from planning.boards.writing.deleting import delete_board
from sprintboard.accounts.access import find_workspace
from sprintboard.accounts.callers import caller_of
from sprintboard.accounts.models import Role
from sprintboard.web.endpoints import PAGE, Body, endpoint, page_of, paged, read_storable

SEARCH = OpenApiParameter("q", description="Words of the title, or a key.")
ABSENT = OpenApiParameter("absent", bool, description="Only what the latest import lacked.")


class BoardSummary(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: UUID
    name: str
    workspace_id: UUID
    role: str = Field(description="Yours, in its workspace: owner, member or viewer.")
    tracker: str
    sprint: str
    sprint_in_tracker: str = Field(description="The sprint's name in the tracker, which a rename leaves.")
    offered_sprint: str = Field(description="The sprint that the tracker has moved on to, or ''.")
    mapping: dict[str, str] | None = Field(description="What the next import will read headings as.")
    answers: dict[str, str]
    imported: datetime
    revision: int
    task_id: str = Field(description="Give this as the task of a sprint episode or run, to play a copy.")


class BoardItem(BaseModel):
    key: str
    handle: str = Field(description="Its id in commands.")
    title: str
    description: str
    type: str
    status: str
    is_open: bool
    priority: str
    points: float | None
    assignees: list[str]
    labels: list[str]
    sprints: list[str]
    epic: str
    created: datetime | None
    state: str = Field(description="open, started or finished, as the tracker or an edit here has it.")
    resolution: str
    started: datetime | None
    finished: datetime | None
    parent: str
    is_subtask: bool
    rank: str
    impediment: str
    absent: bool = Field(description="The latest import lacked it.")
    in_sprint: bool
    holder: str | None
    owner: str | None = Field(description="Its holder. Outside the sprint, its last one or its assignee.")
    made_here: bool = Field(description="No import has had it yet.")
    edited: list[str] = Field(description="Which of title, description, type and state were set here.")
    finished_in_id: int | None = Field(description="The sprint that was closed here with it finished.")
    estimate: float | None
    urgency: int = Field(description="From 0, the highest, to 3.")
    flag: str
    notes: list[str]
    pin: bool | None

    @classmethod
    def of(cls, item: Item) -> Self:
        derived = {
            "holder": item.holder.name if item.holder else None,
            "owner": owner_name(item),
            "edited": edited_fields(item),
        }
        stored = {name: getattr(item, name) for name in cls.model_fields if name not in derived}
        return cls.model_validate(stored | derived)


class BoardLink(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    blocker: str
    blocked: str


class TeamUpdate(Team):
    expected_version: str | None = Field(
        default=None, description="The ETag that the team was read with. 409 if it has changed since."
    )


class BoardMove(Body):
    workspace_id: UUID = Field(strict=False)


class BoardListView(APIView):
    @endpoint("list_boards", page_of(BoardSummary), parameters=[PAGE])
    def get(self, request: Request) -> Response:
        """Your boards."""
        return paged(request, boards_of(caller_of(request).require_user()), BoardSummary.model_validate)


class BoardDetailView(BoardAPIView):
    @endpoint("read_board", BoardSummary)
    def get(self, request: Request, board_id: UUID) -> Response:
        """One of your boards."""
        return Response(BoardSummary.model_validate(self.get_board()))

    @endpoint("delete_board", None, status=status.HTTP_204_NO_CONTENT)
    def delete(self, request: Request, board_id: UUID) -> Response:
        """Delete a board and its items. It takes an owner of its workspace."""
        delete_board(self.get_board(Role.OWNER))
        return Response(status=status.HTTP_204_NO_CONTENT)


class BoardWorkspaceView(BoardAPIView):
    @endpoint("move_board_to_workspace", BoardSummary, request=BoardMove)
    def put(self, request: Request, board_id: UUID) -> Response:
        """Move a board. It takes an owner of its workspace, who is at least a member of the other."""
        board = self.get_board(Role.OWNER)
        body = read_storable(BoardMove, request.data)
        move_board(board, find_workspace(caller_of(request), body.workspace_id, Role.MEMBER))
        return Response(BoardSummary.model_validate(board))


class ItemListView(BoardAPIView):
    @endpoint("list_board_items", page_of(BoardItem), parameters=[PAGE, SEARCH, ABSENT])
    def get(self, request: Request, board_id: UUID) -> Response:
        """Every item, oldest first, as the tracker has it and as the plan has it."""
        items = (
            self.get_board().items.filter(_absent_filter(request)).select_related("holder", "backlog_owner")
        )
        return paged(request, search_items(items, request.query_params.get("q", "")), BoardItem.of)


class LinkListView(BoardAPIView):
    @endpoint("list_board_links", page_of(BoardLink), parameters=[PAGE, ABSENT])
    def get(self, request: Request, board_id: UUID) -> Response:
        """What blocks what. Either end may be outside the board."""
        links = self.get_board().links.filter(_absent_filter(request)).order_by("pk")
        return paged(request, links, BoardLink.model_validate)


class TeamView(BoardAPIView):
    @endpoint("read_team", Team)
    def get(self, request: Request, board_id: UUID) -> Response:
        """The team. Until it has been set, it is a guess from the export."""
        return _team_response(self.get_board())

    @endpoint("set_team", Team, request=TeamUpdate)
    def put(self, request: Request, board_id: UUID) -> Response:
        """Say who is on the team, and what they can take on."""
        board = self.get_board()
        body = read_storable(TeamUpdate, request.data)
        set_team(board, body, expected_version=body.expected_version and body.expected_version.strip('"'))
        return _team_response(board)


def _team_response(board: Board) -> Response:
    return Response(get_team(board), headers={"ETag": quote_etag(team_version(board))})


def _absent_filter(request: Request) -> Q:
    return Q(absent=True) if request.query_params.get("absent") in ("true", "1") else Q()
