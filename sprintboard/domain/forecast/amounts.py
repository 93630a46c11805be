"""How much a team finishes in the coming periods."""

from collections.abc import Iterable
from functools import cached_property
from numbers import Integral, Real

from sprintboard.domain.forecast.record import MIN_PERIODS, Backtest, Record
from sprintboard.errors import InvalidInput, shorten

SAMPLES = 10_000
MAX_PERIODS = 520
MAX_AMOUNT = 1e12
# Older periods have no bearing on the rate, and little on anything else.
PERIODS_REMEMBERED = 104


class TooLittleHistory(InvalidInput):
    """No number would mean anything."""


class Forecast:
    """The distribution of the total that is finished in the next `periods` periods. See `forecast`."""

    def __init__(self, history: tuple[float, ...], periods: int, seed: int) -> None:
        from sprintboard.domain.forecast import model

        self.history, self.periods, self.seed = history, periods, seed
        posterior = model.latest_posterior(history)
        self._totals = model.simulate(posterior, periods, samples=SAMPLES, seed=seed)[:, -1].copy()

    def quantile(self, share: float) -> float:
        """`quantile(0.15)` is the total that the team is 85% sure to reach."""
        from sprintboard.domain.forecast import model

        if not isinstance(share, Real) or not 0 <= share <= 1:
            raise InvalidInput(f"A quantile is from 0 to 1, not '{shorten(share)}'.", field="share")
        return float(model.quantiles(self._totals, [share])[0])

    def chance_of(self, amount: float) -> float:
        """The chance of finishing at least this much."""
        return float((self._totals >= amount).mean())

    @cached_property
    def record(self) -> Record | None:
        """How often such a forecast held on this history. None if that is too short to have tested one."""
        return Backtest(self.history, self.seed, self.periods).record(self.periods)

    def __repr__(self) -> str:
        low, middle, high = (self.quantile(share) for share in (0.05, 0.5, 0.95))
        return f"<Forecast of {self.periods} periods: {middle:g}, 90% band {low:g} to {high:g}>"


def forecast(history: Iterable[float], periods: int = 8, seed: int = 0) -> Forecast:
    """`history` is the items, or points, finished in each whole period, oldest first: six periods or more."""
    amounts = list(history)
    for amount in amounts:
        if not isinstance(amount, Real) or not 0 <= amount <= MAX_AMOUNT:
            message = f"A period's work is a number from 0 to {MAX_AMOUNT:g}, not '{shorten(amount)}'."
            raise InvalidInput(message, field="history")
    if len(amounts) < MIN_PERIODS:
        message = f"A forecast needs {MIN_PERIODS} periods of history or more, and this has {len(amounts)}."
        raise TooLittleHistory(message, field="history")
    if not isinstance(periods, Integral) or not 1 <= periods <= MAX_PERIODS:
        raise InvalidInput(f"periods is a whole number from 1 to {MAX_PERIODS}.", field="periods")
    if not isinstance(seed, Integral) or seed < 0:
        raise InvalidInput("seed is a whole number from 0 up.", field="seed")
    return Forecast(tuple(map(float, amounts[-PERIODS_REMEMBERED:])), int(periods), int(seed))
