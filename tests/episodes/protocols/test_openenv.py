import asyncio
import json
import subprocess
import time
from pathlib import Path

import httpx
import pytest
import websockets
from mcp import Client
from websockets.sync.client import connect

from tests.support import ROOT, in_a_loop, require, solved

LOOK = {"command": "VIEW_TEAM"}


def socket_url(server, game="sprint"):
    return f"ws://127.0.0.1:{server.port}/envs/{game}/ws"


def ask(socket, kind, data=None):
    socket.send(json.dumps({"type": kind, "data": data}))
    return json.loads(socket.recv())["data"]


def test_a_dropped_socket_resumes_to_the_in_process_score(server, game):
    local = solved(game.name, seed=5)
    with connect(socket_url(server, game.name)) as socket:
        key = ask(socket, "reset", {"seed": 5, "episode_id": "mine"})["observation"]["episode_id"]
        ask(socket, "step", local.actions[0] | {"metadata": {}})
        state = ask(socket, "state")
        assert (state["episode_id"], state["step_count"]) == ("mine", 1)
    with connect(socket_url(server, game.name)) as socket:
        assert "no episode" in ask(socket, "step", local.actions[1])["message"]
        ask(socket, "reset", {"resume": key})
        *_, last = [ask(socket, "step", action) for action in local.actions[1:]]
    assert (last["done"], last["reward"]) == (True, local.rewards[-1])
    assert (last["observation"]["score"], last["observation"]["parts"]) == (
        local.grade.score,
        local.grade.parts,
    )


def test_the_socket_survives_bad_frames(server):
    frames = {"{": "INVALID_JSON", '{"type": "dance"}': "UNKNOWN_TYPE", "[]": "VALIDATION_ERROR"}
    with connect(socket_url(server)) as socket:
        for frame, code in (frames | {" " * (2**20 + 1): "VALIDATION_ERROR"}).items():
            socket.send(frame)
            assert json.loads(socket.recv())["data"]["code"] == code
        ask(socket, "reset")
        assert "Unknown command" in ask(socket, "step", {"command": "DANCE"})["observation"]["error"]


def test_a_page_on_another_origin_cannot_open_the_socket(server):
    with pytest.raises(websockets.InvalidStatus, match="403"):
        connect(socket_url(server), origin="https://elsewhere.example")


def test_a_socket_that_loses_a_race_is_told_and_can_go_on(server):
    with connect(socket_url(server)) as socket:
        key = ask(socket, "reset")["observation"]["episode_id"]
        server.step(f"/api/v1/episodes/{key}/", LOOK)
        assert ask(socket, "step", LOOK)["reason"] == "conflict"
        assert ask(socket, "step", LOOK)["observation"]["step_number"] == 2


def test_256_sockets_each_get_their_solo_episode(server):
    boards = [{"task_id": f"task_{n % 15 + 1}", "seed": n} for n in range(32)]
    solos = [solved("sprint", **board) for board in boards]

    async def play(socket, number):
        await socket.send(json.dumps({"type": "reset", "data": boards[number % 32]}))
        await socket.recv()
        for action, expected in zip(solos[number % 32].actions, solos[number % 32].results, strict=True):
            await socket.send(json.dumps({"type": "step", "data": action}))
            result = json.loads(await socket.recv())["data"]
            assert (result["observation"]["text"], result["reward"]) == (
                expected.observation.text,
                expected.reward,
            )
        await socket.close()

    async def crowd():
        sockets = [await websockets.connect(socket_url(server)) for _ in range(256)]
        await asyncio.gather(*(play(socket, number) for number, socket in enumerate(sockets)))

    in_a_loop(crowd())


def test_http_steps_keep_their_state_and_labels_stay_private(server, owner):
    with httpx.Client(base_url=server.url) as first, httpx.Client(base_url=server.url) as second:
        move = {"episode_id": "shared", "action": LOOK}
        first.post("/reset", json={"episode_id": "shared"})
        assert [first.post("/step", json=move).json()["observation"]["step_number"] for _ in "12"] == [1, 2]
        assert second.post("/step", json=move).status_code == 404
        assert second.post("/step", json=move, headers=owner).status_code == 404
        second.post("/reset", json={"episode_id": "shared"})
        assert second.post("/step", json=move).json()["observation"]["step_number"] == 1
        assert first.get("/state?episode_id=shared").json()["step_count"] == 2
        assert first.post("/step", json={"action": LOOK}).status_code == 422
        assert first.post("/grader", json={"episode_id": "shared"}).status_code == 409
        first.post("/step", json=move | {"action": {"command": "FINALIZE_SPRINT"}})
        assert first.post("/grader", json={"episode_id": "shared"}).json()["score"] == 0


def test_a_listed_task_can_be_reset(server, game):
    base = f"/envs/{game.name}"
    task = server.http.post(f"{base}/{game.name}/task", json={"split": "test", "index": 4}).json()["task"]
    assert server.http.post(f"{base}/reset", json=task).json()["done"] is False
    assert (
        server.http.post(f"{base}/{game.name}/task", json={"split": "test", "index": -1}).status_code == 400
    )


def test_the_official_mcp_client_plays(server, game):
    local = solved(game.name, seed=1)

    async def play():
        async with Client(f"{server.url}/mcp") as client:
            assert "act" in [tool.name for tool in (await client.list_tools()).tools]
            assert (await client.call_tool("act", {"episode_id": "none", "move": "HELP"})).is_error
            seen = (
                await client.call_tool("start_episode", {"game": game.name, "seed": 1})
            ).structured_content
            for action in local.actions:
                move = {
                    "episode_id": seen["episode_id"],
                    "move": game.format_action(game.read_action(action)),
                }
                seen = (await client.call_tool("act", move)).structured_content
            return seen["grade"]["score"]

    assert in_a_loop(play()) == local.grade.score


@pytest.mark.slow
@pytest.mark.parametrize("folder", [".venv-openenv", ".venv-openenv-core"])
def test_the_stock_clients_play_and_validate(server, game, folder):
    python, local = require(ROOT / folder / "bin/python", folder), solved(game.name, seed=2)
    url = f"{server.url}/envs/{game.name}"
    command = [python, ROOT / "examples/openenv_client.py", url, '{"seed": 2}', json.dumps(local.actions)]
    expected = {
        "done": True,
        "reward": local.rewards[-1],
        "score": local.grade.score,
        "parts": local.grade.parts,
    }
    assert json.loads(subprocess.check_output(command)) == expected
    for address in (url, server.url) if game.name == "sprint" else (url,):
        subprocess.run([Path(python).with_name("openenv"), "validate", "--url", address], check=True)


@pytest.mark.slow
def test_a_client_that_is_silent_for_five_minutes_can_go_on(server):
    """It reads nothing meanwhile, so it answers no ping, like a trainer that is busy generating."""

    async def play():
        async with websockets.connect(socket_url(server), ping_interval=None) as socket:
            await socket.send('{"type": "reset"}')
            await socket.recv()
            time.sleep(300)
            await socket.send(json.dumps({"type": "step", "data": LOOK}))
            return json.loads(await socket.recv())["data"]["observation"]["step_number"]

    assert in_a_loop(play()) == 1
