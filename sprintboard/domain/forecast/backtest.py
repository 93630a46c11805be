"""Scores `forecast` on a history, beside the usual Monte Carlo method, which resamples the latest periods.

python -m sprintboard.domain.forecast.backtest FILE
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sprintboard.domain.forecast.amounts import SAMPLES, forecast

SHARES = np.array([0.05, 0.15, 0.5, 0.85, 0.95])
# By the kind of period: how many a forecast is made from, and how many it looks ahead.
WINDOWS = {"week": (12, 8), "sprint": (6, 3)}

HEADINGS = (
    "| Series | Forecasts | Resampling's band held | Band held | At least held | Loss ratio "
    "| Whole past: band held | At least held | Loss ratio |"
)


class Score(NamedTuple):
    band_held: float
    at_least_held: float
    """How often the outcome reached the 15% quantile."""
    pinball_loss: float


class Comparison(NamedTuple):
    forecasts: int
    model: Score
    resampling: Score

    @property
    def loss_ratio(self) -> float:
        return self.model.pinball_loss / self.resampling.pinball_loss


def compare(
    history: Sequence[float], window: int, ahead: int, *, whole_past: bool = False, every: int = 1
) -> Comparison:
    """Forecasts from each starting point. With `whole_past`, the model sees more than the window."""
    rng = np.random.default_rng(0)
    outcomes, modelled, resampled = [], [], []
    for start in range(window, len(history) - ahead + 1, every):
        latest = history[start - window : start]
        outcomes.append(sum(history[start : start + ahead]))
        made = forecast(history[:start] if whole_past else latest, ahead)
        modelled.append([made.quantile(share) for share in SHARES])
        resampled.append(np.quantile(rng.choice(latest, (SAMPLES, ahead)).sum(axis=1), SHARES).tolist())
    return Comparison(len(outcomes), _score(outcomes, modelled), _score(outcomes, resampled))


def _score(outcomes: list[float], quantiles: list[list[float]]) -> Score:
    errors = np.array(outcomes)[:, None] - quantiles
    return Score(
        band_held=float(((errors[:, 0] >= 0) & (errors[:, -1] <= 0)).mean()),
        at_least_held=float((errors[:, 1] >= 0).mean()),
        pinball_loss=float(np.maximum(SHARES * errors, (SHARES - 1) * errors).mean()),
    )


def _print_table(path: Path) -> None:
    """The file maps each series' name to its `period`, week or sprint, and the `finished` in each."""
    sys.stdout.write(f"{HEADINGS}\n")
    for name, series in json.loads(path.read_text()).items():
        short, whole = (
            compare(series["finished"], *WINDOWS[series["period"]], whole_past=whole_past)
            for whole_past in (False, True)
        )
        figures = (
            short.resampling.band_held,
            *(short.model.band_held, short.model.at_least_held, short.loss_ratio),
            *(whole.model.band_held, whole.model.at_least_held, whole.loss_ratio),
        )
        cells = [name, str(short.forecasts), *(f"{figure:.2f}" for figure in figures)]
        sys.stdout.write(f"| {' | '.join(cells)} |\n")


if __name__ == "__main__":
    _print_table(Path(sys.argv[1]))
