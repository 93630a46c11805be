"""The statistics that runs and training report."""

from collections.abc import Iterable, Sequence
from math import comb, sqrt
from statistics import fmean, stdev


def interval(values: Sequence[float], low: float = 0.0, high: float = 1.0) -> tuple[float, float] | None:
    """Student's 95% interval for the mean, cut to the values' range. None for fewer than two values."""
    if len(values) < 2:
        return None
    # Imported here because it is slow to load, and most commands never need it.
    from scipy.special import stdtrit

    margin = float(stdtrit(len(values) - 1, 0.975)) * stdev(values) / sqrt(len(values))
    mean = fmean(values)
    return max(low, mean - margin), min(high, mean + margin)


def pass_hat(boards: Iterable[Sequence[bool]], k: int) -> float | None:
    """pass^k: the chance that k trials of one board all succeed. Boards with fewer trials are left out."""
    chances = [comb(sum(trials), k) / comb(len(trials), k) for trials in boards if len(trials) >= k]
    return fmean(chances) if chances else None
