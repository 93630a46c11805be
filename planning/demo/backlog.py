"""Invents a Jira export for a team that builds a bike-share app. Only its dates depend on the day."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice, product
from random import Random

from sprintboard.backlogs.spreadsheet import write_csv
from sprintboard.domain.forecast.days import working_day_after
from sprintboard.domain.work import POINT_SCALE

PEOPLE = ("Amara", "Jonas", "Mei", "Rafael")
SPRINT_DAYS = 10
PAST_SPRINTS = 13
DAYS_GONE = 4
"""Of the present sprint."""

_HEADINGS = (
    "Issue key", "Issue Type", "Summary", "Status", "Priority", "Assignee", "Story Points", "Parent",
    "Sprint", "Sprint", "Created", "Started", "Resolved",
)  # fmt: skip
# Each kind of story, with its type and its usual points.
_KINDS = (
    ("Design the screen for {}", "Story", 3),
    ("Build the API for {}", "Story", 5),
    ("Make {} work offline", "Story", 8),
    ("Translate {}", "Task", 1),
    ("Add analytics to {}", "Task", 2),
    ("Write end-to-end tests for {}", "Task", 3),
    ("Fix a crash in {}", "Bug", 2),
    ("Speed up {}", "Story", 5),
)


@dataclass(frozen=True, slots=True)
class _Epic:
    title: str
    left_open: int
    features: tuple[str, ...]


_EPICS = (
    _Epic(
        "Find a bike",
        0,
        ("the station map", "nearby search", "walking directions", "battery levels"),
    ),
    _Epic("Unlock and ride", 0, ("QR unlocking", "the ride timer", "parking zones", "ride history")),
    _Epic("Accounts", 0, ("sign-up", "the profile", "ID checks", "notification settings")),
    _Epic(
        "Payments",
        6,
        ("saved cards", "receipts", "refunds", "monthly passes", "promo codes", "tips"),
    ),
    _Epic(
        "Repairs",
        13,
        ("damage reports", "the workshop queue", "spare parts", "van routes", "bike recalls", "lock alerts"),
    ),
    _Epic(
        "Group rides",
        20,
        ("invitations", "split fares", "guest riders", "shared routes", "meeting points", "group chat"),
    ),
    _Epic("Company plans", 8, ("company invoices",)),
)
# Stories finished in each past sprint. The team finds its feet, and one sprint falls in the holidays.
_FINISHED_IN_SPRINT = (9, 11, 13, 12, 15, 13, 8, 12, 14, 16, 13, 15, 14)
# The present sprint: stories finished, stories under way, and the points of each that is unfinished.
_FINISHED_NOW, _STARTED_NOW, _POINTS_LEFT = 5, 3, (5, 3, 2, 8, 3, 3, 2, 1)


@dataclass(slots=True)
class _Story:
    """Days are working days, counted from today."""

    epic: int
    title: str
    type: str
    points: int | None
    created: int = 0
    started: int | None = None
    finished: int | None = None
    sprints: tuple[int, ...] = ()


def _sprint_name(number: int) -> str:
    return f"Sprint {number}"


def sprint_span(number: int, today: date) -> tuple[date, date]:
    """Its first and last day. The first sprint is number 1."""
    first = _first_day(number)
    return _date(first, today), _date(first + SPRINT_DAYS - 1, today)


def demo_export(today: date) -> bytes:
    rng = Random(0)
    backlog, worked_on = [], []
    for number, epic in enumerate(_EPICS):
        stories = list(_stories_of(number, rng))
        rng.shuffle(stories)
        backlog += [_file(story, rng) for story in stories[: epic.left_open]]
        worked_on += stories[epic.left_open :]
    # Epics are taken up in order, about three at a time.
    queue = iter(sorted(worked_on, key=lambda story: story.epic + rng.uniform(0, 3)))
    finished = [
        _finish(story, sprint, SPRINT_DAYS, rng)
        for sprint, count in enumerate(_FINISHED_IN_SPRINT, start=1)
        for story in islice(queue, count)
    ]
    stories = sorted([*finished, *_present_sprint(queue, rng), *backlog], key=lambda story: story.created)
    return write_csv(_HEADINGS, _rows(stories, today, rng)).encode()


def _stories_of(epic: int, rng: Random) -> Iterator[_Story]:
    for feature, (title, story_type, usual) in product(_EPICS[epic].features, _KINDS):
        size = max(0, POINT_SCALE.index(usual) + rng.choice((-1, 0, 0, 0, 0, 1)))
        yield _Story(epic, title.format(feature), story_type, min(8, POINT_SCALE[size]))


def _finish(story: _Story, sprint: int, within_days: int, rng: Random) -> _Story:
    story.finished = _first_day(sprint) + rng.randrange(within_days)
    story.started = story.finished - round((story.points or 0) * rng.lognormvariate(-0.4, 0.5))
    story.created = story.started - rng.randint(3, 25)
    was_carried = sprint > 1 and story.started < _first_day(sprint) - 1
    story.sprints = (sprint - 1, sprint) if was_carried else (sprint,)
    return story


def _present_sprint(queue: Iterator[_Story], rng: Random) -> Iterator[_Story]:
    sprint = PAST_SPRINTS + 1
    for story in islice(queue, _FINISHED_NOW):
        yield _finish(story, sprint, DAYS_GONE, rng)
    waiting = list(queue)
    for number, points in enumerate(_POINTS_LEFT):
        story = min(waiting, key=lambda story: abs((story.points or 0) - points))
        waiting.remove(story)
        story.created, story.sprints = -DAYS_GONE - rng.randint(3, 25), (sprint,)
        story.started = -1 - number if number < _STARTED_NOW else None
        yield story


def _file(story: _Story, rng: Random) -> _Story:
    """Puts it in the backlog, where the newest have no estimate yet."""
    story.created = -rng.randint(1, 70)
    story.points = None if story.created > -12 else story.points
    return story


def _rows(stories: list[_Story], today: date, rng: Random) -> Iterator[tuple[object, ...]]:
    for number, epic in enumerate(_EPICS):
        status = "In Progress" if epic.left_open else "Done"
        yield (_key(number), "Epic", epic.title, status, "Medium", *[""] * (len(_HEADINGS) - 5))
    for number, story in enumerate(stories, start=len(_EPICS)):
        days = (story.created, story.started, story.finished)
        yield (
            _key(number),
            story.type,
            story.title,
            "Done" if story.finished else "In Progress" if story.started else "To Do",
            "High" if story.type == "Bug" else rng.choice(("High", "Medium", "Medium", "Low")),
            PEOPLE[number % len(PEOPLE)] if story.sprints else "",
            story.points or "",
            _key(story.epic),
            *[*map(_sprint_name, story.sprints), "", ""][:2],
            *("" if day is None else f"{_date(day, today)} 12:00" for day in days),
        )


def _key(number: int) -> str:
    return f"BIKE-{number + 1}"


def _first_day(sprint: int) -> int:
    return (sprint - 1 - PAST_SPRINTS) * SPRINT_DAYS - DAYS_GONE


def _date(day: int, today: date) -> date:
    """Day 0 is today, or the Monday after a weekend."""
    return working_day_after(today - timedelta(days=1), day + 1)
