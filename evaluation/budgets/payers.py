"""A user who pays for one agent's requests, out of their budget."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from uuid import UUID

from django.contrib.auth.models import User

from evaluation.budgets import ledger
from evaluation.budgets.access import ModelDenied, OverBudget, RequestSize, open_to
from evaluation.budgets.standing import Amount, Standings, standings_of
from evaluation.models import Agent, AgentConfig, Hold, Run

# What is set aside for a reply that has no limit. Few hosted models can write more.
OPEN_REPLY_TOKENS = 128_000
# When less than that is left, the request is given a limit between these two.
SHORTEST_CAP, LONGEST_CAP = 256, 8_192
# No game's first request is smaller.
SMALLEST_PROMPT_TOKENS = 1_000
# Keeps an absurd price within a database's integers.
MAX_MICRODOLLARS = 10**15


@dataclass(frozen=True, slots=True)
class Prices:
    """Dollars for a million tokens, which is millionths of a dollar for one."""

    input: float
    output: float

    def of(self, prompt_tokens: int, reply_tokens: int) -> Amount:
        cost = min(prompt_tokens * self.input + reply_tokens * self.output, MAX_MICRODOLLARS)
        return Amount(prompt_tokens + reply_tokens, math.ceil(cost))


@dataclass(frozen=True, slots=True)
class Reservation:
    holds: list[Hold]
    prices: Prices
    prompt_tokens: int
    reply_tokens: int
    is_capped: bool
    """The request must be sent with `reply_tokens` as its limit, which the agent itself does not set."""

    @property
    def most(self) -> tuple[int, int]:
        """The tokens of the prompt and of the reply that are set aside."""
        return self.prompt_tokens, self.reply_tokens

    def settle(self, prompt_tokens: int, reply_tokens: int, unshown: int = 0) -> None:
        ledger.settle(self.holds, self.prices.of(prompt_tokens, reply_tokens), unshown)


@dataclass(frozen=True, slots=True)
class Payer:
    """It reads access and budgets anew for each request, so a change by staff reaches a run under way."""

    user_id: int
    agent_id: int
    config: AgentConfig
    run_id: UUID | None = None

    def check(self, size: RequestSize | None = None) -> None:
        """Raises `ModelDenied` unless a request could be sent: one of that size, or else the smallest."""
        if size is None or size.agent_id != self.agent_id:
            size = RequestSize(self.agent_id, SMALLEST_PROMPT_TOKENS, self.config.max_tokens or SHORTEST_CAP)
        self._require(*self._terms(), size)

    def reserve(self, prompt_tokens: int, reply_limit: int | None) -> Reservation | None:
        """None while other requests hold the room that this one needs. Raises `ModelDenied`."""
        ledger.charge_lapsed_holds(self.agent_id)
        standings, prices = self._terms()

        def is_too_dear(reply_tokens: int) -> bool:
            return not standings.left.admits(prices.of(prompt_tokens, reply_tokens))

        reply_tokens = reply_limit or OPEN_REPLY_TOKENS
        is_capped = not reply_limit and is_too_dear(reply_tokens)
        if is_capped:
            longest = bisect_left(range(LONGEST_CAP + 1), True, key=is_too_dear) - 1
            reply_tokens = max(longest, SHORTEST_CAP)
        self._require(standings, prices, RequestSize(self.agent_id, prompt_tokens, reply_tokens))
        holds = ledger.take_holds(standings, prices.of(prompt_tokens, reply_tokens), self.run_id)
        return Reservation(holds, prices, prompt_tokens, reply_tokens, is_capped) if holds else None

    def _terms(self) -> tuple[Standings, Prices]:
        name = self.config.name
        user = User.objects.filter(pk=self.user_id, is_active=True).first()
        agent = Agent.objects.filter(open_to(user), pk=self.agent_id).first() if user else None
        if user is None or agent is None:
            raise ModelDenied(f"You may not use '{name}'. Staff choose who may.")
        [standings] = standings_of(user, [agent])
        # Staff may have changed the agent's model, or mended a price, since the run froze them.
        inputs = [price for price in (self.config.input_price, agent.input_price) if price is not None]
        outputs = [price for price in (self.config.output_price, agent.output_price) if price is not None]
        if standings.left.dollars is not None and not (inputs and outputs):
            raise OverBudget(f"The budget for '{name}' is in dollars, so staff must give the model prices.")
        return standings, Prices(max([0, *inputs]), max([0, *outputs]))

    def _require(self, standings: Standings, prices: Prices, size: RequestSize) -> None:
        amount = prices.of(size.prompt_tokens, size.reply_tokens)
        for whose, standing in (("Your budget", standings.own), ("The shared budget", standings.shared)):
            if not standing.left.admits(amount):
                raise OverBudget(
                    f"{whose} for '{self.config.name}' is {standing.ceiling}. It has {standing.left} left, "
                    f"which is too little for a request that may take {amount.tokens:,} tokens. "
                    "Ask staff to raise it.",
                    size,
                )


def player_payer(run: Run) -> Payer | None:
    return _payer(run, run.agent_id, run.config)


def judge_payer(run: Run) -> Payer | None:
    return _payer(run, run.judge_id, AgentConfig.model_validate(run.judge_config)) if run.judge_id else None


def check_payers(run: Run) -> None:
    """Raises `ModelDenied` unless its owner can use its models, and pay for the request it stopped at."""
    unpaid = RequestSize(*run.unpaid_request) if run.unpaid_request else None
    for payer in filter(None, (player_payer(run), judge_payer(run))):
        payer.check(unpaid)


def _payer(run: Run, agent_id: int, config: AgentConfig) -> Payer | None:
    """Nobody pays for a script, or for what the operator runs on the command line."""
    if run.owner_id is None or run.local or config.kind not in Agent.MODEL_KINDS:
        return None
    return Payer(run.owner_id, agent_id, config, run.pk)
