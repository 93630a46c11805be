"""A large import through the queue, its pages, a plan for a large team, and boards that are all links."""

import time
from collections.abc import Callable, Iterator
from itertools import accumulate
from random import Random
from typing import Any

import httpx

from sprintboard.backlogs.spreadsheet import write_csv
from sprintboard.errors import SprintBoardError
from sprintboard.site.benchmarks.processes import percentile_ms, throwaway_site, timed

PEOPLE = [f"Developer {number}" for number in range(30)]
SKILLS = ("backend", "web", "mobile", "data", "devops", "design")
HEADINGS = (
    "Issue key", "Summary", "Description", "Status", "Priority", "Assignee", "Labels", "Sprint",
    "Story Points", "Created", "Inward issue link (Blocks)",
)  # fmt: skip


def synthetic_export(issues: int) -> bytes:
    """A Jira export of open issues, 100 of them in the sprint. A few of its words are common, most rare."""
    rng = Random(0)
    words = ["".join(rng.choices("aeioubcdfglmnprst", k=rng.randint(3, 9))) for _ in range(30_000)]
    weights = list(accumulate(1 / rank for rank in range(20, len(words) + 20)))

    def row(number: int) -> tuple[object, ...]:
        is_planned = number % (issues // 100) == 0
        return (
            f"BIG-{number}",
            *(" ".join(rng.choices(words, cum_weights=weights, k=length)) for length in (8, 150)),
            "To Do",
            rng.choices(("Highest", "High", "Medium", "Low"), (20 / issues, 0.2, 0.6, 0.2))[0],
            rng.choice(PEOPLE),
            rng.choice((*SKILLS, "", "")),
            "Sprint 9" * is_planned,
            rng.choice((0.5, 1, 2, 3, 5, 8, 13)),
            f"{number % 28 + 1}/Mar/26 9:{number % 60:02}",
            f"BIG-{rng.randrange(number)}" if number and rng.random() < 0.15 else "",
        )

    return write_csv(HEADINGS, map(row, range(issues))).encode()


def linked_export(issues: int, *, is_tangled: bool) -> bytes:
    """A Jira export in which each issue needs the one before it. The last 100 are in the sprint.

    In a tangle the first needs the last, and each also needs two others, so that all are one cycle.
    """
    rng = Random(0)
    headings = (*HEADINGS[:2], "Assignee", "Sprint", "Story Points", *[HEADINGS[-1]] * 3)

    def row(number: int) -> tuple[object, ...]:
        if is_tangled:
            blockers = [f"BIG-{other % issues}" for other in (number - 1, *rng.sample(range(issues), 2))]
        else:
            blockers = [f"BIG-{number - 1}" if number else "", "", ""]
        sprint = "Sprint 9" if number >= issues - 100 else ""
        return (
            f"BIG-{number}",
            f"Step {number}",
            rng.choice(PEOPLE),
            sprint,
            rng.choice((1, 2, 3, 5)),
            *blockers,
        )

    return write_csv(headings, map(row, range(issues))).encode()


def seconds_until(check: Callable[[], Any]) -> float:
    began = time.perf_counter()
    while not check():
        time.sleep(0.2)
    return round(time.perf_counter() - began, 1)


def import_board(http: httpx.Client, export: bytes) -> tuple[str, float, float]:
    """The board's id, and the seconds that its preview and its import took."""
    previewed = http.post("/api/v1/imports/", files={"file": (f"{time.time()}.csv", export)})
    address = f"/api/v1/imports/{previewed.json()['id']}/"
    http.post(f"{address}start/")
    seconds = seconds_until(lambda: http.get(address).json()["status"] in ("done", "failed"))
    if (upload := http.get(address).json())["error"]:
        raise SprintBoardError(upload["error"])
    rng = Random(0)
    team = [
        {"name": name, "capacity": rng.randint(8, 20), "skills": rng.sample(SKILLS, 2)} for name in PEOPLE
    ]
    http.put(f"/api/v1/boards/{upload['board_id']}/team/", json={"members": team})
    return upload["board_id"], round(previewed.elapsed.total_seconds(), 1), seconds


def _plan(http: httpx.Client, board: str, name: str) -> Iterator[tuple[str, float]]:
    planned = http.post(f"/api/v1/boards/{board}/plan/")
    yield f"{name}: a plan for 30 people, in s", round(planned.elapsed.total_seconds(), 1)
    yield f"{name}: its gap, in %", round(100 * planned.json()["gap"], 2)


def _move_times(http: httpx.Client, board: str) -> Iterator[float]:
    for number in range(20):
        revision = http.get(f"/api/v1/boards/{board}/").json()["revision"]
        form = {"command": f"ASSIGN BIG-{number + 1} {PEOPLE[number]}", "expected_step": revision}
        yield timed(http, "POST", f"/boards/{board}/", data=form, headers={"HX-Request": "true"})


def _linked_board(http: httpx.Client, *, is_tangled: bool) -> Iterator[tuple[str, float]]:
    name = f"50,000 issues in a {'tangle' if is_tangled else 'chain'}"
    board, _, _ = import_board(http, linked_export(50_000, is_tangled=is_tangled))
    yield f"{name}: the first page, ms", round(1000 * timed(http, "GET", f"/boards/{board}/"), 1)
    yield f"{name}: a Kanban move, median ms", percentile_ms(_move_times(http, board), 50)
    yield from _plan(http, board, name)
    for page, path in (("Kanban", ""), ("plan", "plan/"), ("team", "team/"), ("export", "share/")):
        times = (timed(http, "GET", f"/boards/{board}/{path}") for _ in range(5))
        yield f"{name}: the {page} page, median ms", percentile_ms(times, 50)


def measure(database_url: str) -> Iterator[tuple[str, float]]:
    with throwaway_site(database_url) as site, site.signed_in("bench") as http:
        board, preview, seconds = import_board(http, synthetic_export(20_000))
        yield "20,000 issues: upload and preview, in s", preview
        yield "20,000 issues: import in the queue, in s", seconds
        for name, peak in site.megabytes("VmHWM").items():
            yield f"20,000 issues: peak MB of the {name}", peak
        yield "20,000 issues: a Kanban move, median ms", percentile_ms(_move_times(http, board), 50)
        address = f"/api/v1/boards/{board}/duplicates/?key=BIG-1"
        yield (
            "20,000 issues: finding duplicates, in s",
            seconds_until(lambda: http.get(address).json()["search"] in ("done", "failed")),
        )
        yield "20,000 issues: peak MB of the worker after that", site.megabytes("VmHWM")["worker"]
        decisions = (
            timed(http, "POST", f"/boards/{board}/groom/", data={"choice": f"close BIG-{n}"})
            for n in range(20)
        )
        yield "20,000 issues: a grooming decision, median ms", percentile_ms(decisions, 50)
        yield from _plan(http, board, "20,000 issues")
        yield from _plan(http, import_board(http, synthetic_export(2_000))[0], "2,000 stories")
        yield from _linked_board(http, is_tangled=False)
        yield from _linked_board(http, is_tangled=True)
