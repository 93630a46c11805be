"""Kills each part of the production stack in turn, while 32 clients play. Add -s to see the counts."""

import json
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx
import psycopg
import pytest
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.services import Postgres, Redis
from tests.support import Server, Worker, eventually, solved

CLIENTS = 32
ROUNDS = 6
BOARDS = (("sprint", "sprint_rescue"), ("grooming", "easy"), ("sprint", "scope_creep"), ("product", "easy"))
COUNT_GRADINGS = """
    CREATE TABLE gradings (episode uuid);
    CREATE FUNCTION note_grading() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN INSERT INTO gradings VALUES (NEW.id); RETURN NEW; END';
    CREATE TRIGGER graded AFTER UPDATE OF graded ON episodes_episode
        FOR EACH ROW EXECUTE FUNCTION note_grading();
"""


class Client:
    """Retries only what is marked as retryable. Any other error fails the test."""

    def __init__(self, url):
        self.url, self.outages = url, Counter()

    def wait(self, cause):
        self.outages[cause] += 1
        assert self.outages.total() < 2_000, "It never came back."
        time.sleep(0.3)


class RestClient(Client):
    def play(self, game, task, seed, actions):
        with httpx.Client(base_url=f"{self.url}/api/v1/episodes/", timeout=60) as self.http:
            episode = self.post("", {"game": game, "task_id": task, "seed": seed})["id"]
            for number, action in enumerate(actions):
                self.post(f"{episode}/steps/", {"action": action}, {"Idempotency-Key": str(number)})
        return episode

    def post(self, path, body, headers=None):
        while True:
            try:
                response = self.http.post(path, json=body, headers=headers)
            except httpx.TransportError:
                self.wait("no connection")
                continue
            if response.is_success:
                return response.json()
            assert (response.status_code, "Retry-After" in response.headers) == (503, True), response.text
            self.wait("503")


class Unavailable(Exception):
    pass


class SocketClient(Client):
    def play(self, game, task, seed, actions):
        episode, answered = None, 0
        while True:
            try:
                with connect(
                    f"{self.url.replace('http', 'ws')}/envs/{game}/ws", open_timeout=60
                ) as self.socket:
                    start = {"resume": episode} if episode else {"task_id": task, "seed": seed}
                    seen = self.send("reset", start)["observation"]
                    # A step whose answer was lost may have been stored. One that was answered must have been.
                    assert seen["step_number"] - answered in (0, 1)
                    episode, answered = seen["episode_id"], seen["step_number"]
                    while answered < len(actions):
                        self.send("step", actions[answered])
                        answered += 1
                    return episode
            except (OSError, EOFError, WebSocketException):
                self.wait("no connection")
            except Unavailable:
                self.wait("unavailable frame")

    def send(self, kind, data):
        self.socket.send(json.dumps({"type": kind, "data": data}))
        reply = json.loads(self.socket.recv(60))
        if reply["type"] == "error":
            assert reply["data"].get("reason") == "unavailable", reply
            raise Unavailable
        return reply["data"]


def play_until(stop, client, transcripts):
    played = {}
    for turn in count():
        board, transcript = transcripts[turn % len(transcripts)]
        played[client.play(*board, transcript.actions)] = transcript
        if stop.is_set():
            return played


@pytest.mark.slow
def test_no_kill_loses_or_doubles_a_step_or_a_grade(tmp_path):
    transcripts = [((*board, seed), solved(*board, seed=seed)) for seed in range(8) for board in BOARDS]
    with Postgres() as database, Redis() as broker:
        stack = {"DATABASE_URL": database.url, "REDIS_URL": broker.url}
        with Server(tmp_path, **stack) as web, Worker(tmp_path, **stack) as worker, Worker(tmp_path, **stack):
            with psycopg.connect(database.url) as connection:
                connection.execute(COUNT_GRADINGS)
            clients = [(RestClient, SocketClient)[n % 2](web.url) for n in range(CLIENTS)]
            stop = threading.Event()
            with ThreadPoolExecutor(CLIENTS) as pool:
                futures = [
                    pool.submit(play_until, stop, client, transcripts[n:] + transcripts[:n])
                    for n, client in enumerate(clients)
                ]
                try:
                    for victim in (web, worker, broker, database) * ROUNDS:
                        time.sleep(1.5)
                        victim.kill()
                        if victim in (broker, database):
                            assert web.http.get("/ready").status_code == 503
                        victim.start()
                        eventually(lambda: web.http.get("/ready").is_success)
                finally:
                    stop.set()
            played = {key: value for future in futures for key, value in future.result().items()}
            with psycopg.connect(database.url, autocommit=True) as connection:
                steps = check_stored(connection, played)
    outages = sum((client.outages for client in clients), Counter())
    assert set(outages) == {"no connection", "503", "unavailable frame"}
    print(f"\n{4 * ROUNDS} kills, {len(played)} episodes, {steps} steps, retries: {dict(outages)}")  # noqa: T201


def check_stored(connection, played):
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
