import asyncio
import base64
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Timer

import pytest

import sprintboard
from sprintboard.client import AsyncRemoteEnvironment, RemoteEnvironment
from tests.support import ROOT, Server, eventually, solved

LOOK = {"command": "VIEW_TEAM"}


@pytest.mark.parametrize("seed", [None, 7])
def test_rest_gives_the_in_process_episode_and_a_worker_confirms_it(server, game, seed):
    local = solved(game.name, seed=seed)
    with RemoteEnvironment(server.url, game.name, seed=seed) as env:
        assert env.reset() == local.first_observation
        assert [env.step(action) for action in local.actions] == local.results
        assert env.grade() == local.grade
        assert env.state().step_count == len(local.actions)
        with pytest.raises(sprintboard.EpisodeOver):
            env.step(local.actions[0])
    episode = f"/api/v1/episodes/{env.episode_id}/"
    eventually(lambda: server.http.get(episode).json()["official_score"] is not None)
    assert server.http.get(episode).json()["official_score"] == local.grade.score


def test_the_async_client(server):
    async def play():
        async with AsyncRemoteEnvironment(server.url, "sprint", "task_2") as env:
            await env.reset()
            for action in solved("sprint", "task_2").actions:
                await env.step(action)
            return await env.grade()

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(asyncio.run, play()).result().score == 1


def test_the_examples(server):
    printed = subprocess.check_output(["sh", ROOT / "examples/curl.sh", server.url])
    assert json.loads(printed)["grade"]["score"] == 1
    assert b"Score: 1.0" in subprocess.check_output(
        [sys.executable, ROOT / "examples/typed_client.py", server.url]
    )


def test_an_episode_outlives_a_killed_server(own_server):
    local = solved("sprint", "task_14")
    with RemoteEnvironment(own_server.url, "sprint", "task_14") as env:
        env.reset()
        results = [env.step(action) for action in local.actions[:5]]
        own_server.kill()
        restart = Timer(0.2, own_server.start)
        restart.start()
        results += [env.step(action) for action in local.actions[5:]]
        restart.join()
    assert results == local.results


def test_a_key_makes_a_step_apply_once(server):
    episode, key = server.begin(), {"Idempotency-Key": "k"}
    first = server.step(episode, LOOK, key)
    server.step(episode, {"command": "HELP"})
    assert server.step(episode, LOOK, key).json() == first.json()
    assert server.step(episode, {"command": "HELP"}, key).status_code == 409
    assert server.http.get(episode).json()["step_count"] == 2


def test_of_racing_writers_one_wins_each_step(server):
    episode = server.begin()
    with ThreadPoolExecutor(6) as pool:
        for number in range(5):
            answers = pool.map(
                lambda _, n=number: server.step(episode, LOOK, expected_step=n).status_code, range(6)
            )
            assert sorted(answers) == [200, 409, 409, 409, 409, 409]
    assert [step["number"] for step in server.http.get(f"{episode}steps/").json()["results"]] == [
        1,
        2,
        3,
        4,
        5,
    ]


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        (b"{", 400, "line 1"),
        (b"[]", 400, "dictionary"),
        (b"{}", 400, "game"),
        (b'{"game": "chess"}', 400, "Choose from: sprint"),
        (b'{"game": "sprint", "task_id": "nope"}', 400, "Unknown task 'nope'"),
        (b'{"game": "sprint", "task_id": "a\\u0000"}', 400, "NUL"),
        (b'{"game": "sprint", "seed": -1}', 400, "seed"),
        (b'{"game": "sprint", "colour": 1}', 400, "Unknown option 'colour'"),
        (b"[" * 33 + b"]" * 33, 400, "32 levels"),
        (b" " * (2**20 + 1), 413, "1 MB"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_requests_name_their_fault(server, body, status, says):
    response = server.http.post(
        "/api/v1/episodes/", content=body, headers={"Content-Type": "application/json"}
    )
    assert response.status_code == status
    assert says in response.json()["error"]["message"]


def test_a_move_that_no_database_could_hold_is_still_a_counted_step(server):
    episode = server.begin()
    assert "NUL" in server.step(episode, {"command": "\x00"}).json()["observation"]["error"]
    assert server.http.get(f"{episode}steps/").json()["results"][0]["action"] == {"command": "\x00"}


def test_a_users_episode_is_private(server, owner, outsider):
    episode = server.begin(headers=owner)
    token = owner["Authorization"].split()[1]
    basic = {"Authorization": "Basic " + base64.b64encode(f"anyone:{token}".encode()).decode()}
    callers = (owner, basic, outsider, {}, {"Authorization": "Bearer wrong"})
    assert [server.step(episode, LOOK, caller).status_code for caller in callers] == [200, 200, 404, 404, 401]
    assert token.encode() not in b"".join(path.read_bytes() for path in server.home.glob("db.sqlite3*"))


def test_a_secret_seed_is_hidden_until_the_end_and_only_users_are_ranked(server, owner):
    exam = {"seed": "secret", "split": "test", "mode": "exam"}
    episode = server.begin(headers=owner, **exam)
    assert server.http.get(episode, headers=owner).json()["seed"] is None
    assert server.http.get(f"{episode}debrief/", headers=owner).status_code == 409
    server.step(episode, {"command": "FINALIZE_SPRINT"}, owner)
    ended = server.http.get(episode, headers=owner).json()
    assert ended["ranked"]
    assert ended["seed"] > 2**64
    assert not server.http.get(server.begin(**exam)).json()["ranked"]


def test_another_origin_cannot_post_a_step(server):
    episode = server.begin()
    assert server.step(episode, LOOK, {"Origin": "https://elsewhere.example"}).status_code == 403
    assert server.step(episode, LOOK, {"Origin": server.url}).status_code == 200


def test_guest_play_can_be_turned_off(tmp_path):
    closed = Server(tmp_path, SPRINTBOARD_GUEST_PLAY="off").start()
    try:
        assert closed.http.post("/api/v1/episodes/", json={"game": "sprint"}).status_code == 401
        assert closed.http.post("/reset").status_code == 401
        assert closed.http.get("/ready").json()["status"] == "ready"
    finally:
        closed.kill()


@pytest.mark.slow
def test_schemathesis_finds_no_crash_and_no_mismatch(own_server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        f"{own_server.url}/api/schema/",
        "--checks",
        checks,
    ]
    command += [
        "--header",
        f"Authorization: Bearer {own_server.token('admin')}",
        "--max-examples",
        "20",
        "--seed",
        "1",
        # Publishing a campaign waits for a worker to validate it.
        "--request-timeout",
        "300",
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    assert "Fuzzing" in result.stdout
