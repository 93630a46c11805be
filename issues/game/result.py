"""The grooming game's result: how the score is made, and each miss with the reports that decide it."""

from typing import Any, NamedTuple

from sprintboard.episodes.plugins import Axis
from sprintboard.errors import InvalidInput, ScenarioError
from sprintboard.games.core.types import Grade
from sprintboard.games.grooming.grading import SECURITY_PENALTY, SUCCESS_SCORE, WEIGHTS
from sprintboard.games.grooming.inbox.scenarios import tracker_of
from sprintboard.games.grooming.inbox.tracker import TrackerIssue
from sprintboard.games.grooming.missing_details import missing_details
from sprintboard.games.grooming.plain_words import plain_answer, plain_sentences
from sprintboard.games.grooming.scenario import GroomingScenario
from sprintboard.games.grooming.views import GroomingDebrief, IssueView, Miss, Verdict
from sprintboard.words import listed

PART_DESCRIPTIONS = {
    "triage": "Whether each item has the right decision.",
    "priority": "Whether each item that should be kept has the right priority.",
    "duplicates": "Whether each duplicate names its original.",
}


class OpenedMiss(NamedTuple):
    miss: Miss
    report: IssueView
    lacks: str
    """What the report should have given, if that is why it needs more information and it is known."""
    original: IssueView | None
    mistaken_original: IssueView | None

    @property
    def given(self) -> str:
        return plain_answer(self.miss.given)

    @property
    def expected(self) -> str:
        return plain_answer(self.miss.expected)


class OpenedVerdict(NamedTuple):
    """An inbox's miss. Its originals are None too when its pack can no longer be read."""

    verdict: Verdict
    report: IssueView
    original: TrackerIssue | None
    mistaken_original: TrackerIssue | None


def explain_score(grade: Grade) -> dict[str, Any]:
    details: dict[str, Any] = grade.details
    raw, floor, accuracy = details["raw"], details["floor"], details.get("accuracy")
    floor_note = _floor_note(grade, raw, floor)
    if accuracy is None:
        return {"score_note": f"The share of your answers that are right is {raw:.2f}. {floor_note}"}

    earned = {part: weight * accuracy[part] for part, weight in WEIGHTS.items()}
    axes = [
        Axis(
            part,
            grade.parts[part],
            weight,
            PART_DESCRIPTIONS[part],
            f"{accuracy[part]:.0%} right, which adds {earned[part]:.2f} to the raw score",
        )
        for part, weight in WEIGHTS.items()
    ]
    notes = [f"Your raw score is {raw:.2f}."]
    if (penalty := sum(earned.values()) - raw) > SECURITY_PENALTY / 2:
        notes.append(f"That is after {penalty:.2f} was taken off for putting off security reports.")
    notes.append(floor_note)
    if grade.score >= SUCCESS_SCORE and not grade.success:
        notes.append("It is no success while a security report is mishandled.")
    checks = [check.model_copy(update={"message": plain_sentences(check.message)}) for check in grade.checks]
    return {"axes": axes, "score_note": " ".join(notes), "reworded_checks": checks}


def _floor_note(grade: Grade, raw: float, floor: float) -> str:
    rule = f"One answer for every item can earn {floor:.2f} here, and only what lies above that counts"
    if not grade.score:
        return f"{rule}. So the score and all its parts are 0, even where a check passes."
    working = f"({raw:.2f} \N{MINUS SIGN} {floor:.2f}) ÷ {1 - floor:.2f} = {grade.score:.2f}"
    return f"{rule}: {working}. The parts share that score by what each got right."


def opened_misses(debrief: GroomingDebrief) -> list[OpenedMiss]:
    reports: dict[int | None, IssueView] = {issue.id: issue for issue in debrief.issues}
    return [
        OpenedMiss(
            miss,
            reports[miss.id],
            lacks=listed(missing_details(miss, reports[miss.id])),
            original=reports.get(miss.expected_original),
            mistaken_original=reports.get(miss.given_original),
        )
        for miss in debrief.misses
    ]


def opened_verdicts(
    debrief: GroomingDebrief, scenario: GroomingScenario, pack: str | None
) -> list[OpenedVerdict]:
    reports = {issue.id: issue for issue in debrief.issues}
    try:
        tracker = tracker_of(scenario, pack)
    except (InvalidInput, ScenarioError):
        # A result outlives its pack. The page then says that the originals cannot be shown.
        tracker = None

    def find(original: tuple[int, str] | None) -> TrackerIssue | None:
        return tracker[original[0]] if tracker and original else None

    return [
        OpenedVerdict(
            verdict, reports[verdict.id], find(verdict.expected_original), find(verdict.given_original)
        )
        for verdict in debrief.verdicts
        if not verdict.is_right
    ]
