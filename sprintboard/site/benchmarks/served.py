"""Speed through a real server, which is started on loopback with a data folder of its own."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import httpx

import sprintboard
from sprintboard.errors import SprintBoardError
from sprintboard.site.benchmarks.in_process import reference_episodes

_STOCK = Path(__file__).with_name("stock.py")


@contextmanager
def running(command: list[str], environment: dict[str, str]) -> Iterator[str]:
    """The server's address, once it answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with subprocess.Popen(
        [*command, "--port", str(port)], env=environment, stdout=subprocess.DEVNULL
    ) as server:
        try:
            while not _answers(url):
                if server.poll() is not None:
                    raise SprintBoardError(f"The server did not start: {' '.join(command)}")
                time.sleep(0.2)
            yield url
        finally:
            server.terminate()


def _answers(url: str) -> bool:
    try:
        return httpx.get(f"{url}/health").is_success
    except httpx.TransportError:
        return False


def measure(stock_python: str | None, database_url: str) -> Iterator[tuple[str, float]]:
    episodes = reference_episodes("sprint", [task.id for task in sprintboard.tasks("sprint")], 8)
    with tempfile.TemporaryDirectory() as home:
        own = {
            "SPRINTBOARD_HOME": home,
            "DATABASE_URL": database_url,
            "REDIS_URL": "",
            "SPRINTBOARD_GUEST_PLAY": "1",
        }
        serve = [sys.executable, "-P", "-m", "sprintboard.site", "serve", "--no-baselines"]
        with running(serve, os.environ | own) as url:
            yield "REST step, one client: p95 in ms", _p95(_rest_steps(url, episodes))
            yield "Kanban move, one client: p95 in ms", _p95(_page_steps(url, episodes))
            if stock_python:
                yield from _against_stock(url, stock_python, episodes)


def _p95(seconds: Iterator[float]) -> float:
    return round(1000 * quantiles(seconds, n=20)[-1], 1)


def _timed(http: httpx.Client, path: str, **body: Any) -> float:
    return http.post(path, **body).raise_for_status().elapsed.total_seconds()


def _rest_steps(url: str, episodes: list[dict[str, Any]]) -> Iterator[float]:
    with httpx.Client(base_url=f"{url}/api/v1/episodes/") as http:
        for episode in episodes:
            key = http.post("", json={"game": "sprint", **episode["reset"]}).json()["id"]
            yield from (
                _timed(http, f"{key}/steps/", json={"action": action}) for action in episode["actions"]
            )


def _page_steps(url: str, episodes: list[dict[str, Any]]) -> Iterator[float]:
    with httpx.Client(base_url=url, headers={"HX-Request": "true"}) as http:
        token = re.findall(r'csrfmiddlewaretoken" value="(\w+)', http.get("/").text)[0]
        for episode in episodes[:45]:
            key = http.post("/api/v1/episodes/", json={"game": "sprint", **episode["reset"]}).json()["id"]
            for number, action in enumerate(episode["actions"]):
                form = {**action, "expected_step": number, "csrfmiddlewaretoken": token}
                yield _timed(http, f"/play/{key}/step/", data=form)


def _against_stock(url: str, python: str, episodes: list[dict[str, Any]]) -> Iterator[tuple[str, float]]:
    environment = os.environ | {"PYTHONPATH": str(Path(sprintboard.__file__).parents[1])}
    with running([python, "-P", str(_STOCK), "serve"], environment) as stock_url:
        command = [python, "-P", str(_STOCK), "drive", url, stock_url]
        output = subprocess.run(
            command,
            input=json.dumps(episodes),
            env=environment,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
    for clients, rounds in json.loads(output.stdout).items():
        yield f"socket, {clients} at once: our steps per second", round(median(ours for ours, _ in rounds))
        yield (
            f"socket, {clients} at once: stock steps per second",
            round(median(stock for _, stock in rounds)),
        )
        yield (
            f"socket, {clients} at once: ours over stock",
            round(median(ours / stock for ours, stock in rounds), 2),
        )
