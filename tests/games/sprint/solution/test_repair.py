import itertools

from sprintboard.games.sprint.board import Board, GamePlan
from sprintboard.games.sprint.game import GAME
from sprintboard.games.sprint.grading.checks import run_checks
from sprintboard.games.sprint.solution.sound_plan import best_holders
from tests.games.sprint.boards import SMALL


def test_the_planner_agrees_with_trying_every_plan():
    board = Board(GAME.read_scenario(SMALL | {"maximise_value": True}))
    plans = [
        {key: name for key, name in zip(board.stories, names, strict=True) if name}
        for names in itertools.product([None, *board.developers], repeat=len(board.stories))
    ]
    best = max(board.value(holders) for holders in plans if not run_checks(board, GamePlan(holders)))
    assert board.value(best_holders(board, board.first_plan())) == best == 20
