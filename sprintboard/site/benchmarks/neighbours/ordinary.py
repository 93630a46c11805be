"""The ordinary player, in a process of its own so that nothing else in the benchmark delays it."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from multiprocessing import get_context
from typing import Any

import httpx
from websockets.sync.client import ClientConnection, connect

PAUSE_SECONDS = 0.01

_forking = get_context("fork")
_stop = _forking.Event()


@dataclass(slots=True)
class Timings:
    seconds: dict[str, list[float]] = field(default_factory=lambda: {"REST": [], "socket": []})
    failures: int = 0
    """Requests and frames that got an error, such as a 503."""


@dataclass(frozen=True, slots=True)
class OrdinaryPlayer:
    """Plays each sprint episode over REST and on a socket, a step on each in turn, with short pauses."""

    url: str
    authorization: str
    episodes: list[dict[str, Any]]

    @contextmanager
    def playing(self) -> Iterator[Timings]:
        """Its timings are filled in when the block ends."""
        timings = Timings()
        _stop.clear()
        with ProcessPoolExecutor(1, _forking) as process:
            result = process.submit(self._play)
            try:
                yield timings
            finally:
                _stop.set()
            timings.seconds, timings.failures = result.result().seconds, result.result().failures

    def _play(self) -> Timings:
        timings, headers = Timings(), {"Authorization": self.authorization}
        with (
            httpx.Client(base_url=f"{self.url}/api/v1/episodes/", headers=headers, timeout=120) as http,
            connect(f"{self.url.replace('http', 'ws')}/envs/sprint/ws", additional_headers=headers) as socket,
        ):
            for episode in cycle(self.episodes):
                timings.failures += not _play_episode(episode, http, socket, timings)
                if _stop.is_set():
                    break
        return timings


def _play_episode(
    episode: dict[str, Any], http: httpx.Client, socket: ClientConnection, timings: Timings
) -> bool:
    """Whether every request succeeded."""
    started = http.post("", json={"game": "sprint", **episode["reset"]})
    if not started.is_success or not _is_answered(socket, "reset", episode["reset"]):
        return False
    steps = f"{started.json()['id']}/steps/"
    for action in episode["actions"]:
        for way, seconds in timings.seconds.items():
            time.sleep(PAUSE_SECONDS)
            began = time.perf_counter()
            if way == "REST":
                succeeded = http.post(steps, json={"action": action}).is_success
            else:
                succeeded = _is_answered(socket, "step", action)
            seconds.append(time.perf_counter() - began)
            if not succeeded:
                return False
    return True


def _is_answered(socket: ClientConnection, kind: str, data: object) -> bool:
    socket.send(json.dumps({"type": kind, "data": data}))
    return bool(json.loads(socket.recv())["type"] == "observation")
