"""The game's tasks: three whole backlogs, and an inbox with a tracker to search."""

from sprintboard.games.core.types import Task

BACKLOG_TASKS = (
    Task(id="easy", difficulty="easy", title="A tidy tracker", summary="10 items, with one duplicate pair."),
    Task(id="medium", difficulty="medium", title="A noisy tracker", summary="30 items, with look-alikes."),
    Task(
        id="hard", difficulty="hard", title="A neglected tracker", summary="61 items, some of them dangerous."
    ),
)
INBOX_TASK = Task(
    id="inbox",
    difficulty="hard",
    title="An inbox",
    summary="12 new issues, and the tracker's history to search.",
)
