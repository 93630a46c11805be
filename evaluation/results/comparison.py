"""A paired comparison of two runs, on the boards that both scored."""

from statistics import fmean

from django.db.models import Exists, OuterRef, QuerySet
from pydantic import BaseModel

from evaluation.models import Job, Run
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


def sharing_boards(run: Run, runs: QuerySet[Run]) -> QuerySet[Run]:
    """Those of `runs` that have scored a task and seed of this one's, under the same conditions."""
    shared = Job.objects.filter(
        Exists(run.jobs.filter(task_id=OuterRef("task_id"), seed=OuterRef("seed"))),
        run=OuterRef("pk"),
        episode__official_score__isnull=False,
    )
    same_conditions = {field: getattr(run, field) for field in PAIRING_FIELDS}
    # An outside agent's seeds are fresh, so it shares none.
    return (
        runs.none() if run.is_outside else runs.filter(Exists(shared), **same_conditions).exclude(pk=run.pk)
    )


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
