"""Records a small database, and what the API says of it: `python -m tests.operations.stored.record NAME`.

Add one when a release changes what is stored. Never record an old one again: it stands for users' data.
"""

import json
import lzma
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support import Imported, Server, eventually, solved


def fill(server, headers):
    """Gives the addresses at which all of it can be read."""
    pages = []
    for game in ("sprint", "grooming", "product"):
        actions = solved(game, seed=1).actions
        for played in (actions[:2], actions):
            episode = server.begin(game, headers, seed=1)
            for action in played:
                server.step(episode, action, headers)
            pages += [episode, f"{episode}steps/"]
        eventually(lambda episode=episode: server.http.get(episode, headers=headers).json()["official_score"])
        pages.append(f"{episode}debrief/")
    board = Imported(server, headers, "Cafe").with_team()
    board.move("ESTIMATE CAFE-12 5", "ADD_NOTE CAFE-12 Ask finance.", "FLAG_RISK CAFE-6 The bank is slow.")
    board.call("POST", "pins/", json={"key": "CAFE-9", "pin": True})
    board.call("POST", "plan/")
    board.call(
        "POST", "decisions/", json={"key": "CAFE-13", "outcome": "duplicate", "duplicate_of": "CAFE-7"}
    )
    pages += [board.url + part for part in ("", "items/", "links/", "team/", "plan/", "decisions/")]
    wanted = {"game": "sprint", "agent": "reference", "tasks": ["task_2"], "seeds": 2}
    run = f"/api/v1/runs/{board.call('POST', '/api/v1/runs/', json=wanted)['id']}/"
    eventually(lambda: board.call("GET", run)["status"] == "done")
    return [*pages, run, f"{run}episodes/"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        headers = {"Authorization": f"Bearer {server.token('ada')}"}
        answers = {page: server.http.get(page, headers=headers).json() for page in fill(server, headers)}
        with closing(sqlite3.connect(Path(home, "db.sqlite3"))) as database, database:
            database.executescript("DELETE FROM episodes_token; DELETE FROM evaluation_worker;")
            database.execute("UPDATE auth_user SET password = '!'")
            record = {"sql": "\n".join(database.iterdump()), "answers": answers}
    with Path(__file__).with_name(f"{sys.argv[1]}.json.xz").open("xb") as file:
        file.write(lzma.compress(json.dumps(record).encode()))
