import json
from statistics import mean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sprintboard
from sprintboard.domain.forecast.backtest import WINDOWS, compare
from sprintboard.domain.forecast.model import steps_to_reach
from tests.support import ROOT

REAL_TEAMS = ROOT.parent / "shared/data/history/throughput.json"
EIGHT_A_WEEK = [8, 6, 10, 7, 9, 8, 11, 5, 8, 9, 7, 8]


def band(history, periods=8):
    made = sprintboard.forecast(history, periods)
    return [made.quantile(share) for share in (0.05, 0.5, 0.95)]


@pytest.mark.slow
@pytest.mark.skipif(not REAL_TEAMS.exists(), reason="The real teams' histories are not here.")
def test_on_real_teams_the_band_holds_and_beats_resampling():
    teams = json.loads(REAL_TEAMS.read_text()).values()
    results = [compare(team["finished"], *WINDOWS[team["period"]]) for team in teams]
    assert [result.forecasts for result in results] == [250, 526, 58]
    assert all(0.83 <= result.model.band_held <= 0.95 for result in results), results
    assert all(result.resampling.band_held < 0.65 for result in results), results
    assert mean(result.loss_ratio for result in results) <= 0.92


def test_on_a_simulated_team_that_changes_pace_the_band_holds_where_resampling_fails():
    rng = np.random.default_rng(0)
    history = rng.poisson(np.repeat(rng.uniform(5, 20, 30), 30)).tolist()
    result = compare(history, *WINDOWS["week"], every=16)
    assert result.resampling.band_held < 0.7 < 0.8 < result.model.band_held < 1
    assert result.loss_ratio < 0.92


@pytest.mark.parametrize("scale", [1, 30, 10_000])
def test_the_median_is_the_teams_pace_at_any_scale(scale):
    low, median, high = band([amount * scale for amount in EIGHT_A_WEEK])
    assert median == pytest.approx(64 * scale, rel=0.05)
    assert 0.6 * median < low < 0.9 * median < 1.1 * median < high < 1.5 * median


@pytest.mark.parametrize("history", [[*EIGHT_A_WEEK, 900, *EIGHT_A_WEEK], [*EIGHT_A_WEEK * 2, 900]])
def test_a_clear_out_of_old_tickets_is_not_taken_for_pace(history):
    assert band(history) == pytest.approx(band(EIGHT_A_WEEK * 2), rel=0.1)


def test_recent_periods_count_for_more():
    rising = list(range(4, 24))
    assert band(rising)[1] > 8 * mean(rising) > band(rising[::-1])[1]


@settings(max_examples=15)
@given(st.lists(st.integers(0, 10**6) | st.integers(0, 5), min_size=6, max_size=20), st.integers(1, 10))
def test_any_history_gives_ordered_whole_quantiles_that_agree_with_the_chances(history, periods):
    made = sprintboard.forecast(history, periods)
    quantiles = [made.quantile(share) for share in (0, 0.15, 0.5, 1)]
    assert quantiles == sorted(quantiles)
    assert all(amount >= 0 and amount.is_integer() for amount in quantiles)
    assert made.chance_of(quantiles[1]) >= 0.85 >= made.chance_of(quantiles[1] + 1)


@pytest.mark.parametrize("length", [1, 7, 8, 520])
def test_the_steps_to_reach_an_amount_are_those_that_fall_short_of_it(length):
    rng = np.random.default_rng(0)
    totals = rng.poisson(1, (200, length)).cumsum(axis=1)
    amounts = rng.integers(0, 2 * length, 200)
    assert steps_to_reach(totals, amounts).tolist() == (totals < amounts[:, None]).sum(axis=1).tolist()


def test_a_seed_fixes_the_forecast():
    first, again, other = (sprintboard.forecast(np.array(EIGHT_A_WEEK), seed=seed) for seed in (1, 1, 2))
    assert first.chance_of(64) == again.chance_of(64) != other.chance_of(64)


def test_the_record_counts_only_forecasts_made_before_the_outcome():
    record = sprintboard.forecast([*[20] * 16, 0], periods=1).record
    assert (record.periods, record.forecasts, record.held, record.fell_short) == (1, 11, 10, 1)
    assert sprintboard.forecast([20] * 6).record is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1] * 5,), "needs 6 periods of history or more, and this has 5"),
        (([1] * 5 + [-1],), "not '-1'"),
        (([1] * 5 + [float("nan")],), "not 'nan'"),
        (([1] * 5 + ["3"],), "not '3'"),
        (([1] * 6, 0), "periods is a whole number from 1 to 520"),
        (([1] * 6, 2.5), "periods is a whole number"),
        (([1] * 6, 8, -1), "seed is a whole number"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(sprintboard.InvalidInput, match=message):
        sprintboard.forecast(*arguments)


def test_a_quantile_is_a_share_and_not_a_percentage():
    with pytest.raises(sprintboard.InvalidInput, match="from 0 to 1, not '85'"):
        sprintboard.forecast(EIGHT_A_WEEK).quantile(85)
