"""The grooming game's board, built from the player's view alone."""

from typing import Any, NamedTuple

from issues.lanes import CLOSE, KEEP, LANE_TITLES, NEED_INFO, PRIORITY_CHOICES, Card, Choice, Lane
from sprintboard.domain.triage import INBOX, PRIORITIES
from sprintboard.games.grooming.plain_words import plain_sentences
from sprintboard.games.grooming.views import GroomingObservation, IssueView

_DROP_REFUSALS: dict[str, str] = {
    INBOX: "A decision can be changed, but not taken back.",
    "keep": "It is kept already.",
    "duplicate": "The first item has no earlier one to duplicate.",
    **dict.fromkeys(PRIORITIES, "Only a kept item has a priority. Keep it first."),
}


class Panel(NamedTuple):
    """An item in full, with the buttons that decide it."""

    issue: IssueView
    choices: tuple[Choice, ...]
    can_be_duplicate: bool


def board_context(observation: GroomingObservation) -> dict[str, Any]:
    issues_by_lane: dict[str, list[IssueView]] = {outcome: [] for outcome in LANE_TITLES}
    for issue in observation.issues:
        issues_by_lane[issue.triage.outcome].append(issue)
    # An item that was just kept is asked for its priority before the next one is opened.
    unfinished = issues_by_lane["keep"] + issues_by_lane[INBOX]
    current_id = unfinished[0].id if unfinished else None

    panels = {
        issue.id: Panel(issue, _choices(issue), can_be_duplicate=position > 0)
        for position, issue in enumerate(observation.issues)
    }
    return {
        "lanes": [_lane(outcome, issues, current_id) for outcome, issues in issues_by_lane.items()],
        "panels": list(panels.values()),
        "current": None if current_id is None else panels[current_id],
        "policy": policy_rules(observation),
        "warnings": [plain_sentences(warning) for warning in observation.warnings],
        "script": "sprintboard/grooming.js",
    }


def policy_rules(observation: GroomingObservation) -> list[list[str]]:
    """Pairs of a rule's name and its text."""
    return [line.split(": ", 1) for line in observation.policy.splitlines()]


def _choices(issue: IssueView) -> tuple[Choice, ...]:
    if issue.triage_state == "keep":
        return (*PRIORITY_CHOICES, CLOSE, NEED_INFO)
    return (KEEP, CLOSE, NEED_INFO)


def _lane(outcome: str, issues: list[IssueView], current_id: int | None) -> Lane:
    cards = [
        Card(
            key=str(issue.id),
            label=f"#{issue.id}",
            title=issue.title,
            original_label=f"#{issue.duplicate_of}" if issue.duplicate_of else "",
            is_current=issue.id == current_id,
        )
        for issue in issues
    ]
    return Lane(outcome, cards, count=len(cards), refusal=_DROP_REFUSALS.get(outcome, ""))
