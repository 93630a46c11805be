"""Records the boards of several users under release 0.1.0, when each board had one owner.

Run it as `python -m tests.operations.stored.record_owners CHECKOUT`, where that folder holds the release.
"""

import json
import lzma
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.operations.stored.record import SECRET
from tests.support import EXPORT, Imported, Server, environment

RECORD = Path(__file__).with_name("owners") / "0.1.0.json.xz"
BOARDS = {"ada": ["Cafe", "Till"], "bo": ["Cafe"], "cy": [], "di": []}


def fill(server, name):
    """The user's token, and what the API answers at each of their addresses."""
    command = [*server.command, "token", name, "--create"]
    token = subprocess.check_output(
        command, env=environment(server.home, **server.variables), text=True
    ).strip()
    headers, pages = {"Authorization": f"Bearer {token}"}, ["/api/v1/boards/"]
    for board_name in BOARDS[name]:
        board = Imported(server, headers, board_name).with_team()
        board.move(f"ADD_NOTE CAFE-12 From {name}.")
        pages += [board.url + part for part in ("", "items/", "links/", "team/")]
    if name == "cy":
        preview = server.http.post(
            "/api/v1/imports/", files={"file": ("a.csv", EXPORT.encode())}, headers=headers
        )
        pages.append(f"/api/v1/imports/{preview.json()['id']}/")
    answers = {page: server.http.get(page, headers=headers).raise_for_status().json() for page in pages}
    return {"token": token, "answers": answers}


def record(home, checkout):
    command = [sys.executable, str(checkout / "manage.py")]
    with Server(home, command=command, cwd=checkout, PYTHONPATH=str(checkout), **SECRET) as server:
        users = {name: fill(server, name) for name in BOARDS}
    with closing(sqlite3.connect(home / "db.sqlite3")) as database, database:
        database.execute("DELETE FROM evaluation_worker")
        database.execute("UPDATE auth_user SET password = '!'")
        return {"users": users, "sql": "\n".join(database.iterdump())}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        content = lzma.compress(json.dumps(record(Path(folder), Path(sys.argv[1]))).encode())
    with RECORD.open("xb") as file:
        file.write(content)
