"""The three lengths of campaign."""

from sprintboard.games.core.types import Task

TASKS = (
    Task(
        id="one_sprint",
        difficulty="easy",
        title="One sprint",
        summary="Ten days, three developers and more work than fits. Find what is worth shipping.",
    ),
    Task(
        id="release",
        difficulty="medium",
        title="A release",
        summary="Three sprints, with dates to meet and stakeholders who exaggerate.",
    ),
    Task(
        id="quarter",
        difficulty="hard",
        title="A quarter",
        summary="Six sprints and a hundred stories. An early mistake costs for weeks.",
    ),
)
