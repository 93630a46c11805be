"""What one person can ask of the server within its limits.

Each demand is a generator. It prepares, yields None, and then does its worst while the ordinary player is
timed. Whatever it yields after that is a figure of its own.
"""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from statistics import median
from typing import Any

import httpx
from websockets.sync.client import connect

from sprintboard.errors import SprintBoardError
from sprintboard.site.benchmarks.boards import (
    PEOPLE,
    import_board,
    linked_export,
    seconds_until,
    synthetic_export,
)
from sprintboard.site.benchmarks.neighbours.slow_model import LONGEST_REPLY, SlowModel
from sprintboard.site.benchmarks.processes import timed

SECONDS = 8
"""How long a short demand is repeated for."""

_TABLE = "a|" * 256 + "\n" + "-|" * 256 + "\n" + "a\n" * 256 + "\n"
_QUOTATION = "> " * 19 + "a\n" * 49_950

Figures = Iterator[tuple[str, float] | None]


@dataclass(frozen=True, slots=True)
class Scene:
    url: str
    greedy: httpx.Client
    bystander: httpx.Client
    """A third person, who wants one run played or one grade."""
    model: SlowModel
    large_boards: list[str] = field(default_factory=list)


def _for_a_while() -> Iterator[int]:
    end = time.monotonic() + SECONDS
    for number in count():
        yield number
        if time.monotonic() > end:
            return


@contextmanager
def _guest_socket(scene: Scene, game: str) -> Iterator[Callable[[str, object], dict[str, Any]]]:
    """Gives a function that sends a frame, and returns the observation that answers it."""
    with connect(f"{scene.url.replace('http', 'ws')}/envs/{game}/ws", max_size=None) as socket:

        def ask(kind: str, data: object) -> dict[str, Any]:
            socket.send(json.dumps({"type": kind, "data": data}))
            reply = json.loads(socket.recv())
            if reply["type"] != "observation":
                raise SprintBoardError(reply["data"]["message"])
            return dict(reply["data"]["observation"])

        yield ask


def _documents(content: str, scene: Scene) -> Figures:
    """Each is submitted and then drawn in the editor's preview. No two are the same, so no cache helps."""
    yield None
    with _guest_socket(scene, "product") as ask:
        for number in _for_a_while():
            ask("reset", {"seed": number})
            text = f"{number}\n\n{content}"
            ask("step", {"agent_id": "maya", "action_type": "SUMMARIZE_INSIGHTS", "content": text})
            scene.greedy.post("/product/preview/", data={"content": text})


def _twelve_plans(scene: Scene) -> Figures:
    boards = [import_board(scene.greedy, synthetic_export(300 + number))[0] for number in range(12)]
    yield None
    with ThreadPoolExecutor(len(boards)) as pool:
        list(pool.map(lambda board: scene.greedy.post(f"/api/v1/boards/{board}/plan/"), boards))


def _large_export() -> bytes:
    return linked_export(50_000, is_tangled=False)


def _large_import(scene: Scene) -> Figures:
    export = _large_export()
    yield None
    board, _, seconds = import_board(scene.greedy, export)
    scene.large_boards.append(board)
    yield "the import, in s", seconds


def _moves_on_a_large_board(scene: Scene) -> Figures:
    """The board is that of the import before it, if that was made."""
    board = scene.large_boards[0] if scene.large_boards else import_board(scene.greedy, _large_export())[0]
    yield None
    for number in _for_a_while():
        revision = scene.greedy.get(f"/api/v1/boards/{board}/").json()["revision"]
        form = {"command": f"ASSIGN BIG-{number + 1} {PEOPLE[number % 30]}", "expected_step": revision}
        scene.greedy.post(f"/boards/{board}/", data=form, headers={"HX-Request": "true"})


def _open_run(http: httpx.Client, **request: object) -> str:
    return f"/api/v1/runs/{http.post('/api/v1/runs/', json={'game': 'sprint', **request}).json()['id']}/"


