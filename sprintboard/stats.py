"""The statistics that runs and training report."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import comb, fsum, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple


class Mark(NamedTuple):
    """One item in one episode. It adds `weight` times `value` to the score."""

    item: int
    kind: str
    """Episodes draw a set number of items of each kind."""
    weight: float
    value: float


def interval(values: Sequence[float], low: float = 0.0, high: float = 1.0) -> tuple[float, float] | None:
    """Student's 95% interval for the mean, cut to the values' range. None for fewer than two values."""
    return interval_of_sums(len(values), fsum(values), fsum(value * value for value in values), low, high)


def interval_of_sums(
    count: int, total: float, squares: float, low: float = 0.0, high: float = 1.0
) -> tuple[float, float] | None:
    """The same, from sums that a database can make."""
    if count < 2:
        return None
    mean = total / count
    # Rounded, so that equal values have no spread at all.
    variance = max(0.0, round((squares - total * mean) / (count - 1), 12))
    return _around(mean, variance / count, count - 1, low, high)


def interval_over_items(
    mean: float, marks: Iterable[Mark], low: float = 0.0, high: float = 1.0
) -> tuple[float, float] | None:
    """The 95% interval for a mean of episodes that share items. The marks' weights are those in that mean.

    An item is one observation however often it was drawn, so playing more episodes of the same items does not
    narrow it. The variance is clustered by item within each kind, with Satterthwaite's degrees of freedom.
    None if a kind has only one item.
    """
    by_kind: defaultdict[str, defaultdict[int, list[Mark]]] = defaultdict(lambda: defaultdict(list))
    for mark in marks:
        by_kind[mark.kind][mark.item].append(mark)
    if min(map(len, by_kind.values()), default=0) < 2:
        return None
    variances = [(_variance_of_total(list(items.values())), len(items) - 1) for items in by_kind.values()]
    variance = fsum(part for part, _ in variances)
    if not variance:
        return mean, mean
    freedom = variance**2 / fsum(part**2 / part_freedom for part, part_freedom in variances)
    return _around(mean, variance, freedom, low, high)


def _variance_of_total(items: Sequence[Sequence[Mark]]) -> float:
    marks = [mark for item in items for mark in item]
    usual = fmean([mark.value for mark in marks], [mark.weight for mark in marks])
    residuals = [fsum(mark.weight * (mark.value - usual) for mark in item) for item in items]
    return round(fsum(residual**2 for residual in residuals) * len(items) / (len(items) - 1), 12)


def _around(mean: float, variance: float, freedom: float, low: float, high: float) -> tuple[float, float]:
    # Imported here because it is slow to load, and most commands never need it.
    from scipy.special import stdtrit

    margin = float(stdtrit(freedom, 0.975)) * sqrt(variance)
    return max(low, mean - margin), min(high, mean + margin)


def share_interval(count: float, total: int) -> tuple[float, float] | None:
    """Wilson's 95% interval for a share. Unlike Student's, it has a width when the count is 0."""
    if not total:
        return None
    z = NormalDist().inv_cdf(0.975)
    centre = (count + z**2 / 2) / (total + z**2)
    margin = z * sqrt(count * (total - count) / total + z**2 / 4) / (total + z**2)
    return max(0.0, centre - margin), min(1.0, centre + margin)


def pass_hat_k(boards: Iterable[Sequence[bool]], k: int) -> float | None:
    """pass^k: the chance that k trials of one board all succeed. Boards with fewer trials are left out."""
    chances = [
        comb(sum(successes), k) / comb(len(successes), k) for successes in boards if len(successes) >= k
    ]
    return fmean(chances) if chances else None
