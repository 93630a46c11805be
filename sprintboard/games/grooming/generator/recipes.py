"""How many items of which kinds each task's backlog holds."""

from typing import NamedTuple


class Recipe(NamedTuple):
    items: int
    max_steps: int
    repeated_defects: int
    most_reports_of_a_defect: int
    projects: int = 1
    """How many projects share the tracker."""
    look_alikes: int = 0
    security_reports: int = 0
    false_alarms: int = 0
    pull_requests: int = 0
    two_releases: bool = False


RECIPES = {
    "easy": Recipe(items=10, max_steps=60, repeated_defects=1, most_reports_of_a_defect=2),
    "medium": Recipe(
        items=30,
        max_steps=150,
        repeated_defects=3,
        most_reports_of_a_defect=3,
        look_alikes=3,
        pull_requests=3,
    ),
    "hard": Recipe(
        items=61,
        max_steps=300,
        repeated_defects=6,
        most_reports_of_a_defect=4,
        projects=2,
        look_alikes=6,
        security_reports=3,
        false_alarms=1,
        pull_requests=8,
        two_releases=True,
    ),
}

# The rest of a backlog is drawn by the rule that decides it, so that no one rule fills it.
RULE_WEIGHTS = {"Release": 8, "Reports": 3, "Versions": 1, "Platforms": 1, "Scope": 2, "Declined": 2}
