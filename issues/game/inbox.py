"""The inbox task's board, built from the player's view alone."""

from typing import Any

from issues.game.board import policy_rules
from issues.lanes import CLOSE, KEEP
from sprintboard.games.grooming.actions import MAX_QUERY
from sprintboard.games.grooming.views import GroomingObservation, TrackerView


def inbox_context(observation: GroomingObservation, tracker: TrackerView) -> dict[str, Any]:
    current = next(issue for issue in observation.issues if issue.id == tracker.current)
    return {
        "tracker": tracker,
        "current": current,
        "suggested_query": tracker.query or current.title[:MAX_QUERY],
        "max_query": MAX_QUERY,
        "choices": (KEEP, CLOSE),
        "policy": policy_rules(observation),
        "stylesheet": "sprintboard/inbox.css",
    }
