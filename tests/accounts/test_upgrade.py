"""Release 0.1.0 gave each board to one user. A real server migrates a database that it wrote."""

import json
import lzma
import sqlite3
from contextlib import closing

import pytest

from tests.operations.stored.record import SECRET
from tests.operations.stored.record_owners import BOARDS, RECORD
from tests.operations.test_stored_data import as_then
from tests.support import EXPORT, SQLITE, Imported, Server

pytestmark = pytest.mark.slow
RECORDED = json.loads(lzma.decompress(RECORD.read_bytes()))
USERS = RECORDED["users"]


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    home = tmp_path_factory.mktemp("owners")
    with closing(sqlite3.connect(home / "db.sqlite3")) as database:
        database.executescript(RECORDED["sql"])
    with Server(home, "already set", **SQLITE, **SECRET) as server:
        yield server


def headers_of(name):
    return {"Authorization": f"Bearer {USERS[name]['token']}"}


def listed(server, name, page):
    return server.http.get(f"/api/v1/{page}/", headers=headers_of(name)).json()["results"]


@pytest.mark.parametrize("name", ["ada", "bo", "cy"])
def test_each_users_boards_are_in_a_workspace_of_their_own(upgraded, name):
    [workspace] = listed(upgraded, name, "workspaces")
    people = listed(upgraded, name, f"workspaces/{workspace['id']}/members")
    assert [(one["username"], one["role"]) for one in people] == [(name, "owner")]
    boards = [(board["name"], board["workspace_id"]) for board in listed(upgraded, name, "boards")]
    assert boards == [(board, workspace["id"]) for board in BOARDS[name]]


@pytest.mark.parametrize("name", USERS)
def test_the_old_routes_answer_the_old_tokens_as_they_did_and_refuse_everyone_else(upgraded, name):
    for page, then in USERS[name]["answers"].items():
        assert as_then(upgraded.http.get(page, headers=headers_of(name)).json(), then) == then, page
        if page != "/api/v1/boards/":
            others = {
                upgraded.http.get(page, headers=headers_of(one)).status_code for one in USERS.keys() - {name}
            }
            assert others == {404}, page


def test_an_import_that_names_no_workspace_updates_the_users_own_board(upgraded):
    [before] = listed(upgraded, "bo", "boards")
    board = Imported(upgraded, headers_of("bo"), "Cafe", EXPORT.replace("Menu page", "Menu screen"))
    assert board.id == before["id"]
    assert (board.items()["CAFE-3"]["title"], board.items()["CAFE-12"]["notes"]) == (
        "Menu screen",
        ["From bo."],
    )
    board.call("POST", "undo/")
