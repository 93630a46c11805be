"""Making, reading and editing one story."""

from typing import Self
from uuid import UUID

from pydantic import BaseModel
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from planning.boards.api.base import BoardAPIView
from planning.boards.api.boards import BoardItem
from planning.boards.api.history import RevisionGuard
from planning.boards.models import Board
from planning.boards.stories.editing import NewStory, Saved, StoryEdit, edit_story, find_item, make_story
from sprintboard.web.endpoints import endpoint, read_storable


class StoryUpdate(StoryEdit, RevisionGuard):
    pass


class StoryResult(BaseModel):
    item: BoardItem
    message: str
    revision: int

    @classmethod
    def of(cls, saved: Saved, board: Board) -> Self:
        return cls(item=BoardItem.of(saved.item), message=saved.summary, revision=board.revision)


class NewStoryView(BoardAPIView):
    @endpoint("make_story", StoryResult, status=status.HTTP_201_CREATED, request=NewStory)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Make a story. 409 if an unfinished one that was made here has its title."""
        board = self.get_board()
        saved = make_story(board, read_storable(NewStory, request.data))
        return Response(StoryResult.of(saved, board), status=status.HTTP_201_CREATED)


class StoryView(BoardAPIView):
    @endpoint("read_story", BoardItem)
    def get(self, request: Request, board_id: UUID, key: str) -> Response:
        """One item, by its key or its handle."""
        return Response(BoardItem.of(find_item(self.get_board(), key)))

    @endpoint("edit_story", StoryResult, request=StoryUpdate)
    def patch(self, request: Request, board_id: UUID, key: str) -> Response:
        """Edit a story or move it to another state, as one change to undo."""
        board = self.get_board()
        body = read_storable(StoryUpdate, request.data)
        saved = edit_story(board, key, body, expected_revision=body.expected_revision)
        return Response(StoryResult.of(saved, board))
