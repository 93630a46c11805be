"""Databases that earlier releases wrote are migrated by a real server, and everything in them opens."""

import html
import json
import lzma
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from websockets.sync.client import connect

from sprintboard.games import get_game
from sprintboard.games.core.scenario_files import parse_scenario
from tests.operations.stored.record import EDITED, SECRET, unzipped
from tests.support import SQLITE, Imported, Server, eventually

STORED = Path(__file__).with_name("stored")
RECORDS = sorted(path.name for path in STORED.glob("*.json.xz"))
FULL_RECORD = "0.1.0-full.json.xz"
FIRST_GENERATORS = {"sprint": 3, "grooming": 1, "product": 1}


class Upgraded(Server):
    """A server on a recorded database. It signs in with the recorded token and session, if there are any."""

    def __init__(self, home, name):
        super().__init__(home, "already set", **SQLITE, **SECRET)
        self.record = json.loads(lzma.decompress((STORED / name).read_bytes()))
        self.answers = self.record["answers"]
        with closing(sqlite3.connect(home / "db.sqlite3")) as database:
            database.executescript(self.record["sql"])

    def start(self):
        super().start()
        self.http.headers["Authorization"] = f"Bearer {self.record.get('token') or self.token('ada')}"
        self.http.cookies["sessionid"] = self.record.get("session", "")
        return self

    def get(self, page):
        return self.http.get(page).raise_for_status()

    def pages(self, kind):
        return {
            page: then for page, then in self.answers.items() if re.fullmatch(f"/api/v1/{kind}/[^/]+/", page)
        }

    def episodes(self, *, done):
        found = {page: then for page, then in self.pages("episodes").items() if then["done"] == done}
        assert {then["game"] for then in found.values()} == set(FIRST_GENERATORS)
        return found


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    running = {}
    try:
        for name in RECORDS:
            running[name] = Upgraded(tmp_path_factory.mktemp("upgraded"), name).start()
        yield running
    finally:
        for server in running.values():
            server.kill()


@pytest.fixture(params=RECORDS)
def upgraded(servers, request):
    return servers[request.param]


@pytest.fixture
def full(servers):
    return servers[FULL_RECORD]


