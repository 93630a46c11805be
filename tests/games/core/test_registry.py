import runpy
import subprocess
import sys

import pytest

import sprintboard
from sprintboard.games import game_names, get_game
from sprintboard.games.core import registry
from sprintboard.games.core.validation import scenario_problems
from tests.support import EXAMPLE_GAME, environment, installed_game

EXAMPLE = runpy.run_path(EXAMPLE_GAME / "guessing_game.py")
GuessingGame, GuessingMatch = EXAMPLE["GuessingGame"], EXAMPLE["GuessingMatch"]


@pytest.fixture(autouse=True)
def forget_registrations(monkeypatch):
    monkeypatch.setattr(registry, "_loaded", dict(registry._loaded))


def variant(**attributes):
    return type("Variant", (GuessingGame,), attributes)()


def test_a_registered_game_plays_and_can_be_registered_again():
    game = GuessingGame()
    sprintboard.register_game(game)
    sprintboard.register_game(game)
    assert game_names() == ("sprint", "grooming", "product", "campaign", "guess")
    assert get_game("guess") is game
    transcript = sprintboard.play(sprintboard.make("guess", seed=3))
    assert (transcript.grade.score, transcript.total_reward) == (1, 1)


@pytest.mark.parametrize(
    ("game", "says"),
    [
        (variant(), "already a game called 'guess'"),
        (variant(name="sprint"), "already a game called 'sprint'"),
        (variant(name="My Game"), "'My Game' cannot name a game"),
        (variant(name="x" * 21), "up to 20"),
        (variant(name="other", tasks=(), title=""), "must set: title, tasks"),
        (variant(name="other", tasks=GuessingGame.tasks * 2), "task ids of 'other' must differ"),
        (
            variant(name="other", players=lambda self: {"noop": None}),
            "must include: random, reference, oracle",
        ),
        (variant(name="other", tasks=["short", "long"]), "must be Task"),
        (
            variant(
                name="other", players=lambda self: dict.fromkeys(registry.SCRIPTED_AGENTS, lambda seen: {})
            ),
            r"'noop' must take \(env, rng\)",
        ),
        (GuessingGame, "an instance of a Game subclass"),
    ],
)
def test_a_game_that_cannot_work_is_refused(game, says):
    sprintboard.register_game(GuessingGame())
    with pytest.raises(sprintboard.SprintBoardError, match=says):
        sprintboard.register_game(game)
    assert "other" not in game_names()


def test_an_undo_action_need_not_be_of_the_games_action_type():
    game = variant(undo_action={"undo": True})
    sprintboard.register_game(game)
    env = sprintboard.make("guess", seed=3, mode="practice")
    first = env.reset()
    assert env.step({"number": 1}).observation.error is None
    undone = env.step(game.parse_reply("Undo", first))
    assert (undone.observation.text, str(undone.reward)) == (f"Undid: 1\n{first.text}", "0.0")


@pytest.mark.parametrize(
    ("method", "mistake", "says"),
    [
        ("__init__", lambda self, scenario, mode: None, "must call super"),
        ("apply", lambda self, action: None, "must return an Outcome"),
        ("grade", lambda self: 1.0, "must return a Grade"),
    ],
)
def test_a_mistake_in_a_match_is_named(monkeypatch, method, mistake, says):
    monkeypatch.setattr(GuessingMatch, method, mistake)
    sprintboard.register_game(GuessingGame())
    with pytest.raises(TypeError, match=says):
        sprintboard.play(sprintboard.make("guess"))


def test_validation_says_why_the_oracle_failed_and_that_parts_must_sum(monkeypatch):
    players = GuessingGame().players() | {"oracle": lambda env, rng: lambda seen: {"nubmer": 1}}
    grade = sprintboard.Grade(score=0, parts={"found": 3}, checks=(), success=False)
    monkeypatch.setattr(GuessingMatch, "grade", lambda self: grade)
    game = variant(players=lambda self: players)
    refused, parts = scenario_problems(game, game.curated("hundred"))
    assert "A move was refused: Malformed action. number: Field required" in refused
    assert parts == "The grade's parts sum to 3.00, not to its score."


def test_a_scenario_that_names_another_game_is_an_error():
    sprintboard.register_game(variant(name="renamed"))
    with pytest.raises(sprintboard.ScenarioError, match="with game 'renamed' and id 'hundred'"):
        sprintboard.make("renamed", seed=0)


@pytest.mark.parametrize(
    ("name", "target", "says"),
    [
        ("sprint", "guessing_game:GAME", "Two games are called 'sprint'"),
        ("other", "guessing_game:GAME", "names a game that is called 'guess'"),
        ("other", "guessing_game:MISSING", "Cannot load the game 'other'"),
    ],
)
def test_a_bad_entry_point_is_named(tmp_path, name, target, says):
    variables = environment(tmp_path, **installed_game(tmp_path, {name: target}))
    code = f"import sprintboard; sprintboard.make({name!r})"
    assert (
        says
        in subprocess.run([sys.executable, "-c", code], env=variables, capture_output=True, text=True).stderr
    )
