"""What the views under `/api/v1/boards/{id}/` share."""

from rest_framework.views import APIView

from planning.boards.access import board_for
from planning.boards.models import Board
from sprintboard.accounts.models import Role


class BoardAPIView(APIView):
    def get_board(self, needed: Role | None = None) -> Board:
        """The board that the URL names, if the caller may make this request of it."""
        return board_for(self.request, self.kwargs["board_id"], needed)
