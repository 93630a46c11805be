"""Says how the sprint game's parts give its score."""

from typing import Any

from sprintboard.episodes.plugins import Axis
from sprintboard.games.core.types import Grade
from sprintboard.games.sprint.grading.grader import INVESTIGATION_WEIGHT, PLANNING_WEIGHT, PROCESS_WEIGHT

WEIGHTS = {"planning": PLANNING_WEIGHT, "investigation": INVESTIGATION_WEIGHT, "process": PROCESS_WEIGHT}
PART_DESCRIPTIONS = {
    "planning": "How much of what was wrong you put right, without breaking anything else.",
    "investigation": "How many of the facts that the repair needed you saw before acting.",
    "process": "Whether you finalized, within the budget, with few refused commands.",
}


def explain_score(grade: Grade) -> dict[str, Any]:
    shares: dict[str, Any] = grade.details
    axes = [
        Axis.multiplied(part, grade, weight, PART_DESCRIPTIONS[part], shares=shares, by="planning")
        for part, weight in WEIGHTS.items()
    ]
    return {"axes": axes, "score_note": _note(shares["planning"])}


def _note(planning: float) -> str:
    if planning == 1:
        return ""
    effect = "only that share of their points" if planning else "nothing"
    return (
        f"Investigation and process are multiplied by planning, which is {planning:.0%}. "
        f"So they earn {effect}, even if their checks pass. "
        "Planning pays only for faults that you repaired, less any new fault or lost value: "
        "a check that passed from the start earns nothing."
    )
