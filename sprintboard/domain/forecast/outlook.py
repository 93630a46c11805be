"""A team's weekly history, carried forward by working day."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache
from math import ceil

from sprintboard.domain.forecast import model
from sprintboard.domain.forecast.days import working_day_after, working_days
from sprintboard.domain.forecast.record import Backtest, Record
from sprintboard.domain.forecast.report import LIKELY, Amount, FinishDates
from sprintboard.domain.pace import WORKING_DAYS_IN_WEEK

MAX_WEEKS = 104
SAMPLES = 2_000
# A board's forecast changes only when its work does.
SEED = 0


# These two are kept, because planning a sprint asks again and again with the same history.
@lru_cache(maxsize=4)
def _futures(history: tuple[float, ...], weeks: int) -> model.Array:
    """Running totals by working day. They take up to 8 MB."""
    posterior = model.latest_posterior(history)
    totals = model.simulate(posterior, weeks, samples=SAMPLES, seed=SEED, steps=WORKING_DAYS_IN_WEEK)
    totals.flags.writeable = False
    return totals


@lru_cache(maxsize=64)
def _backtest(history: tuple[float, ...], weeks: int) -> Backtest:
    return Backtest(history, SEED, weeks)


class Outlook:
    def __init__(self, history: Sequence[float], as_of: date, weeks: int = MAX_WEEKS) -> None:
        self.as_of = as_of
        self._history, self._weeks = tuple(history), weeks
        self._totals = _futures(self._history, weeks)

    def amount_by(self, day: date) -> Amount:
        days = working_days(self.as_of + timedelta(days=1), day)
        low, at_least, median, high = self.quantiles(days, (0.05, 1 - LIKELY, 0.5, 0.95))
        return Amount(by=day, low=low, at_least=at_least, median=median, high=high, record=self.record(days))

    def quantiles(self, days: int, shares: Sequence[float]) -> list[float]:
        """Of the amount that is finished in so many working days."""
        if not days:
            return [0.0] * len(shares)
        return [float(amount) for amount in model.quantiles(self._totals[:, days - 1], shares)]

    def chance_of(self, amount: float, days: int) -> float:
        return float((self._totals[:, days - 1] >= amount).mean()) if days else float(amount <= 0)

    def finish_dates_at_share(self, remaining: int, *, own: int, other: int) -> FinishDates:
        """For work that lately made up `own` of the team's finished stories, beside `other`."""
        needed = model.work_until_done(remaining, own=own, other=other, samples=SAMPLES, seed=SEED)
        return self.finish_dates(needed)

    def record(self, days: int) -> Record | None:
        return _backtest(self._history, self._weeks).record(max(1, ceil(days / WORKING_DAYS_IN_WEEK)))

    def finish_dates(self, amount: float | model.Array) -> FinishDates:
        """When so much more is finished. An array has an amount for each future."""
        steps = model.steps_to_reach(self._totals, amount)
        days = [1 + int(step) for step in model.quantiles(steps, (0.05, 0.5, LIKELY, 0.95))]
        horizon = self._totals.shape[1]
        early, median, likely, late = (
            working_day_after(self.as_of, n) if n <= horizon else None for n in days
        )
        return FinishDates(early=early, median=median, likely=likely, late=late, record=self.record(days[1]))
