"""Each published limit, at its value and just past it, on a server whose memory is capped."""

import asyncio
import json
import shutil
from contextlib import suppress

import pytest
import websockets
from websockets.sync.client import connect

from sprintboard.site.management.commands.serve import allow_many_sockets
from tests.support import COMMAND, ROOT, Imported, Server, in_a_loop, solved

MB = 2**20
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    # Only Linux has prlimit. The cap on time is the client's timeout.
    cap = ["prlimit", f"--data={1_200 * MB}"] if shutil.which("prlimit") else []
    with Server(tmp_path_factory.mktemp("capped"), command=[*cap, *COMMAND]) as server:
        server.admin = {"Authorization": f"Bearer {server.token('admin')}"}
        yield server
        assert server.http.get("/ready").is_success


def refusal(server, episode, action):
    return server.step(episode, action).json()["observation"]["error"]


def test_a_command(capped):
    episode = capped.begin()
    assert refusal(capped, episode, {"command": "SEARCH_BACKLOG ".ljust(2_000, "x")}) is None
    assert "2,000" in refusal(capped, episode, {"command": "SEARCH_BACKLOG ".ljust(2_001, "x")})


def test_a_document(capped):
    episode, first = capped.begin("product"), solved("product").actions[0]
    assert "100,000" in refusal(capped, episode, first | {"content": first["content"].ljust(100_001, "x")})
    assert refusal(capped, episode, first | {"content": first["content"].ljust(100_000, "x")}) is None


def test_a_body_and_a_frame(capped):
    at, past = (
        capped.http.post("/api/v1/episodes/", content='{"game": "sprint"}'.ljust(size), headers=JSON)
        for size in (MB, MB + 1)
    )
    assert (at.status_code, past.status_code, "1 MB" in past.text) == (201, 413, True)
    with connect(f"ws://127.0.0.1:{capped.port}/ws") as socket:
        for size, says in ((MB + 1, "limit of 1 MB"), (MB, '"type":"observation"')):
            socket.send('{"type": "reset"}'.ljust(size))
            assert says in socket.recv(30)


def nested(depth):
    return "[" * depth + "]" * depth


@pytest.mark.parametrize(("depth", "status"), [(32, 200), (33, 400), (400_000, 400)])
def test_the_depth_of_json(capped, depth, status):
    body = '{"action": {"command": "HELP", "metadata": {"a": ' + nested(depth - 3) + "}}}"
    response = capped.http.post(f"{capped.begin()}steps/", content=body, headers=JSON)
    assert (response.status_code, "32 levels" in response.text) == (status, status == 400)


@pytest.mark.parametrize(
    ("extra", "says"),
    [
        (f"x: {nested(31)}", "no such field"),
        (f"x: {nested(32)}", "32 levels"),
        (f"x: {nested(400_000)}", "32 levels"),
        ("a0: &a0 [1]\n" + "\n".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]" for n in range(40)), "aliases"),
    ],
    ids=["at", "past", "far past", "aliases"],
)
def test_the_depth_of_yaml(capped, extra, says):
    text = (ROOT / "fixtures/sprint/scope_creep.yaml").read_text() + extra
    assert says in capped.http.post("/api/v1/scenarios/", json={"yaml": text}, headers=capped.admin).text


def test_open_sockets(capped):
    allow_many_sockets()
    address = f"ws://127.0.0.1:{capped.port}/ws"

    async def first_frame():
        async with websockets.connect(address) as socket:
            with suppress(websockets.ConnectionClosed):
                await socket.send('{"type": "state"}')
            return json.loads(await socket.recv())["data"]

    async def fill():
        sockets = [await websockets.connect(address) for _ in range(1_024)]
        refused = await first_frame()
        await asyncio.gather(*(socket.close() for socket in sockets))
        return refused["code"], await first_frame()

    assert in_a_loop(fill()) == ("CAPACITY_REACHED", {"episode_id": None, "step_count": 0})


@pytest.mark.slow
def test_an_import_at_both_limits_and_past_each(capped):
    rows = "ID,Title,Description\n" + "".join(f"{n},Item {n},{'word ' * 200}\n" for n in range(50_000))
    full = rows.rstrip().ljust(50 * MB, "x")
    capped.http.timeout = 120
    board = Imported(capped, capped.admin, "full", full)
    assert board.call("GET", "items/")["count"] == 50_000
    assert "50 MB" in json.dumps(board.preview(full + "x", 413))
    assert "50 MB" in json.dumps(board.preview(full * 2, 413))
    assert "50,000" in json.dumps(board.preview("ID\n" + "".join(f"{n}\n" for n in range(50_001)), 413))
    assert "50,000" in board.load("ID,Title\nmore,One too many")["error"]
    assert board.call("GET", "items/")["count"] == 50_000
