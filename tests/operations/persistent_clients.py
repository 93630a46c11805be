"""Clients that keep at their work through outages, and note what the server told them was saved."""

import json
import os
import threading
import time
from collections import Counter
from itertools import count

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from sprintboard.site.benchmarks.boards import linked_export

ROUNDS = int(os.environ.get("KILL_ROUNDS", "2"))


class Client:
    """Retries only what is marked as retryable. Any other error fails the test."""

    def __init__(self, url):
        self.url, self.outages = url, Counter()

    def wait(self, cause):
        self.outages[cause] += 1
        assert self.outages.total() < 400 * ROUNDS, "It never came back."
        time.sleep(0.3)


class RestClient(Client):
    def __init__(self, url, headers=None):
        super().__init__(url)
        self.http = httpx.Client(base_url=f"{url}/api/v1/", headers=headers, timeout=60)

    def play(self, game, task, seed, actions):
        episode = self.call("POST", "episodes/", json={"game": game, "task_id": task, "seed": seed})["id"]
        for number, action in enumerate(actions):
            key = {"Idempotency-Key": str(number)}
            self.call("POST", f"episodes/{episode}/steps/", json={"action": action}, headers=key)
        return episode

    def call(self, method, path, **request):
        """None if a repeat was refused with 409, which says that the first one was carried out."""
        for attempt in count():
            try:
                response = self.http.request(method, path, **request)
            except httpx.TransportError:
                self.wait("no connection")
                continue
            if response.is_success:
                return response.json()
            if attempt and response.status_code == 409 and "headers" not in request:
                return None
            assert (response.status_code, "Retry-After" in response.headers) == (503, True), response.text
            self.wait("503")


class Importer(RestClient):
    """Imports a chain of issues to a board, and then twice more as it grows."""

    GROWTH = 700

    def __init__(self, url, headers):
        super().__init__(url, headers)
        self._has_started = threading.Event()

    def wait_for_next_import(self):
        self._has_started.clear()
        assert self._has_started.wait(300), "No import was started."

    def work_until(self, stop):
        sizes = {}
        for turn in count():
            size = self.GROWTH * (turn % 3 + 1)
            sizes[self.load(f"Tracker {turn // 3}", size)] = size
            # A long run must not reach the limit on boards.
            if stop.wait(3):
                return sizes

    def load(self, name, size):
        files = {"file": ("export.csv", linked_export(size, is_tangled=False))}
        upload = f"imports/{self.call('POST', 'imports/', files=files, data={'board': name})['id']}/"
        self.call("POST", f"{upload}start/")
        self._has_started.set()
        while (now := self.call("GET", upload))["status"] != "done":
            assert now["status"] in ("waiting", "reading", "saving"), now
            time.sleep(0.3)
        return now["board_id"]


class Teammate(RestClient):
    """Writes stories on a board that another writes on too."""

    def work_until(self, stop, board, name):
        written = {}
        for number in count():
            story = {"title": f"{name}'s story {number}", "estimate": 1 + number % 8}
            self.call("POST", f"boards/{board}/stories/", json=story)
            written[story["title"]] = story["estimate"]
            if stop.wait(0.3):
                return written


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
