"""What an episode says of its seed and scenario, and who may open one of the ranking suite."""

import hashlib

import pytest
from django.contrib.auth.models import User

import sprintboard
from sprintboard.accounts.tokens import issue_token
from sprintboard.episodes.services.scenarios import seed_built_ins
from sprintboard.episodes.services.starting import store_episode
from sprintboard.episodes.services.stepping import take_step

pytestmark = pytest.mark.django_db

FINISH = {"command": "FINALIZE_SPRINT"}


def start(client, **settings):
    return client.post("/api/v1/episodes/", {"game": "sprint", **settings}, "application/json").json()


def test_an_episode_shows_both_versions_and_the_hash_of_its_scenario(client, game):
    episode = start(client, game=game.name, seed=4)
    scenario = sprintboard.make(game.name, seed=4).scenario
    assert episode["rules_version"] == game.rules_version
    assert episode["generator_version"] == game.generator_version
    assert episode["scenario_hash"] == hashlib.sha256(scenario.model_dump_json().encode()).hexdigest()


@pytest.mark.parametrize("seed", ["secret", None])
def test_the_hash_of_an_unknown_board_is_hidden_until_the_end(client, seed):
    seed_built_ins()
    started = start(client, seed=seed)
    pages = (f"/api/v1/episodes/{started['id']}/", f"/state?episode_id={started['id']}")
    assert started["scenario_hash"] is None
    assert [client.get(page).json()["scenario_hash"] for page in pages] == [None, None]
    client.post(f"{pages[0]}steps/", {"action": FINISH}, "application/json")
    assert [len(client.get(page).json()["scenario_hash"]) for page in pages] == [64, 64]


@pytest.mark.parametrize("has_owner", [False, True])
def test_no_route_opens_an_episode_of_the_ranking_suite(client, has_owner):
    user = User.objects.create_user("ada")
    env = sprintboard.make("sprint", seed=2**100, split="test", mode="exam")
    env.reset()
    episode = store_episode(env, owner=user if has_owner else None, secret_seed=True, staff_only=True).episode
    take_step(episode, FINISH)
    assert (episode.public_seed, episode.public_scenario_hash) == (None, None)

    key = str(episode.id)
    pages = [f"/api/v1/episodes/{key}/{part}" for part in ("", "steps/", "hint/", "debrief/", "package.zip")]
    pages += [f"/play/{key}/{part}" for part in ("", "hint/", "moves/")]
    pages += [f"/state?episode_id={key}", f"/grader?episode_id={key}"]
    posts = {"/reset": {"resume": key}, "/step": {"episode_id": key, "action": FINISH}}
    view = {"name": "view_episode", "arguments": {"episode_id": key}}
    mcp_call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": view}
    for is_signed_in in (False, True):
        headers = {"Authorization": f"Bearer {issue_token(user, 'test')}"} if is_signed_in else {}
        if is_signed_in:
            client.force_login(user)
        answers = [client.get(page, headers=headers) for page in pages]
        answers += [
            client.post(page, body, "application/json", headers=headers) for page, body in posts.items()
        ]
        answers.append(client.post("/play/", {"like": key}))
        assert {answer.status_code for answer in answers} == {404}
        assert "no such episode" in client.post("/mcp", mcp_call, "application/json", headers=headers).text
    assert client.get("/api/v1/episodes/").json()["count"] == 0
