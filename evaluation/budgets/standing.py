"""How a budget stands: its size, and what is left of it."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from django.contrib.auth.models import User
from django.db.models import Q

from evaluation.models import Agent, Budget, BudgetPolicy

MICRODOLLARS = 1_000_000


class Amount(NamedTuple):
    tokens: int
    microdollars: int


class Ceiling(NamedTuple):
    """None is no bound in that unit. One of the two is always set."""

    tokens: int | None
    microdollars: int | None

    @classmethod
    def of(cls, budget: Budget, policy: BudgetPolicy) -> Self:
        """The budget's own figures, or else its agent's, or else the default."""
        tokens, dollars = budget.tokens, budget.dollars
        if tokens is None and dollars is None and budget.user_id:
            tokens, dollars = budget.agent.user_tokens, budget.agent.user_dollars
        if tokens is None and dollars is None:
            tokens = policy.user_tokens if budget.user_id else policy.total_tokens
        return cls(tokens, None if dollars is None else int(dollars * MICRODOLLARS))

    def less(self, tokens: int, microdollars: int) -> "Ceiling":
        return Ceiling(
            None if self.tokens is None else max(0, self.tokens - tokens),
            None if self.microdollars is None else max(0, self.microdollars - microdollars),
        )

    def within(self, other: "Ceiling") -> "Ceiling":
        pairs = zip(self, other, strict=True)
        return Ceiling(*(min((one for one in pair if one is not None), default=None) for pair in pairs))

    def admits(self, amount: Amount) -> bool:
        return all(most is None or wanted <= most for most, wanted in zip(self, amount, strict=True))

    @property
    def dollars(self) -> float | None:
        return None if self.microdollars is None else self.microdollars / MICRODOLLARS

    def __str__(self) -> str:
        tokens = [] if self.tokens is None else [f"{self.tokens:,} tokens"]
        return " or ".join(tokens if self.dollars is None else [*tokens, as_money(self.dollars)])


@dataclass(frozen=True, slots=True)
class Standing:
    budget: Budget
    ceiling: Ceiling

    @property
    def left(self) -> Ceiling:
        return self.ceiling.less(self.budget.spent_tokens, self.budget.spent_microdollars)

    @property
    def free(self) -> Ceiling:
        """What is left, less what requests under way may yet cost."""
        return self.left.less(self.budget.held_tokens, self.budget.held_microdollars)


class Standings(NamedTuple):
    """The two budgets that a user's request counts against. They are always written in this order."""

    shared: Standing
    own: Standing

    @property
    def left(self) -> Ceiling:
        return self.own.left.within(self.shared.left)


def standings_of(user: User, agents: list[Agent]) -> list[Standings]:
    """For each agent, which need not be saved. A budget that has no row yet is given unsaved."""
    policy = BudgetPolicy.current()
    rows = Budget.objects.filter(Q(user=user) | Q(user=None), agent__in=[agent.pk for agent in agents])
    stored = {(row.agent_id, row.user_id): row for row in rows}

    def standing(agent: Agent, user_id: int | None) -> Standing:
        budget = stored.get((agent.pk, user_id)) or Budget(user_id=user_id)
        budget.agent = agent
        return Standing(budget, Ceiling.of(budget, policy))

    return [Standings(standing(agent, None), standing(agent, user.pk)) for agent in agents]


def as_money(dollars: float) -> str:
    return f"${dollars:,.{4 if 0 < dollars < 0.1 else 2}f}"
