"""What the tools share. Each class is a tool's arguments, and its docstring is for the model."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from pydantic import BaseModel, ConfigDict, Field

from planning.boards.access import find_board
from planning.boards.models import Board
from sprintboard.accounts.callers import Caller
from sprintboard.accounts.models import Role, Token
from sprintboard.web.endpoints import MAX_PAGE

PAGE_SIZE = 50

PageNumber = Annotated[int, Field(ge=1, le=MAX_PAGE, description=f"Each page has {PAGE_SIZE}.")]


class Agent(NamedTuple):
    token: Token
    full_address: Callable[[str], str]
    """Turns a path into a link that the agent can give to a person."""


class Tool(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: ClassVar[str]

    @abstractmethod
    def call(self, agent: Agent) -> dict[str, Any]: ...


class BoardTool(Tool):
    board_id: UUID = Field(description="From list_boards.")

    def get_board(self, agent: Agent, needed: Role = Role.VIEWER) -> Board:
        return find_board(Caller(agent.token.user), self.board_id, needed)


def one_page(rows: QuerySet[Any], page: int, show: Callable[[Any], object]) -> dict[str, Any]:
    count, end = rows.count(), page * PAGE_SIZE
    results = [show(row) for row in rows[end - PAGE_SIZE : end]]
    return {"count": count, "results": results, "next_page": page + 1 if end < count else None}
