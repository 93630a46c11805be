"""OpenEnv's own dialect of MCP: tool calls as steps, and errors that its clients raise on."""

import json
import subprocess
from pathlib import Path

import pytest
from websockets.sync.client import connect

from tests.support import ROOT, require, solved


def tool_action(name, **arguments):
    return {"type": "call_tool", "tool_name": name, "arguments": arguments}


@pytest.fixture
def ask(server):
    with connect(f"ws://127.0.0.1:{server.port}/ws") as socket:

        def send(kind, data):
            socket.send(json.dumps({"type": kind, "data": data}))
            return json.loads(socket.recv())["data"]

        yield send


@pytest.fixture(params=["socket", "http"])
def step(request, server, ask):
    if request.param == "socket":
        return lambda action: ask("step", action)
    return lambda action: server.http.post("/step", json={"action": action}).json()


@pytest.mark.parametrize("mode", ["train", "exam"])
def test_a_tool_action_has_its_moves_reward_and_end(step, mode):
    local = solved("sprint", seed=2, mode=mode)
    started = step(tool_action("start_episode", seed=2, mode=mode))
    assert (started["reward"], started["done"]) == (None, False)
    key = started["observation"]["result"]["data"]["episode_id"]
    results = [step(tool_action("act", episode_id=key, action=action)) for action in local.actions]
    assert [(one["reward"], one["done"]) for one in results] == [(r.reward, r.done) for r in local.results]

    # Nothing after the end pays the reward a second time.
    viewed = step(tool_action("view_episode", episode_id=key))
    assert (viewed["reward"], viewed["done"]) == (None, True)
    refused = step(tool_action("act", episode_id=key, move="HELP"))
    assert refused["reward"] is None
    assert "over" in refused["observation"]["error"]["message"]


def test_tool_actions_and_plain_steps_can_share_an_episode(ask):
    key = ask("reset", {})["observation"]["episode_id"]
    ask("step", tool_action("act", episode_id=key, move="VIEW_TEAM"))
    assert ask("step", {"command": "VIEW_TEAM"})["observation"]["step_number"] == 2


@pytest.mark.parametrize(
    "call",
    [
        {"name": "dance"},
        {"name": "act", "arguments": {"episode_id": "none", "move": "HELP"}},
        {"name": "start_episode", "arguments": {"seed": -1}},
    ],
)
def test_a_tools_failure_is_an_error_for_openenv_and_a_result_for_standard_clients(server, call):
    def post(params):
        response = server.http.post("/mcp", json={"id": 1, "method": "tools/call", "params": params})
        assert response.status_code == 200
        return response.json()

    standard, in_a_session = post(call)["result"], post(call | {"session_id": "one"})
    assert standard["isError"]
    assert in_a_session["error"]["message"] == standard["content"][0]["text"]
    assert "result" not in in_a_session


@pytest.mark.slow
@pytest.mark.parametrize("folder", [".venv-openenv", ".venv-openenv-core"])
def test_the_stock_tool_clients_play(server, folder):
    local = solved("sprint", seed=2, mode="exam")
    moves = [action["command"] for action in local.actions]
    script = Path(__file__).with_name("stock_tool_client.py")
    command = [require(ROOT / folder / "bin/python", folder), script, server.url, *moves]
    seen = json.loads(subprocess.check_output(command, timeout=300))
    assert seen["score"] == 1
    assert "The episode is over." in seen["raised"]
    assert seen["steps"] == [[result.reward, result.done] for result in local.results]
