"""A Bayesian model of a team's throughput, in which the rate is uncertain and drifts.

The logarithm of the rate takes a random walk. What a period yields is a gamma variable, rounded, whose mean
is the rate and whose variance is the rate times a *dispersion*: 1 for work that arrives at random, less for
a steady team, more for a bursty one. The rate, the size of its steps (the *drift*) and the dispersion are all
unknown. They lie on a grid, so the posterior is exact: it is the forward pass of a hidden Markov model.

Two rare events keep it from being misled. A period can be *odd*, as a holiday or a clear-out of old tickets
is, and then says little about the rate. And the team can *change* its ways, which makes its drift and
dispersion unknown again. Simulated futures have neither.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammainc

Array = NDArray[np.float64]

# The standard deviation of the rate's step in one period, as a share of the rate.
DRIFTS = np.array([0, 0.04, 0.08, 0.16])
DISPERSIONS = 2.0 ** np.arange(-3, 7)
# The chances in each period. Of weeks, one in a year is odd, and the team changes once in some years.
ODD_CHANCE = 0.02
CHANGE_CHANCE = 0.003

_RATES = np.exp(np.arange(np.log(0.02), np.log(300), 0.05))
# Larger amounts are counted in larger units, so that they stay on the grid.
_LARGEST_AMOUNT = 200


class Posterior(NamedTuple):
    weights: Array
    """By drift, dispersion and rate. They sum to 1."""
    unit: float
    """How much work counts as 1 on the grid."""


def posteriors(history: Sequence[float]) -> Iterator[Posterior]:
    """What is known after each period of the history."""
    unit = max(1, max(history) / _LARGEST_AMOUNT)
    weights = np.ones((len(DRIFTS), len(DISPERSIONS), len(_RATES)))
    for amount in history:
        weights = (1 - CHANGE_CHANCE) * weights + CHANGE_CHANCE * weights.mean(axis=(0, 1))
        weights = (weights @ _TRANSITIONS) * _likelihood(round(amount / unit, 1))
        weights /= weights.sum()
        yield Posterior(weights, unit)


def latest_posterior(history: Sequence[float]) -> Posterior:
    return deque(posteriors(history), maxlen=1).pop()


def simulate(posterior: Posterior, periods: int, *, samples: int, seed: int, steps: int = 1) -> Array:
    """Possible futures, one to a row: the running total after each of the `steps` parts of each period."""
    rng = np.random.default_rng(seed)
    # Evenly spaced draws from the posterior give steadier quantiles than independent ones.
    spaced = (np.arange(samples) + rng.random()) / samples
    cumulative = posterior.weights.cumsum()
    cells = np.unravel_index(cumulative.searchsorted(spaced * cumulative[-1]), posterior.weights.shape)
    drift, dispersion, rate = DRIFTS[cells[0], None], DISPERSIONS[cells[1], None], _RATES[cells[2], None]

    # Less half the variance, so that drift alone never raises the expected rate.
    log_steps = drift * rng.standard_normal((samples, periods)) - drift**2 / 2
    shapes = rate * np.exp(log_steps.cumsum(axis=1)) / dispersion
    parts = rng.standard_gamma(shapes[..., None] / steps, (samples, periods, steps)) * dispersion[..., None]
    within_period = np.round(parts.cumsum(axis=2) * posterior.unit)
    period_totals = within_period[..., -1:]
    before_period = period_totals.cumsum(axis=1) - period_totals
    totals: Array = (before_period + within_period).reshape(samples, periods * steps)
    return totals


def quantiles(values: Array, shares: Sequence[float]) -> Array:
    """Of each column. Each quantile is one of the values, so whole items stay whole."""
    ranks = np.maximum(np.ceil(np.array(shares) * len(values)).astype(int) - 1, 0)
    chosen: Array = np.sort(values, axis=0)[ranks]
    return chosen


def steps_to_reach(totals: Array, amount: float | Array) -> Array:
    """For each future, the steps before the one that reaches `amount`: all of them, if none does."""
    # Running totals never fall, so this is a binary search of all the rows at once.
    rows, length = np.arange(len(totals)), totals.shape[1]
    steps = np.zeros(len(totals), int)
    for power in reversed(range(length.bit_length())):
        further = np.minimum(steps + 2**power, length)
        steps = np.where(totals[rows, further - 1] < amount, further, steps)
    return steps.astype(float)


def work_until_done(remaining: int, *, own: int, other: int, samples: int, seed: int) -> Array:
    """How many items a team finishes in all before `remaining` more of one kind are done.

    It lately finished `own` of that kind and `other` of the rest, which leaves the kind's share uncertain.
    """
    rng = np.random.default_rng(seed)
    shares = rng.beta(own + 1, other + 1, samples)
    return (remaining + rng.negative_binomial(remaining, shares)).astype(float)


@lru_cache(maxsize=512)
def _likelihood(amount: float) -> Array:
    """The chance of a period that rounds to `amount`, by dispersion and rate."""
    scales = DISPERSIONS[:, None]
    low, high = max(0, amount - 0.5), amount + 0.5
    usual = gammainc(_RATES / scales, high / scales) - gammainc(_RATES / scales, low / scales)
    # An odd period is log-logistic: as likely to yield a tenth of the rate as ten times the rate.
    odd = high / (high + _RATES) - low / (low + _RATES)
    likelihood: Array = (1 - ODD_CHANCE) * usual + ODD_CHANCE * odd
    return likelihood


def _transition(drift: float) -> Array:
    """The chance that the rate moves from each point of the grid to each other."""
    if not drift:
        return np.eye(len(_RATES))
    distances = np.log(_RATES[:, None] / _RATES) / drift
    # Far tails would be subnormal numbers, which make the products many times slower.
    chances = np.where(abs(distances) < 8, np.exp(-(distances**2) / 2), 0)
    transition: Array = chances / chances.sum(axis=1, keepdims=True)
    return transition


_TRANSITIONS = np.array([_transition(drift) for drift in DRIFTS])
