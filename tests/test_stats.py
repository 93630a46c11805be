from random import Random
from statistics import fmean

import pytest

from sprintboard.stats import Mark, interval, interval_over_items, pass_hat_k, share_interval


def test_statistics_against_published_values():
    # Student's t for 4 degrees of freedom is 2.776, and the standard error here is 0.0707.
    assert interval([0.3, 0.4, 0.5, 0.6, 0.7]) == pytest.approx((0.3037, 0.6963), abs=1e-4)
    # Of the 6 pairs among 4 trials, 3 pairs both succeed on the first board, and none on the second.
    assert pass_hat_k([[True, True, True, False], [True, False, False, False]], 2) == 0.25
    # Newcombe (1998), Statistics in Medicine 17, table II.
    assert share_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert share_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize("episodes", [1, 50])
def test_meeting_the_same_items_again_leaves_students_interval_as_it_is(episodes):
    values = [0.3, 0.4, 0.5, 0.6, 0.7]
    marks = [Mark(item, "any", 1 / 5 / episodes, value) for item, value in enumerate(values)] * episodes
    assert interval_over_items(0.5, marks) == pytest.approx(interval(values))


def test_an_interval_over_items_holds_the_truth_where_one_over_episodes_does_not():
    rng = Random(0)
    over_items = over_episodes = 0
    for _ in range(200):
        pool = [rng.random() < 0.4 for _ in range(25)]
        episodes = [rng.sample(range(25), 5) for _ in range(40)]
        scores = [fmean(pool[item] for item in items) for items in episodes]
        marks = [Mark(item, "any", 1 / 200, pool[item]) for items in episodes for item in items]
        low, high = interval_over_items(fmean(scores), marks)
        over_items += low <= 0.4 <= high
        low, high = interval(scores)
        over_episodes += low <= 0.4 <= high
    assert over_items >= 180 > 120 >= over_episodes
