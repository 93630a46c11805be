"""A paired comparison of two runs, on the boards that both scored."""

from statistics import fmean

from pydantic import BaseModel

from evaluation.models import Run
from evaluation.results.outcomes import board_means, marks_in_mean, outcomes_of
from sprintboard.errors import InvalidInput
from sprintboard.stats import interval, interval_over_items

# Two runs can be paired only if they agree on all of these.
PAIRING_FIELDS = ("game", "rules_version", "generator_version", "suite_id", "split", "options")


class Comparison(BaseModel):
    boards: int
    difference: float
    ci95: tuple[float, float] | None
    wins: int
    ties: int
    losses: int


def compare(first: Run, second: Run) -> Comparison:
    """The first run's score less the second's."""
    for field in PAIRING_FIELDS:
        if getattr(first, field) != getattr(second, field):
            label = field.removesuffix("_id").replace("_", " ")
            raise InvalidInput(f"Those two runs differ in their {label}, so they cannot be paired.")

    first_outcomes, second_outcomes = outcomes_of(first), outcomes_of(second)
    first_means, second_means = board_means(first_outcomes), board_means(second_outcomes)
    differences = [mean - second_means[board] for board, mean in first_means.items() if board in second_means]
    if not differences:
        raise InvalidInput("Those two runs have no scored board in common, so they cannot be paired.")
    shared = first_means.keys() & second_means.keys()
    marks = [
        mark._replace(value=sign * mark.value)
        for sign, outcomes in ((1, first_outcomes), (-1, second_outcomes))
        for mark in marks_in_mean(outcome for outcome in outcomes if outcome.board in shared)
    ]
    difference = fmean(differences)
    return Comparison(
        boards=len(differences),
        difference=difference,
        ci95=interval_over_items(difference, marks, low=-1) if marks else interval(differences, low=-1),
        wins=sum(gap > 0 for gap in differences),
        ties=sum(gap == 0 for gap in differences),
        losses=sum(gap < 0 for gap in differences),
    )
