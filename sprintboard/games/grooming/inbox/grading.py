"""An inbox's grade: the share of its issues that are right, above the best constant answer."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sprintboard.domain.triage import TriageDecision
from sprintboard.games.core.types import Check, Grade
from sprintboard.games.grooming.grading import UNDECIDED, Answers
from sprintboard.games.grooming.inbox.instructions import SUCCESS_SCORE
from sprintboard.games.grooming.inbox.tracker import ANSWERS, Answer, Tracker, TrackerIssue
from sprintboard.games.grooming.views import Verdict

PARTS: dict[Answer, str] = {"keep": "kept", "close": "closed", "duplicate": "duplicates"}
_MESSAGES_WHEN_PASSED = {
    "keep": "Every valid issue was kept.",
    "close": "Every issue that should be closed was closed.",
    "duplicate": "Every duplicate was matched with its original.",
}


class InboxGrader:
    def __init__(self, tracker: Tracker, inbox: Sequence[int]) -> None:
        self.tracker = tracker
        self.issues = [tracker[number] for number in inbox]
        self.totals = Counter(issue.answer for issue in self.issues)
        self.free_points = max(self.totals["keep"], self.totals["close"])
        """What one answer for every issue earns. No two duplicates in an inbox share an original."""

    @property
    def is_trivial(self) -> bool:
        return self.free_points == len(self.issues)

    def is_right(self, issue: TrackerIssue, given: TriageDecision[int]) -> bool:
        """Any earlier report of a duplicate's defect will do."""
        if given.duplicate_of is None:
            return given.decision == issue.answer
        is_same_defect = self.tracker[given.duplicate_of].first_report == issue.first_report
        return issue.answer == "duplicate" and is_same_defect

    def grade(self, answers: Answers) -> Grade:
        verdicts = self.verdicts(answers)
        points = Counter(verdict.expected for verdict in verdicts if verdict.is_right)
        above_floor = max(0, points.total() - self.free_points)
        score = round(above_floor / (len(verdicts) - self.free_points), 6) if above_floor else 0.0
        return Grade(
            score=score,
            parts={part: score * points[answer] / (points.total() or 1) for answer, part in PARTS.items()},
            checks=tuple(_check(answer, verdicts) for answer in ANSWERS),
            success=score >= SUCCESS_SCORE,
            details={
                "raw": points.total() / len(verdicts),
                "floor": self.free_points / len(verdicts),
                "confusion": _confusion_matrix(verdicts),
            },
        )

    def verdicts(self, answers: Answers) -> list[Verdict]:
        return [self._verdict(issue, answers.get(issue.id, UNDECIDED)) for issue in self.issues]

    def _verdict(self, issue: TrackerIssue, given: TriageDecision[int]) -> Verdict:
        assert issue.answer is not None, "Only labelled issues are put in an inbox."
        return Verdict(
            id=issue.id,
            title=issue.title,
            expected=issue.answer,
            expected_original=self._named(issue.right_answer.duplicate_of),
            given=given.decision,
            given_original=self._named(given.duplicate_of),
            is_right=self.is_right(issue, given),
            reason=issue.reason,
        )

    def _named(self, number: int | None) -> tuple[int, str] | None:
        return None if number is None else (number, self.tracker[number].title)


def _check(answer: Answer, verdicts: Sequence[Verdict]) -> Check:
    missed = [verdict.sentence for verdict in verdicts if verdict.expected == answer and not verdict.is_right]
    return Check.of(PARTS[answer], missed, _MESSAGES_WHEN_PASSED[answer])


def _confusion_matrix(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    """Counts of issues, by the right decision and then by the player's."""
    matrix: dict[str, Any] = {right: dict.fromkeys((*ANSWERS, "undecided"), 0) for right in ANSWERS}
    for verdict in verdicts:
        matrix[verdict.expected][verdict.given or "undecided"] += 1
    return matrix
