from collections import Counter

import pytest

from sprintboard.training.seeking import PATIENCE, NoSignal, SignalSeeker, tied_share
from sprintboard.training.settings import Settings

SETTINGS = Settings(tasks=("scope_creep", "missing_dependency"), temperature=0.8)


def play(seeker, groups, scores_on):
    boards = []
    for _ in range(groups):
        boards.append(board := seeker.board())
        scores = scores_on(board)
        seeker.record([board._asdict() | {"score": one, "dropped": len(set(scores)) == 1} for one in scores])
    return boards


def test_the_tied_share_counts_groups_and_not_rollouts():
    assert tied_share({"group": name, "dropped": name == "a"} for name in "aaaabb") == 0.5


def test_a_task_that_always_ties_is_drawn_seldom_but_never_dropped():
    seeker = SignalSeeker(SETTINGS)
    boards = play(seeker, 300, lambda board: (0, 1) if board.task_id == "scope_creep" else (0, 0))
    assert 1 <= Counter(board.task_id for board in boards[100:])["missing_dependency"] <= 25


def test_boards_that_did_not_tie_come_back_only_while_new_ones_tie():
    assert len(set(play(SignalSeeker(SETTINGS), 100, lambda board: (0, 1)))) == 100
    boards = play(SignalSeeker(SETTINGS), 100, lambda board: (0, board.seed % 5 == 0))
    repeated = [board for board, count in Counter(boards).items() if count > 1]
    assert len(repeated) > 5
    assert all(board.seed % 5 == 0 for board in repeated)


def test_the_temperature_rises_while_most_groups_tie_and_then_falls_back():
    seeker = SignalSeeker(SETTINGS)
    temperatures = []
    for rewards in ((0, 0), (0, 0), (0, 1)):
        play(seeker, 10, lambda board, rewards=rewards: rewards)
        temperatures.append(seeker.temperature)
    assert temperatures == [0.8, 1.2, 0.8]


@pytest.mark.parametrize(("score", "advice"), [(0, "Choose easier tasks"), (1, "has mastered")])
def test_a_run_with_no_signal_stops_and_says_what_to_change(score, advice):
    seeker = SignalSeeker(SETTINGS)
    play(seeker, 2, lambda board: (0, 1))
    play(seeker, PATIENCE - 2, lambda board: (score, score))
    seeker.check()
    play(seeker, 1, lambda board: (score, score))
    with pytest.raises(NoSignal, match=f"only 1 of the last 40 groups gave a gradient.*{advice}"):
        seeker.check()
