import pytest

from sprintboard.episodes.services import frames
from sprintboard.episodes.services.replay import replayed
from sprintboard.episodes.services.stepping import take_step
from sprintboard.games.core.environment import Environment
from tests.episodes.pages.steps import play
from tests.support import solved

pytestmark = pytest.mark.django_db

LOOK = {"command": "VIEW_TEAM"}


def test_any_order_of_steps_gives_what_the_player_saw(game, monkeypatch):
    monkeypatch.setattr(frames, "FRAMES_KEPT", 3)
    episode = play(game.name, solved(game.name, seed=1).actions[:5])
    last = episode.steps.count()
    for step in (1, last, last - 2, last - 3, 0, 2, 1):
        seen = replayed(episode, steps=step).last.observation
        assert frames.observation_after(episode, step).to_json() == seen.to_json()


def test_watching_forwards_and_back_plays_each_step_once(monkeypatch):
    episode = play(actions=[LOOK] * 10, mode="practice")
    played, step = [], Environment.step
    monkeypatch.setattr(Environment, "step", lambda env, action: played.append(action) or step(env, action))
    for number in (*range(11), *reversed(range(11))):
        assert frames.observation_after(episode, number).step_number == number
    assert len(played) == 10


def test_a_step_can_be_watched_once_it_is_stored():
    episode = play()
    with pytest.raises(ValueError, match="no step 1"):
        frames.observation_after(episode, 1)
    take_step(episode, LOOK)
    assert frames.observation_after(episode, 1).step_number == 1
