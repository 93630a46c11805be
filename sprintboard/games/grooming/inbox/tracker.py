"""A tracker's history with its answers. It holds the key and the future, so players never see these types."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple, Self, get_args

from sprintboard.domain.triage import TriageDecision
from sprintboard.games.grooming.inbox.search import SearchIndex
from sprintboard.games.grooming.scenario import GroomingScenario

Answer = Literal["keep", "close", "duplicate"]
ANSWERS: tuple[Answer, ...] = get_args(Answer)


class TrackerIssue(NamedTuple):
    """A pack stores these as lists, so the order of the fields is fixed."""

    id: int
    day: int
    """When it was filed, in days since the tracker's first issue."""
    title: str
    body: str
    labels: tuple[str, ...]
    answer: Answer | None
    """None if it is still open, or if its outcome settles nothing."""
    first_report: int
    """The id of the first report of its defect, which may be its own."""
    reason: str
    """Why that is the answer, as a sentence."""

    @property
    def right_answer(self) -> TriageDecision[int]:
        original = self.first_report if self.answer == "duplicate" else None
        return TriageDecision(self.answer, duplicate_of=original)


class Tracker:
    """`issues` are in the order of their filing. An issue's position is its place in that order."""

    def __init__(self, issues: Sequence[TrackerIssue], index: SearchIndex | None = None) -> None:
        self.issues = issues
        self.positions = {issue.id: position for position, issue in enumerate(issues)}
        self._stored_index = index

    @classmethod
    def of(cls, scenario: GroomingScenario) -> Self:
        """The tracker that a generated or authored scenario holds."""
        rules = {rule.name: " ".join(rule.text.split()) for rule in scenario.policy}
        oldest = max(issue.age_days for issue in scenario.issues)
        issues: dict[int, TrackerIssue] = {}
        for issue in sorted(scenario.issues, key=lambda issue: issue.id):
            issues[issue.id] = TrackerIssue(
                id=issue.id,
                day=oldest - issue.age_days,
                title=issue.title,
                body=issue.body,
                labels=issue.labels,
                answer=None if issue.decision == "need-info" else issue.decision,
                first_report=issues[issue.duplicate_of].first_report if issue.duplicate_of else issue.id,
                reason=f"{issue.rule}: {rules[issue.rule]}",
            )
        return cls(list(issues.values()))

    def __getitem__(self, number: int) -> TrackerIssue:
        return self.issues[self.positions[number]]

    @cached_property
    def index(self) -> SearchIndex:
        return self._stored_index or SearchIndex.of(
            (" ".join([issue.title, *issue.labels]), issue.body) for issue in self.issues
        )

    def was_filed_before(self, number: int, other: int) -> bool:
        """False alike for a later issue and for one that does not exist, so the two cannot be told apart."""
        return number in self.positions and self.positions[number] < self.positions[other]

    def search(self, query: str, *, before: int, count: int) -> list[tuple[TrackerIssue, float]]:
        """The best matches among the issues that were filed before the one numbered `before`."""
        found = self.index.best(query, before=self.positions[before], count=count)
        return [(self.issues[position], match) for position, match in found]
