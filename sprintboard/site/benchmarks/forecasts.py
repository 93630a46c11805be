"""A forecast for a board of the largest size, through a server."""

from collections.abc import Iterator
from datetime import timedelta
from random import Random

from django.utils import timezone

from sprintboard.backlogs.items import MAX_ITEMS
from sprintboard.backlogs.spreadsheet import write_csv
from sprintboard.errors import SprintBoardError
from sprintboard.site.benchmarks.boards import PEOPLE, import_board
from sprintboard.site.benchmarks.processes import percentile_ms, throwaway_site, timed

EPICS = 200
DAYS = 730
HEADINGS = (
    "Issue key", "Issue Type", "Summary", "Description", "Status", "Assignee", "Story Points", "Parent",
    "Sprint", "Created", "Started", "Resolved",
)  # fmt: skip


def dated_export(items: int) -> bytes:
    """Four in five of its stories were finished in the last two years, so a forecast has to read them all."""
    rng, now = Random(0), timezone.localtime()
    words = ["".join(rng.choices("aeioubcdfglmnprst", k=rng.randint(3, 9))) for _ in range(5_000)]

    def time(days_ago: float) -> str:
        return f"{now - timedelta(days=days_ago):%Y-%m-%d %H:%M}"

    def story(number: int) -> tuple[object, ...]:
        age = rng.uniform(0, DAYS)
        is_done = number % 5 != 0
        sprint = f"Sprint {int(DAYS - age) // 14}" if is_done else "Now" * (number % 500 == 0)
        return (
            f"BIG-{number}",
            "Story",
            *(" ".join(rng.choices(words, k=length)) for length in (8, 60)),
            "Done" if is_done else "To Do",
            rng.choice(PEOPLE),
            rng.choice((1, 2, 3, 5, 8)),
            f"BIG-{rng.randrange(EPICS)}",
            sprint,
            time(age + 30),
            *((time(age + rng.uniform(0, 20)), time(age)) if is_done else ("", "")),
        )

    epics = [(f"BIG-{number}", "Epic", f"Epic {number}", "", "To Do", *[""] * 7) for number in range(EPICS)]
    return write_csv(HEADINGS, [*epics, *map(story, range(EPICS, items))]).encode()


def measure(database_url: str) -> Iterator[tuple[str, float]]:
    """The first forecast also loads NumPy and SciPy. Each reads all of the board's items again."""
    with throwaway_site(database_url) as site, site.signed_in("bench") as http:
        board, _, _ = import_board(http, dated_export(MAX_ITEMS))
        first = http.get(f"/api/v1/boards/{board}/forecast/")
        if reason := first.json()["no_forecast"]:
            raise SprintBoardError(reason)
        yield f"{MAX_ITEMS:,} items: the first forecast, ms", round(1000 * first.elapsed.total_seconds(), 1)
        for name, path in (
            ("a forecast", f"/api/v1/boards/{board}/forecast/"),
            ("the forecast page", f"/boards/{board}/forecast/"),
            ("alike stories", f"/api/v1/boards/{board}/alike/?key=BIG-500"),
        ):
            times = (timed(http, "GET", path) for _ in range(7))
            yield f"{MAX_ITEMS:,} items: {name}, median ms", percentile_ms(times, 50)
