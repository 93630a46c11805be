"""Who may use a model. Staff may use any."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Q

from sprintboard.web.errors import Forbidden

# Why a run was stopped. They quote nothing, so anyone who sees the run may read them.
OVER_BUDGET = "It reached the budget for its model. Once staff raise that, resume the run."
ACCESS_WITHDRAWN = "Its owner may no longer use its model. Once staff allow it again, resume the run."
DENIED_REASONS = (OVER_BUDGET, ACCESS_WITHDRAWN)


class RequestSize(NamedTuple):
    """What must be set aside before a request to this agent is sent."""

    agent_id: int
    prompt_tokens: int
    reply_tokens: int


class ModelDenied(Forbidden):
    """This user may not send the model another request. It is never the model's failure."""

    stop_reason = ACCESS_WITHDRAWN

    def __init__(self, message: str, unpaid: RequestSize | None = None) -> None:
        super().__init__(message)
        self.unpaid = unpaid


class OverBudget(ModelDenied):
    stop_reason = OVER_BUDGET


def open_to(user: User) -> Q:
    """The agents that the user may use. A query with it may list one twice."""
    return Q() if user.is_staff else Q(for_everyone=True) | Q(users=user) | Q(groups__user=user)
