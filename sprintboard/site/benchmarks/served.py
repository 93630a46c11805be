"""Speed through a real server, which is started on loopback with a data folder of its own."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import httpx

import sprintboard
from sprintboard.site.benchmarks.in_process import reference_episodes
from sprintboard.site.benchmarks.processes import in_ms, serving, throwaway_site, timed

_STOCK = Path(__file__).with_name("stock.py")


def sprint_episodes() -> list[dict[str, Any]]:
    return reference_episodes("sprint", [task.id for task in sprintboard.tasks("sprint")], 8)


def measure(stock_python: str | None, database_url: str) -> Iterator[tuple[str, float]]:
    episodes = sprint_episodes()
    with throwaway_site(database_url) as site:
        yield "REST step, one client: p95 in ms", in_ms(rest_steps(site.url, episodes), 95)
        yield "Kanban move, one client: p95 in ms", in_ms(_page_steps(site.url, episodes), 95)
        if stock_python:
            yield from _against_stock(site.url, stock_python, episodes)


def rest_steps(url: str, episodes: list[dict[str, Any]]) -> Iterator[float]:
    with httpx.Client(base_url=f"{url}/api/v1/episodes/") as http:
        for episode in episodes:
            key = http.post("", json={"game": "sprint", **episode["reset"]}).json()["id"]
            yield from (
                timed(http, "POST", f"{key}/steps/", json={"action": action}) for action in episode["actions"]
            )


def _page_steps(url: str, episodes: list[dict[str, Any]]) -> Iterator[float]:
    with httpx.Client(base_url=url, headers={"HX-Request": "true"}) as http:
        token = re.findall(r'csrfmiddlewaretoken" value="(\w+)', http.get("/").text)[0]
        for episode in episodes[:45]:
            key = http.post("/api/v1/episodes/", json={"game": "sprint", **episode["reset"]}).json()["id"]
            for number, action in enumerate(episode["actions"]):
                form = {**action, "expected_step": number, "csrfmiddlewaretoken": token}
                yield timed(http, "POST", f"/play/{key}/step/", data=form)


def _against_stock(url: str, python: str, episodes: list[dict[str, Any]]) -> Iterator[tuple[str, float]]:
    environment = os.environ | {"PYTHONPATH": str(Path(sprintboard.__file__).parents[1])}
    with serving([python, "-P", str(_STOCK), "serve"], environment) as (stock_url, _):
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
