"""Says how the product game's parts give its score."""

from collections.abc import Iterator
from typing import Any

from sprintboard.episodes.plugins import Axis
from sprintboard.games.core.types import Grade
from sprintboard.games.product.grading.score import CREDIT_FOR_MENDING
from sprintboard.words import capitalised, listed

PART_DESCRIPTIONS = {
    "grounding": "Whether each item rests on what came before, and the plan can be carried out.",
    "review": "Whether the findings and the verdict match the plan's real state.",
    "structure": "Whether the required sections and keywords are there.",
}


def explain_score(grade: Grade) -> dict[str, Any]:
    shares: dict[str, Any] = grade.details
    weights = {part: weight for part, weight in shares["weights"].items() if weight}
    # Someone who only reviews has no grounding to be multiplied by.
    leader = "grounding" if "grounding" in weights else "review"
    axes = [
        Axis.multiplied(part, grade, weight, PART_DESCRIPTIONS[part], shares=shares, by=leader)
        for part, weight in weights.items()
    ]
    return {"axes": axes, "score_note": " ".join(_notes(grade, shares["grounding"], list(weights)))}


def _notes(grade: Grade, grounding: float, parts: list[str]) -> Iterator[str]:
    if grounding < 1:
        others = [part for part in parts if part != "grounding"]
        yield (
            f"{capitalised(listed(others))} {'is' if len(others) == 1 else 'are'} multiplied by grounding, "
            f"which is {grounding:.0%}, even where a check passes. "
            "Within grounding, each document is multiplied by the one of yours that it builds on."
        )
    if any("Before review:" in check.message for check in grade.checks):
        yield f"Mending what Taylor pointed out earns back only {CREDIT_FOR_MENDING:.0%} of what it cost."
    if grade.score and not grade.success:
        yield "Success needs more than points: a plan with no defect left in it, which Sam has approved."