def _four_slow_runs(scene: Scene) -> Figures:
    yield None
    runs = [_open_run(scene.greedy, agent="llm", seeds=50, concurrency=16) for _ in range(4)]
    time.sleep(SECONDS)
    for name, seeds in (("Auto-solve", 1), ("run of 15 episodes", 15)):
        run = _open_run(scene.bystander, agent="reference", tasks=["scope_creep"], seeds=seeds)
        seconds = seconds_until(lambda: scene.bystander.get(run).json()["status"] == "done")  # noqa: B023
        yield f"another person's {name}, in s", seconds
    for run in runs:
        scene.greedy.post(f"{run}cancel/")


def _largest_run(scene: Scene) -> Figures:
    # The budget is read after the quiet spell, by when the cancelled runs have stopped.
    yield None
    agents = scene.greedy.get("/api/v1/agents/").json()["results"]
    left = next(agent["budget"]["tokens_left"] for agent in agents if agent["budget"])
    scene.model.bills.clear()
    scene.model.reply_tokens = LONGEST_REPLY
    run = _open_run(scene.greedy, agent="llm", seeds=3_333, concurrency=64)
    while scene.greedy.get(run).json()["status"] != "stopped":
        time.sleep(1)
    yield "tokens billed, as a share of the budget", round(sum(scene.model.bills) / left, 3)


def _many_undos(scene: Scene) -> Figures:
    yield None
    with _guest_socket(scene, "sprint") as ask:
        key = ask("reset", {"seed": 1, "mode": "practice"})["board"]["cards"][0]["key"]
        for command in (f"ESTIMATE {key} 3", f"ESTIMATE {key} 5", "UNDO") * 3_000:
            if error := ask("step", {"command": command})["error"]:
                raise SprintBoardError(error)
        ask("step", {"command": "FINALIZE_SPRINT"})
    episode = f"/api/v1/episodes/{_start(scene.bystander)}/"
    scene.bystander.post(f"{episode}steps/", json={"action": {"command": "FINALIZE_SPRINT"}})
    seconds = seconds_until(lambda: scene.bystander.get(episode).json()["official_score"] is not None)
    yield "another person's official grade, in s", seconds


def _start(http: httpx.Client, **request: object) -> str:
    return str(http.post("/api/v1/episodes/", json={"game": "sprint", "seed": 1, **request}).json()["id"])


def _long_commands(scene: Scene) -> Figures:
    body = json.dumps({"action": {"command": "x" * 1_000_000}})
    yield None
    for _ in _for_a_while():
        steps = f"/api/v1/episodes/{_start(scene.greedy, mode='practice')}/steps/"
        for _ in range(100):
            scene.greedy.post(steps, content=body, headers={"Content-Type": "application/json"})
    yield "the reply from steps/, in kB", len(scene.greedy.get(steps).content) // 1000


def _unplayed_runs(scene: Scene) -> Figures:
    def leaderboard_seconds() -> float:
        return median(timed(scene.bystander, "GET", "/leaderboard/?game=sprint") for _ in range(30))

    yield None
    before, opened = leaderboard_seconds(), 0
    for number in range(200):
        with suppress(httpx.HTTPStatusError):
            _open_run(scene.greedy, agent=f"agent {number}", outside=True)
            opened += 1
    yield "runs that were allowed", opened
    yield "the leaderboard's time, over its time before", round(leaderboard_seconds() / before, 2)
    yield "its rows", len(scene.bystander.get("/api/v1/leaderboard/?game=sprint").json()["results"])


DEMANDS: dict[str, Callable[[Scene], Figures]] = {
    "10,000 characters of tables": partial(_documents, _TABLE * 6),
    "100,000 characters of tables": partial(_documents, _TABLE * 64),
    "a deep quotation": partial(_documents, _QUOTATION),
    "12 plans at once": _twelve_plans,
    "importing 50,000 chained issues": _large_import,
    "moves on that board": _moves_on_a_large_board,
    "four slow model runs": _four_slow_runs,
    "a model run of 49,995 episodes": _largest_run,
    "3,000 undos": _many_undos,
    "refused commands of 1 MB": _long_commands,
    "200 unplayed outside runs": _unplayed_runs,
}
