"""How often the model's 90% band held on a team's own past."""

from collections import deque
from collections.abc import Sequence
from itertools import accumulate

from pydantic import Field

from sprintboard.frozen import Frozen

MIN_PERIODS = 6
BAND = (0.05, 0.95)
# Each bounds the cost of a record.
MAX_STARTS = 52
MAX_PERIODS_CHECKED = 13
SAMPLES = 1_000


class Record(Frozen):
    """Past forecasts, each made from only the history before it. They overlap, so few are independent."""

    periods: int = Field(description="How far ahead each one looked.")
    forecasts: int
    held: int = Field(description="How many times the outcome was inside the 90% band.")
    fell_short: int = Field(description="How many times the team finished less than the band.")

    @property
    def coverage(self) -> float:
        return self.held / self.forecasts


class Backtest:
    """Forecasts again from each of the latest periods of a history."""

    def __init__(self, history: Sequence[float], seed: int, periods: int) -> None:
        """It looks up to `periods` ahead, but never so far that most of the history goes untested."""
        from sprintboard.domain.forecast import model

        self._longest = min(periods, MAX_PERIODS_CHECKED, max(1, (len(history) - MIN_PERIODS) // 2))
        totals = list(accumulate(history, initial=0.0))
        starts = deque(enumerate(model.posteriors(history), start=1), maxlen=MAX_STARTS + 1)
        self._outcomes: dict[int, list[tuple[float, float, float]]] = {}
        for start, posterior in starts:
            ahead = min(self._longest, len(history) - start)
            if start < MIN_PERIODS or not ahead:
                continue
            lows, highs = model.quantiles(model.simulate(posterior, ahead, samples=SAMPLES, seed=seed), BAND)
            for length, (low, high) in enumerate(zip(lows, highs, strict=True), start=1):
                outcome = totals[start + length] - totals[start]
                self._outcomes.setdefault(length, []).append((float(low), outcome, float(high)))

    def record(self, periods: int) -> Record | None:
        """Of forecasts that looked `periods` ahead, or as far as any did. None if there were none."""
        periods = min(periods, self._longest)
        outcomes = self._outcomes.get(periods)
        if outcomes is None:
            return None
        return Record(
            periods=periods,
            forecasts=len(outcomes),
            held=sum(low <= outcome <= high for low, outcome, high in outcomes),
            fell_short=sum(outcome < low for low, outcome, _ in outcomes),
        )
