"""The agents that a caller may run, and their budget for each."""

from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from evaluation.agents.lookup import AgentChoice, agent_choices
from evaluation.budgets.standing import MICRODOLLARS, Standings
from sprintboard.accounts.callers import caller_of
from sprintboard.web.endpoints import PAGE, endpoint, page_of, paged


class AgentBudget(BaseModel):
    """A budget is in tokens, in dollars or in both. The figures of a unit that it lacks are null."""

    tokens: int | None
    dollars: float | None
    spent_tokens: int
    spent_dollars: float = Field(description="Only what was spent while the model had prices.")
    tokens_left: int | None = Field(
        description="Of yours, or of the one that all users share if that is less."
    )
    dollars_left: float | None


class AgentName(BaseModel):
    name: str
    budget: AgentBudget | None = Field(description="Yours. A scripted agent needs none.")


class AgentListView(APIView):
    @endpoint("list_agents", page_of(AgentName), parameters=[PAGE])
    def get(self, request: Request) -> Response:
        """The agents that you may have the server run, with what you have left to spend on each."""
        return paged(request, agent_choices(caller_of(request)), _describe)


def _describe(choice: AgentChoice) -> AgentName:
    return AgentName(name=choice.name, budget=_budget(choice.standings) if choice.standings else None)


def _budget(standings: Standings) -> AgentBudget:
    own = standings.own
    return AgentBudget(
        tokens=own.ceiling.tokens,
        dollars=own.ceiling.dollars,
        spent_tokens=own.budget.spent_tokens,
        spent_dollars=own.budget.spent_microdollars / MICRODOLLARS,
        tokens_left=standings.left.tokens,
        dollars_left=standings.left.dollars,
    )
