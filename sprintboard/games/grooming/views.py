"""What a grooming player sees. Only the debrief, which comes after the end, holds any of the answer key."""

from operator import not_

from pydantic import Field

from sprintboard.domain.triage import Decision, Priority, TriageDecision
from sprintboard.frozen import Frozen
from sprintboard.games.core.types import Observation
from sprintboard.games.grooming.scenario import Report

ALL_DECIDED = "Everything is decided. DONE ends the episode."


class IssueView(Report):
    triage_state: Decision | None = None
    priority: Priority | None = None
    duplicate_of: int | None = None
    comment: str | None = None

    @property
    def triage(self) -> TriageDecision[int]:
        return TriageDecision(self.triage_state, self.priority, self.duplicate_of)


class EarlierIssue(Frozen):
    """An issue in the tracker, as it was filed."""

    id: int
    title: str
    body: str = Field(description="Among a search's results, only its beginning.")
    labels: tuple[str, ...]
    days_earlier: int = Field(description="How long before the current issue it was filed.")
    match: float | None = Field(description="How well it matches the search, from 0 to 1.")

    @property
    def when(self) -> str:
        days = self.days_earlier
        return {0: "the same day", 1: "a day earlier"}.get(days, f"{days} days earlier")


class TrackerView(Frozen):
    current: int = Field(description="The oldest undecided issue. Only what was filed before it is in reach.")
    earlier_issues: int
    searches_left: int
    views_left: int
    query: str | None = Field(description="The latest search for the current issue.")
    results: tuple[EarlierIssue, ...]
    opened: EarlierIssue | None = Field(description="What was viewed since that search.")
    final: tuple[int, ...] = Field(description="The issues whose answers can no longer be changed.")


class GroomingObservation(Observation):
    task_id: str
    project: str
    policy: str
    issues: tuple[IssueView, ...]
    available_actions: tuple[str, ...]
    items_remaining: int = Field(description="Items with no triage yet.")
    first_answer_counts: bool = Field(
        default=False, description="Whether an item's first answer is graded, as in train mode, or its last."
    )
    warnings: tuple[str, ...] = Field(default=(), description="In practice mode, what is wrong so far.")
    tracker: TrackerView | None = Field(default=None, exclude_if=not_, description="In an inbox only.")


class Miss(Frozen):
    id: int
    title: str
    given: str
    expected: str
    rule: str
    rule_text: str
    evidence: tuple[str, ...]

    @property
    def given_original(self) -> int | None:
        return _original_in(self.given)

    @property
    def expected_original(self) -> int | None:
        return _original_in(self.expected)

    @property
    def sentence(self) -> str:
        return f"#{self.id} is {self.expected}, not {self.given}, by the rule '{self.rule}'."


class Verdict(Frozen):
    """How one issue of an inbox was decided. An original is an id and a title."""

    id: int
    title: str
    expected: Decision
    expected_original: tuple[int, str] | None
    given: Decision | None
    given_original: tuple[int, str] | None
    is_right: bool
    reason: str
    step: int | None = Field(default=None, description="The step that gave the answer that was graded.")

    @property
    def expected_in_words(self) -> str:
        return _in_words(self.expected, self.expected_original)

    @property
    def given_in_words(self) -> str:
        return _in_words(self.given, self.given_original)

    @property
    def sentence(self) -> str:
        return f"#{self.id} should be {self.expected_in_words}, not {self.given_in_words}."


class GroomingDebrief(Frozen):
    issues: tuple[IssueView, ...]
    misses: tuple[Miss, ...]
    verdicts: tuple[Verdict, ...] = Field(
        default=(), exclude_if=not_, description="An inbox has these in place of misses."
    )


def _original_in(answer: str) -> int | None:
    """The number in 'a duplicate of #7'. A stored debrief holds an answer only in words."""
    _, _, number = answer.partition("#")
    return int(number) if number else None


def _in_words(decision: Decision | None, original: tuple[int, str] | None) -> str:
    if original:
        return f"a duplicate of #{original[0]}"
    return {"keep": "kept", "close": "closed"}.get(decision or "", "undecided")


def report_text(issue: Report) -> str:
    """An item as a text player reads it."""
    facts = ["pull request" if issue.is_pr else "issue", issue.author_type, f"idle {issue.age_days} days"]
    facts += [*issue.labels, *(f"linked PR #{number}" for number in issue.linked_prs)]
    # Indented, so that a body cannot pass itself off as the next item or as the policy.
    body = "".join(f"\n  {line}" for line in issue.body.splitlines() if line.strip())
    return f"#{issue.id} {' '.join(issue.title.split())} ({', '.join(facts)}){body}"
