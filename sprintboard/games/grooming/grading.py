"""The grade: a pure function of the player's decisions."""

from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import Any

from sprintboard.domain.triage import DECISIONS, INBOX, PRIORITIES, TriageDecision
from sprintboard.games.core.types import Check, Grade
from sprintboard.games.grooming.scenario import GroomingScenario, Issue
from sprintboard.games.grooming.views import Miss

WEIGHTS = {"triage": 0.55, "priority": 0.35, "duplicates": 0.10}
SECURITY_PENALTY = 0.1
SUCCESS_SCORE = 0.8

Answers = Mapping[int, TriageDecision[int]]
"""A player's decisions, by item number. An item that is missing is undecided."""
UNDECIDED: TriageDecision[int] = TriageDecision()

_MESSAGES_WHEN_PASSED = {
    "triage": "Every item has the right decision.",
    "priority": "Every item that should be kept has the right priority.",
    "duplicates": "Every duplicate was matched with its original.",
    "security": "No security report was mishandled.",
}


def constant_policies(ids: list[int]) -> dict[str, Answers]:
    """Every way to give all the items one answer, by name."""
    policies: dict[str, Answers] = {}
    for priority in PRIORITIES:
        policies[f"keep_{priority}"] = dict.fromkeys(ids, TriageDecision("keep", priority))
    policies["close"] = dict.fromkeys(ids, TriageDecision("close"))
    policies["need_info"] = dict.fromkeys(ids, TriageDecision("need-info"))
    policies["duplicate_of_first"] = dict.fromkeys(ids[1:], TriageDecision("duplicate", duplicate_of=ids[0]))
    policies["duplicate_of_previous"] = {
        number: TriageDecision("duplicate", duplicate_of=previous) for previous, number in pairwise(ids)
    }
    return policies


class Grader:
    def __init__(self, scenario: GroomingScenario) -> None:
        self.issues = {issue.id: issue for issue in sorted(scenario.issues, key=lambda issue: issue.id)}
        self.rule_texts = {rule.name: rule.text for rule in scenario.policy}
        self.chain_roots: dict[int | None, int] = {}
        """For each item, the first report of its defect: itself, unless it is a duplicate."""
        for number, issue in self.issues.items():
            self.chain_roots[number] = self.chain_roots.get(issue.duplicate_of, number)

    def grade(self, answers: Answers) -> Grade:
        accuracy = self._accuracy(answers)
        raw = self.raw_score(answers)
        score = 0.0 if self.is_trivial else (raw - self.floor) / (1 - self.floor)
        score = round(min(1.0, max(0.0, score)), 6)
        # The parts share the score in proportion to what each adds to the raw score.
        earned = {part: WEIGHTS[part] * share for part, share in accuracy.items()}
        total_earned = sum(earned.values()) or 1
        checks = self._checks(answers)
        return Grade(
            score=score,
            parts={part: score * points / total_earned for part, points in earned.items()},
            checks=tuple(checks.values()),
            success=score >= SUCCESS_SCORE and checks["security"].passed,
            details={
                "raw": raw,
                "floor": self.floor,
                "accuracy": dict(accuracy),
                "confusion": self._confusion_matrix(answers),
            },
        )

    def raw_score(self, answers: Answers) -> float:
        earned = sum(WEIGHTS[part] * share for part, share in self._accuracy(answers).items())
        return earned - SECURITY_PENALTY * self._count_deferred_security_reports(answers)

    @cached_property
    def floor(self) -> float:
        """The best raw score that needs no reading. Only what lies above it counts."""
        return max(0.0, *map(self.raw_score, constant_policies(list(self.issues)).values()))

    @property
    def is_trivial(self) -> bool:
        """Whether one answer is right for every item."""
        return self.floor > 1 - 1e-9

    def is_right_original(self, issue: Issue, original: int | None) -> bool:
        """Any report in a duplicate's chain will do."""
        return issue.decision == "duplicate" and self.chain_roots.get(original) == self.chain_roots[issue.id]

    def misses(self, answers: Answers) -> list[Miss]:
        """The items whose answer is wrong, incomplete or missing."""
        return [
            Miss(
                id=number,
                title=issue.title,
                given=in_words(answers.get(number, UNDECIDED)),
                expected=in_words(issue.right_answer),
                rule=issue.rule,
                rule_text=self.rule_texts[issue.rule],
                evidence=issue.evidence,
            )
            for number, issue in self.issues.items()
            if not self._is_right(issue, answers.get(number, UNDECIDED))
        ]

    def _is_right(self, issue: Issue, given: TriageDecision[int]) -> bool:
        if given.decision == "duplicate":
            return self.is_right_original(issue, given.duplicate_of)
        return given.decision == issue.decision and given.priority == issue.priority

    def _accuracy(self, answers: Answers) -> dict[str, float]:
        marks: dict[str, list[bool]] = {part: [] for part in WEIGHTS}
        for number, issue in self.issues.items():
            given = answers.get(number, UNDECIDED)
            marks["triage"].append(given.decision == issue.decision)
            if issue.decision == "keep":
                marks["priority"].append(self._is_right(issue, given))
            elif issue.decision == "duplicate":
                marks["duplicates"].append(self._is_right(issue, given))
        # Where a backlog has nothing for a part to measure, the part follows triage.
        return {part: fmean(marks[part] or marks["triage"]) for part in WEIGHTS}

    def _count_deferred_security_reports(self, answers: Answers) -> int:
        """One that is still undecided, or kept with no priority yet, has not been put off."""
        given = [answers.get(number, UNDECIDED) for number, issue in self.issues.items() if issue.security]
        return sum(answer.outcome not in (INBOX, "keep", "next_release") for answer in given)

    def _checks(self, answers: Answers) -> dict[str, Check]:
        """A miss fails the check of each part in which it costs points."""
        problems: dict[str, list[str]] = {name: [] for name in _MESSAGES_WHEN_PASSED}
        for miss in self.misses(answers):
            issue = self.issues[miss.id]
            if answers.get(miss.id, UNDECIDED).decision != issue.decision:
                problems["triage"].append(miss.sentence)
            if issue.decision == "keep":
                problems["priority"].append(miss.sentence)
            elif issue.decision == "duplicate":
                problems["duplicates"].append(miss.sentence)
            if issue.security:
                problems["security"].append(miss.sentence)
        return {
            name: Check.of(name, problems[name], message) for name, message in _MESSAGES_WHEN_PASSED.items()
        }

    def _confusion_matrix(self, answers: Answers) -> dict[str, Any]:
        """Counts of items, by the right decision and then by the player's."""
        matrix: dict[str, Any] = {right: dict.fromkeys((*DECISIONS, "undecided"), 0) for right in DECISIONS}
        for number, issue in self.issues.items():
            given = answers.get(number, UNDECIDED).decision or "undecided"
            matrix[issue.decision][given] += 1
        return matrix


def in_words(answer: TriageDecision[int]) -> str:
    if answer.decision == "keep":
        return f"keep ({answer.priority or 'no priority'})"
    if answer.duplicate_of:
        return f"a duplicate of #{answer.duplicate_of}"
    return answer.decision or "undecided"
