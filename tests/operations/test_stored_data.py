import json
import lzma
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import SQLITE, Server

RECORDS = sorted(Path(__file__).with_name("stored").glob("*.json.xz"))


def as_then(now, then):
    """Today's answer, less the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_then(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def test_there_is_a_record():
    assert RECORDS


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.name)
def test_an_earlier_database_is_migrated_and_reads_back_whole(path, tmp_path):
    record = json.loads(lzma.decompress(path.read_bytes()))
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
        database.executescript(record["sql"])
    with Server(tmp_path, "already set", **SQLITE) as server:
        headers = {"Authorization": f"Bearer {server.token('ada')}"}
        for page, then in record["answers"].items():
            assert as_then(server.http.get(page, headers=headers).json(), then) == then, page
        for page, then in record["answers"].items():
            if re.fullmatch(r"/api/v1/episodes/[^/]+/", page) and not then["done"]:
                assert server.step(page, {}, headers).json()["observation"]["step_number"] == 3
            elif re.fullmatch(r"/api/v1/boards/[^/]+/", page):
                assert server.http.post(f"{page}undo/", headers=headers).json()["messages"] == [
                    "Undid: 3 changes."
                ]
