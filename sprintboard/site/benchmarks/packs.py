"""An inbox on a large pack, through a server: how long its moves take, and how much an episode stores."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from random import Random
from typing import Any

import httpx

from sprintboard.backlogs.spreadsheet import write_csv
from sprintboard.errors import SprintBoardError
from sprintboard.games.grooming.actions import MAX_QUERY, action
from sprintboard.games.grooming.inbox.instructions import SEARCHES, VIEWS
from sprintboard.site.benchmarks.boards import import_board
from sprintboard.site.benchmarks.processes import Site, percentile_ms, throwaway_site

ISSUES, EPISODES = 20_000, 10
HEADINGS = (
    "Issue key", "Summary", "Description", "Status", "Resolution", "Created",
    "Outward issue link (Duplicate)",
)  # fmt: skip
RESOLUTION_SHARES = {"Fixed": 0.6, "": 0.25, "Won't Fix": 0.1, "Duplicate": 0.05}


def resolved_export(issues: int) -> bytes:
    """A Jira export with outcomes and links. A few of its words are common, most rare."""
    rng = Random(0)
    words = ["".join(rng.choices("aeioubcdfglmnprst", k=rng.randint(3, 9))) for _ in range(30_000)]
    weights = list(accumulate(1 / rank for rank in range(20, len(words) + 20)))

    def row(number: int) -> tuple[object, ...]:
        resolution = rng.choices(list(RESOLUTION_SHARES), list(RESOLUTION_SHARES.values()))[0]
        return (
            f"BIG-{number}",
            *(" ".join(rng.choices(words, cum_weights=weights, k=length)) for length in (10, 200)),
            "Resolved" if resolution else "Open",
            resolution,
            f"{datetime(2015, 1, 1, tzinfo=UTC) + timedelta(hours=4 * number):%Y-%m-%d %H:%M}",
            f"BIG-{rng.randint(1, number)}" if resolution == "Duplicate" else "",
        )

    return write_csv(HEADINGS, map(row, range(1, issues + 1))).encode()


def measure(database_url: str) -> Iterator[tuple[str, float]]:
    """The inboxes come from `test`, where a search has the most issues to read."""
    name = f"a pack of {ISSUES:,} issues"
    with throwaway_site(database_url) as site, site.signed_in("bench") as http:
        board, _, _ = import_board(http, resolved_export(ISSUES))
        made = http.post(f"/api/v1/boards/{board}/pack/")
        yield f"{name}: making it, in s", round(made.elapsed.total_seconds(), 1)
        request = {"game": "grooming", "pack": board, "split": "test", "mode": "exam"}
        first, *resets = (
            http.post("/api/v1/episodes/", json={**request, "seed": seed}) for seed in range(EPISODES + 1)
        )
        yield f"{name}: the reset that loads it, ms", round(1000 * first.elapsed.total_seconds(), 1)
        seconds = {
            "a reset": [reset.elapsed.total_seconds() for reset in resets],
            "a search": [time for reset in resets for time in _use_every_look_up(http, reset.json())],
        }
        for move, times in seconds.items():
            yield f"{name}: {move}, median ms", percentile_ms(iter(times), 50)
            yield f"{name}: {move}, p95 ms", percentile_ms(iter(times), 95)
        yield f"{name}: bytes that the largest episode stores", _largest_episode(site)


def _use_every_look_up(http: httpx.Client, episode: dict[str, Any]) -> list[float]:
    """Plays with the longest queries and all its searches and views. Gives each search's seconds."""

    def step(move: dict[str, Any]) -> httpx.Response:
        response = http.post(f"/api/v1/episodes/{episode['id']}/steps/", json={"action": move})
        if error := response.json()["observation"]["error"]:
            raise SprintBoardError(error)
        return response

    issues, seconds = episode["observation"]["issues"], []
    for place, issue in enumerate(issues):
        for number in range(SEARCHES // len(issues)):
            found = step(action("search", query=issue["body"][number * MAX_QUERY :][:MAX_QUERY]))
            seconds.append(found.elapsed.total_seconds())
        if place < VIEWS:
            step(action("view", item_id=found.json()["observation"]["tracker"]["results"][0]["id"]))
        step(action("triage_item", item_id=issue["id"], decision="keep"))
    step(action("done"))
    return seconds


def _largest_episode(site: Site) -> int:
    code = "from sprintboard.site.benchmarks.filling import largest_episode; print(largest_episode())"
    return int(site.command("shell", "-v0", "-c", code))
