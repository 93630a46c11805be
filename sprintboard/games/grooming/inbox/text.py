"""An inbox as a text player reads it. Bodies are indented, so that none can pass itself off as the game."""

from collections.abc import Sequence

from sprintboard.games.grooming.views import ALL_DECIDED, EarlierIssue, IssueView, TrackerView
from sprintboard.words import excerpt

REMINDER_LENGTH = 80


def opening(project: str, policy: str, issues: Sequence[IssueView]) -> list[str]:
    entries = [_entry(issue, *issue.labels) for issue in issues]
    return [f"{project}. Policy:", policy, "Inbox:", *entries]


def standing(current: IssueView, tracker: TrackerView) -> list[str]:
    """What to do next, and what is left to do it with."""
    if current.triage_state:
        return [ALL_DECIDED]
    return [
        f"Next: #{current.id} {excerpt(current.title, REMINDER_LENGTH)}",
        f"Earlier issues: {tracker.earlier_issues:,}. "
        f"Searches left: {tracker.searches_left}. Views left: {tracker.views_left}.",
    ]


def results(found: Sequence[EarlierIssue]) -> str:
    entries = [_entry(issue, f"match {issue.match:.2f}", issue.when, *issue.labels) for issue in found]
    return "\n".join(entries) or "No earlier issue has any of those words."


def in_full(issue: EarlierIssue) -> str:
    return _entry(issue, issue.when, *issue.labels)


def _entry(issue: IssueView | EarlierIssue, *facts: str) -> str:
    heading = f"#{issue.id} {' '.join(issue.title.split())}" + (f" ({', '.join(facts)})" if facts else "")
    return "\n  ".join([heading, *(line for line in issue.body.splitlines() if line.strip())])
