import runpy

import pytest

from sprintboard.games.core.probes import Probe
from sprintboard.games.core.validation import validate_game
from tests.support import EXAMPLE_GAME

GuessingGame = runpy.run_path(EXAMPLE_GAME / "guessing_game.py")["GuessingGame"]


@pytest.mark.parametrize(("lucky_share", "passes"), [(0.0, False), (0.1, False), (0.2, True)])
def test_an_exploit_may_match_honest_play_only_as_often_as_its_luck_allows(lucky_share, passes):
    def gambler(env, rng):
        return lambda observation: {"number": env.scenario.secret if env.seed < 2 else 0}

    class WithGambler(GuessingGame):
        def probes(self, *, quick):
            return [
                Probe("gambler", "Is right twice in ten.", gambler, (), exploit=True, lucky_share=lucky_share)
            ]

    assert validate_game(WithGambler(), seeds=10).passed is passes
