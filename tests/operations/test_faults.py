"""Kills each part of the production stack in turn, while clients play, import and share a board.

A round is four kills. Set KILL_ROUNDS for a longer run, and add -s to see the counts.
"""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import psycopg
import pytest

from tests.operations.persistent_clients import ROUNDS, Importer, RestClient, SocketClient, Teammate
from tests.services import Postgres, Redis
from tests.support import Imported, Server, Worker, eventually, solved

PLAYERS = 16
BOARDS = (
    ("sprint", "sprint_rescue"),
    ("grooming", "easy"),
    ("campaign", "one_sprint"),
    ("sprint", "scope_creep"),
    ("product", "easy"),
)
COUNT_GRADINGS = """
    CREATE TABLE gradings (episode uuid);
    CREATE FUNCTION note_grading() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN INSERT INTO gradings VALUES (NEW.id); RETURN NEW; END';
    CREATE TRIGGER graded AFTER UPDATE OF graded ON episodes_episode
        FOR EACH ROW EXECUTE FUNCTION note_grading();
"""


def play_until(stop, client, transcripts):
    played = {}
    for turn in count():
        board, transcript = transcripts[turn % len(transcripts)]
        played[client.play(*board, transcript.actions)] = transcript
        if stop.is_set():
            return played


def shared_board(web):
    """A board's id, and the headers of the two people who share it."""
    people = {name: {"Authorization": f"Bearer {web.token(name)}"} for name in ("olive", "mel")}
    board = Imported(web, people["olive"], "Shared")
    workspace = board.call("GET", "/api/v1/workspaces/")["results"][0]["id"]
    link = board.call("POST", f"/api/v1/workspaces/{workspace}/invitations/", json={})["link"]
    web.http.post(
        "/api/v1/invitations/accept/", json={"link": link}, headers=people["mel"]
    ).raise_for_status()
    return board.id, people


def kill_in_turn(web, worker, broker, database, importer):
    rng = Random(0)
    for number, victim in enumerate((web, worker, broker, database) * ROUNDS):
        # Left to chance, few uploads would get through between two kills. So one kill a round waits for one.
        if victim is (worker, database)[number // 4 % 2]:
            importer.wait_for_next_import()
            time.sleep(rng.random())
        else:
            time.sleep(1.5)
        victim.kill()
        if victim in (broker, database):
            assert web.http.get("/ready").status_code == 503
        victim.start()
        eventually(lambda: web.http.get("/ready").is_success)


@pytest.mark.slow
def test_no_kill_loses_or_doubles_a_step_a_grade_an_import_or_a_story(tmp_path):
    transcripts = [((*board, seed), solved(*board, seed=seed)) for seed in range(4) for board in BOARDS]
    with Postgres() as database, Redis() as broker:
        stack = {"DATABASE_URL": database.url, "REDIS_URL": broker.url, "SPRINTBOARD_LEASE_SECONDS": "5"}
        with Server(tmp_path, **stack) as web, Worker(tmp_path, **stack) as worker, Worker(tmp_path, **stack):
            with psycopg.connect(database.url) as connection:
                connection.execute(COUNT_GRADINGS)
            board, people = shared_board(web)
            players = [(RestClient, SocketClient)[n % 2](web.url) for n in range(PLAYERS)]
            teammates = {name: Teammate(web.url, headers) for name, headers in people.items()}
            importer, stop = Importer(web.url, people["mel"]), threading.Event()
            with ThreadPoolExecutor(PLAYERS + 3) as pool:
                playing = [
                    pool.submit(play_until, stop, player, transcripts[n:] + transcripts[:n])
                    for n, player in enumerate(players)
                ]
                writing = [
                    pool.submit(each.work_until, stop, board, name) for name, each in teammates.items()
                ]
                importing = pool.submit(importer.work_until, stop)
                try:
                    kill_in_turn(web, worker, broker, database, importer)
                finally:
                    stop.set()
            played, written = merged(playing), merged(writing)
            with psycopg.connect(database.url, autocommit=True) as connection:
                steps = check_episodes(connection, played)
                check_boards(connection, board, written, importing.result())
                imports = connection.execute(
                    "SELECT count(*) FROM boards_upload WHERE state = 'done'"
                ).fetchone()
    outages = sum((client.outages for client in (*players, *teammates.values(), importer)), Counter())
    assert set(outages) == {"no connection", "503", "unavailable frame"}
    counts = f"{len(played)} episodes, {steps} steps, {imports[0]} imports, {len(written)} stories"
    print(f"\n{4 * ROUNDS} kills, {counts}, retries: {dict(outages)}")  # noqa: T201


def merged(futures):
    return {key: value for future in futures for key, value in future.result().items()}


def check_boards(connection, shared, written, sizes):
    def rows(query, *values):
        return connection.execute(query, values).fetchall()

    stories = rows("SELECT title, estimate FROM boards_item WHERE board_id = %s AND made_here", shared)
    assert sorted(stories) == sorted(written.items())
    for table, fewer in (("boards_item", 0), ("boards_link", 1)):
        counts = rows(f"SELECT board_id::text, count(*) FROM {table} WHERE board_id <> %s GROUP BY 1", shared)
        assert dict(counts) == {board: size - fewer for board, size in sizes.items()}


def check_episodes(connection, played):
    def rows(query):
        return connection.execute(query).fetchall()

    eventually(
        lambda: not rows("SELECT 1 FROM episodes_episode WHERE finished IS NOT NULL AND graded IS NULL"), 300
    )
    stored = rows(
        "SELECT episode_id::text, json_agg(action::json ORDER BY number) FROM episodes_step GROUP BY 1"
    )
    assert dict(stored) == {key: transcript.actions for key, transcript in played.items()}
    scores = rows("SELECT id::text, official_score FROM episodes_episode WHERE finished IS NOT NULL")
    assert dict(scores) == {key: transcript.grade.score for key, transcript in played.items()}
    assert dict(rows("SELECT episode::text, count(*) FROM gradings GROUP BY 1")) == dict.fromkeys(played, 1)
    return sum(len(actions) for _, actions in stored)
