"""Packs on a real server: made from a board, played through each protocol, and reported on."""

import json

import pytest
from websockets.sync.client import connect

from sprintboard.games.grooming.actions import action
from tests.games.grooming.inbox.trackers import LINK, answer_of, as_csv, pairs_csv, rows, topic
from tests.support import Imported, eventually

SEARCH = action("search", query=topic(1))
FOUND = f"#1 Trouble with {topic(1)}"


@pytest.fixture(scope="module")
def board(server, owner):
    return Imported(server, owner, "with links", as_csv(rows()))


@pytest.fixture(scope="module")
def inbox(board):
    return {"task_id": "inbox", "pack": board.id, "seed": 1, "split": "test", "mode": "exam"}


def test_a_board_without_links_is_refused_until_pairs_are_given(server, owner):
    board = Imported(server, owner, "without links", as_csv(rows(), without=[LINK]))
    assert "needs 10 duplicates (it has 0)" in board.call("POST", "pack/", 400)["error"]["message"]
    board.call("GET", "pack/", 404)
    made = board.call("POST", "pack/", 201, files={"duplicates": ("pairs.csv", pairs_csv())})
    assert (made["pack"], made["labelled"], made["outdated"]) == (board.id, 108, False)
    as_text = board.call("POST", "pack/", 201, json={"duplicates": pairs_csv().decode()})
    assert as_text["digest"] == made["digest"]

    board.load(as_csv(rows(122), without=[LINK]))
    assert board.call("GET", "pack/")["outdated"]
    again = board.call("POST", "pack/", 201)
    assert (again["labelled"], again["outdated"]) == (110, False)


def test_a_trackers_own_outcomes_are_given_a_meaning_that_is_kept(server, owner):
    board = Imported(server, owner, "own words", as_csv(rows()).replace(b"Won't Fix", b"Parked"))
    assert "no answer: 'Parked'" in board.call("POST", "pack/", 400)["error"]["message"]
    board.call("POST", "pack/", 400, json={"resolutions": {"Parked": "later"}})
    board.call("POST", "pack/", 400, files={"resolutions": (None, "Parked=close")})
    made = board.call("POST", "pack/", 201, json={"resolutions": {"Parked": "close"}})
    assert made["labelled"] == 108
    for body in ({}, {"files": {"resolutions": (None, '{"parked": "close"}')}}):
        assert board.call("POST", "pack/", 201, **body)["digest"] == made["digest"]


def test_an_inbox_is_played_over_rest_the_socket_and_mcp(server, owner, inbox):
    episode = server.begin("grooming", owner, **inbox)
    assert FOUND in server.step(episode, SEARCH, owner).json()["observation"]["text"]

    with connect(f"ws://127.0.0.1:{server.port}/envs/grooming/ws", additional_headers=owner) as socket:
        for kind, data in (("reset", inbox), ("step", SEARCH)):
            socket.send(json.dumps({"type": kind, "data": data}))
            answer = json.loads(socket.recv(30))
    assert answer["data"]["observation"]["tracker"]["results"][-1]["id"] in (1, 8)

    def call_tool(name, **arguments):
        call = {
            "jsonrpc": "2.0",
            "id": 1,
            "method": "tools/call",
            "params": {"name": name, "arguments": arguments},
        }
        return server.http.post("/envs/grooming/mcp", json=call, headers=owner).json()["result"]

    started = call_tool("start_episode", task_id="inbox", options={"pack": inbox["pack"]}, split="test")
    episode_id = started["structuredContent"]["episode_id"]
    moved = call_tool("act", episode_id=episode_id, move=f"SEARCH {topic(1)}")
    assert FOUND in moved["structuredContent"]["text"]


def test_a_pack_is_named_by_a_board_that_the_caller_may_read_and_never_by_a_path(
    server, owner, outsider, board, tmp_path
):
    digest = board.call("POST", "pack/", 201)["digest"]
    (path := tmp_path / "real.pack").write_bytes(
        server.http.get(f"{board.url}tracker.pack", headers=owner).content
    )

    def statuses(pack, headers):
        requests = {
            "/api/v1/episodes/": {"game": "grooming", "task_id": "inbox", "pack": pack},
            "/envs/grooming/reset": {"task_id": "inbox", "pack": pack},
            "/api/v1/runs/": {"game": "grooming", "agent": "noop", "options": {"pack": pack}},
        }
        return {
            server.http.post(url, json=body, headers=headers).status_code for url, body in requests.items()
        }

    for name in (board.id, digest):
        assert statuses(name, owner) == {200, 201}
        assert statuses(name, outsider) == {404}
        assert statuses(name, None) == {401}
    assert statuses(str(path), owner) == statuses(str(path), None) == {400, 422}


def test_an_episode_keeps_its_pack_when_the_board_is_deleted(server, owner):
    board = Imported(server, owner, "short-lived", as_csv(rows(110)))
    episode = server.begin("grooming", owner, pack=board.id, split="test")
    board.call("DELETE", "")
    assert FOUND in server.step(episode, SEARCH, owner).json()["observation"]["text"]


def test_a_run_ends_in_a_report_with_a_replay_of_each_miss(server, owner, board):
    request = {"game": "grooming", "agent": "random", "seeds": 3, "options": {"pack": board.id}}
    address = f"/api/v1/runs/{board.call('POST', '/api/v1/runs/', 201, json=request)['id']}/"
    eventually(lambda: board.call("GET", address)["summary"]["scored"] == 3)
    report, misses = board.call("GET", f"{address}report/"), board.call("GET", f"{address}misses/")["results"]
    assert (report["episodes"], report["decisions"], report["miss_count"]) == (3, 36, len(misses))
    assert misses[0]["kind"] == "Closed a valid issue"
    assert answer_of(int(misses[0]["item"].split()[0][1:])) == "keep"
    assert misses[0]["replay"].endswith(f"/{misses[0]['job_id']}/?step={misses[0]['step'] - 1}")
