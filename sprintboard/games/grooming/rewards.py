"""The reward table of train mode."""

from sprintboard.games.grooming.scenario import PRIORITIES, Decision, Issue, Priority

MALFORMED = -0.02
REPEAT = -0.05
PRIORITISED_THE_DEAD = -0.05


def for_triage(issue: Issue, decision: Decision) -> float:
    if decision == issue.decision:
        return 0.10
    if decision == "close" and issue.decision in ("keep", "need-info"):
        return -0.15
    return -0.08 if decision == "duplicate" else -0.03


def for_duplicate(issue: Issue, *, right_target: bool) -> float:
    if issue.decision != "duplicate":
        return -0.08
    return 0.12 if right_target else -0.05


def for_priority(issue: Issue, priority: Priority) -> float:
    if issue.priority is None:
        return PRIORITISED_THE_DEAD
    return (0.08, 0.02, -0.04)[abs(PRIORITIES.index(priority) - PRIORITIES.index(issue.priority))]
