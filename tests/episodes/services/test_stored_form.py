import json

import pytest

from sprintboard.accounts.callers import Caller
from sprintboard.episodes.services import stepping
from sprintboard.episodes.services.replay import replayed
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.episodes.services.stepping import take_step
from sprintboard.web.errors import Conflict

pytestmark = pytest.mark.django_db

BULK = "x" * 900_000


def started(game="sprint", mode="train"):
    return start_episode(Caller(), StartRequest(game=game, mode=mode, seed=1)).episode


@pytest.mark.parametrize(
    ("game", "action", "is_refused"),
    [
        ("sprint", {"command": BULK}, True),
        ("sprint", {"command": "VIEW_TEAM", BULK: 1}, True),
        ("sprint", {"command": "VIEW_TEAM", "metadata": {"trace": BULK}}, False),
        ("grooming", {"action_type": "done", "payload": {"comment": BULK}}, True),
        ("product", {"agent_id": "maya", "action_type": "SUMMARIZE_INSIGHTS", "content": BULK}, True),
    ],
    ids=["command", "field", "metadata", "payload", "document"],
)
def test_bulk_that_no_game_reads_is_not_stored_and_replays_the_same(game, action, is_refused):
    episode = started(game)
    result = take_step(episode, action, key="once")
    assert (result.observation.error is not None) == is_refused
    assert len(episode.steps.get().action) < 2_000
    assert replayed(episode).last == result == take_step(episode, action, key="once")
    with pytest.raises(Conflict, match="another action"):
        take_step(episode, action | {"metadata": {}}, key="once")


def test_a_short_refused_move_and_a_long_accepted_one_are_stored_whole():
    episode = started("product")
    document = {
        "agent_id": "maya",
        "action_type": "SUMMARIZE_INSIGHTS",
        "content": "- NEED-1: Sign in [cites: EV-1]\n\n" + "A word. " * 2_000,
    }
    actions = [{"agent_id": "nobody", "action_type": "NOTHING"}, document]
    assert [take_step(episode, action).observation.error is None for action in actions] == [False, True]
    assert [json.loads(step.action) for step in episode.steps.all()] == actions


def test_a_practice_episode_stops_growing_at_its_limit_in_any_process(monkeypatch):
    episode = started(mode="practice")
    first = take_step(episode, {"command": "HELP"})
    monkeypatch.setattr(stepping, "MAX_PRACTICE_CHARACTERS", 2 * len(first.observation.text))
    take_step(episode, {"command": "HELP"})
    for _ in ("in memory", "replayed"):
        with pytest.raises(Conflict, match="characters of moves and answers"):
            take_step(episode, {"command": "HELP"})
    assert episode.steps.count() == 2