def as_then(now, then):
    """Today's answer, less the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_then(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def without(answer, *names):
    return {name: value for name, value in answer.items() if name not in names}


def visible_text(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page.text)).split())


def test_steps_debriefs_boards_and_runs_read_back_as_they_were(upgraded):
    for page, then in without(upgraded.answers, *upgraded.pages("episodes")).items():
        assert as_then(upgraded.get(page).json(), then) == then, page


def test_episodes_keep_their_versions(upgraded):
    for page, then in upgraded.pages("episodes").items():
        now = upgraded.get(page).json()
        assert (now["rules_version"], now["generator_version"]) == (1, FIRST_GENERATORS[then["game"]])
        assert len(now["scenario_hash"]) == 64


def test_a_finished_episode_reads_back_and_is_graded_even_if_it_had_not_been(upgraded):
    for page, then in upgraded.episodes(done=True).items():
        assert eventually(lambda page=page: upgraded.get(page).json()["official_score"]) == then["score"]
        assert as_then(upgraded.get(page).json(), then) == then | {"official_score": then["score"]}
        upgraded.get(f"{page}debrief/")
        assert upgraded.step(page, {}).status_code == 409


def test_the_full_record_has_ungraded_episodes(full):
    ungraded = [then for then in full.episodes(done=True).values() if then["official_score"] is None]
    assert len(ungraded) == 3


def test_an_unfinished_episode_reads_back(upgraded):
    for page, then in upgraded.episodes(done=False).items():
        now = upgraded.get(page).json()
        assert as_then(without(now, "observation"), then) == without(then, "observation")
        # Only steps store their text, so the first observation is today's view of the same scenario.
        stored = ("text", "error", "step_number") if then["step_count"] else ("error", "step_number")
        for name in stored:
            assert now["observation"][name] == then["observation"][name], page
        if then["game"] != "product" or not then["step_count"]:
            assert set(now["observation"]) >= set(then["observation"]), page


def test_an_unfinished_episode_cannot_be_played_on(upgraded):
    says = "earlier rules (version 1), so it can be read but not played on"
    for page, then in upgraded.episodes(done=False).items():
        base, key = f"/envs/{then['game']}", then["id"]
        for refusal in (
            upgraded.step(page, {}),
            upgraded.http.post(f"{base}/step", json={"episode_id": key, "action": {}}),
        ):
            assert refusal.status_code == 409
            assert says in refusal.json()["error"]["message"]

        with connect(
            f"ws://127.0.0.1:{upgraded.port}{base}/ws",
            additional_headers={"Authorization": upgraded.http.headers["Authorization"]},
        ) as socket:
            socket.send(json.dumps({"type": "reset", "data": {"resume": key}}))
            refusal = json.loads(socket.recv())["data"]
        assert refusal["reason"] == "conflict"
        assert says in refusal["message"]

        def call_tool(name, **arguments):
            call = {
                "jsonrpc": "2.0",
                "id": 1,
                "method": "tools/call",
                "params": {"name": name, "arguments": arguments},
            }
            return upgraded.http.post("/mcp", json=call).json()["result"]

        assert says in call_tool("act", episode_id=key, move="HELP")["content"][0]["text"]
        assert (
            call_tool("view_episode", episode_id=key)["structuredContent"]["step_count"] == then["step_count"]
        )
        assert upgraded.get(page).json()["step_count"] == then["step_count"]


def test_an_episodes_page_has_its_whole_transcript_and_its_grade(full):
    for page, then in full.pages("episodes").items():
        shown = visible_text(full.get(f"/play/{then['id']}/"))
        expected = [step["text"] for step in full.answers[f"{page}steps/"]["results"]]
        expected += (
            [check["message"] for check in then["grade"]["checks"]] if then["done"] else ["earlier rules"]
        )
        assert [text for text in expected if " ".join(text.split()) not in shown] == [], page


def test_a_product_plan_still_downloads(full):
    assert len(full.record["zips"]) == 2
    for page, files in full.record["zips"].items():
        assert unzipped(full.get(page).content) == files


def test_the_pages_of_boards_and_runs_open(full):
    (board,), (run,) = full.pages("boards"), full.pages("runs")
    board, run = board.removeprefix("/api/v1"), run.removeprefix("/api/v1")
    for page in (
        "/",
        "/history/",
        "/boards/",
        "/runs/",
        "/leaderboard/",
        f"{run}export.csv",
        f"{run}export.jsonl",
    ):
        full.get(page)
    for part in (
        "",
        "?by=state",
        "sprints/",
        "history/",
        "team/",
        "plan/",
        "groom/",
        "share/",
        "plan.csv",
        "decisions.csv",
    ):
        full.get(board + part)
    replays = set(re.findall(rf'href="({run}\d+/)', full.get(run).text))
    assert replays
    for replay in replays:
        assert "FINALIZE_SPRINT" in full.get(replay).text


@pytest.mark.slow
def test_a_board_that_was_searched_already_gains_a_queue_of_pairs(tmp_path):
    server = Upgraded(tmp_path, FULL_RECORD)
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
        database.executescript(
            "INSERT INTO issues_duplicatesearch SELECT id, imported, NULL, '' FROM boards_board;"
            "INSERT INTO issues_lookalikes SELECT id, '[]' FROM boards_item;"
        )
    with server:
        (board,) = server.pages("boards")
        server.http.post(f"{board}decisions/", json={"key": "CAFE-13", "outcome": "inbox"}).raise_for_status()
        eventually(lambda: server.get(f"{board}duplicates/pairs/").json()["search"] == "done")
        likeliest = server.get(f"{board}duplicates/pairs/?cut_off=0.2").json()["results"][0]
    assert (likeliest["item"]["key"], likeliest["original"]["key"]) == ("CAFE-13", "CAFE-7")


def test_a_boards_history_can_be_undone(upgraded):
    (board,) = upgraded.pages("boards")
    assert upgraded.http.post(f"{board}undo/").json()["messages"] == ["Undid: 3 changes."]


def test_a_board_has_its_sprint_and_its_history_names_its_owner(upgraded):
    ((board, then),) = upgraded.pages("boards").items()
    (sprint,) = upgraded.get(f"{board}sprints/").json()["results"]
    assert (sprint["name"], sprint["state"]) == (then["sprint"], "planned")
    assert {change["author_name"] for change in upgraded.get(f"{board}history/").json()["results"]} == {"ada"}


def test_a_board_gains_the_new_fields_at_its_next_import_and_keeps_its_edits(tmp_path):
    server = Upgraded(tmp_path, FULL_RECORD).start()
    try:
        (url,) = server.pages("boards")
        plan_fields = ("in_sprint", "holder", "estimate", "urgency", "flag", "notes", "pin", "is_open")

        def items():
            return {item["key"]: item for item in server.get(f"{url}items/").json()["results"]}

        def plan():
            return {key: [item[name] for name in plan_fields] for key, item in items().items()}

        stored, planned = items(), plan()
        assert Imported(server, {}, "Cafe").url == url
        assert (stored["CAFE-3"]["state"], items()["CAFE-3"]["state"]) == ("open", "started")
        assert plan() == planned

        server.http.post(f"{url}undo/").raise_for_status()
        assert items() == stored
        assert server.http.post(f"{url}undo/").json()["messages"] == ["Undid: 3 changes."]
        assert plan() != planned
        server.http.post(f"{url}redo/").raise_for_status()
        assert items() == stored

        (sprint,) = server.get(f"{url}sprints/").json()["results"]
        for action in ("start", "close"):
            server.http.post(f"{url}sprints/{sprint['id']}/{action}/").raise_for_status()
        carried = {
            key: item["holder"] for key, item in stored.items() if item["in_sprint"] and item["is_open"]
        }
        assert carried
        assert {key: item["holder"] for key, item in items().items() if item["in_sprint"]} == carried
    finally:
        server.kill()


def test_a_session_stays_signed_in_and_keeps_its_permission_on_tokens(full):
    assert "command line" in full.get("/tokens/").text
    assert full.http.get("/admin/episodes/token/").headers["Location"] == "/admin/accounts/token/"
    assert "command line" in full.get("/admin/accounts/token/").text
    assert full.http.get("/admin/episodes/episode/").status_code == 403


def test_built_in_scenarios_follow_the_fixtures_and_authors_keep_their_work(full):
    for page, then in full.record["scenarios"].items():
        now, game = full.get(page).json(), get_game(then["game"])
        assert without(now, "yaml", "title") == without(then, "yaml", "title")
        if then["built_in"] and then["task_id"] not in EDITED:
            expected = game.authored(game.curated_file(then["task_id"]))
        else:
            expected = parse_scenario(then["yaml"], game.scenario_type)
        assert parse_scenario(now["yaml"], game.scenario_type) == expected, then["task_id"]
        if then["published"]:
            full.begin(game.name, task_id=then["task_id"])
