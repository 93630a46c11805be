"""A whole tracker's history, for the inbox task."""

from dataclasses import replace
from random import Random

from sprintboard.games.core.types import Split
from sprintboard.games.grooming.generator import wording
from sprintboard.games.grooming.generator.items import Ruling, as_issue, bugs_of, requests_of
from sprintboard.games.grooming.generator.policy import Policy
from sprintboard.games.grooming.library import files
from sprintboard.games.grooming.scenario import GroomingScenario, Rule

HISTORY_DAYS = 730

# Of a backlog's rules, those that settle whether an issue is kept, closed or a duplicate.
_RULE_NAMES = ("Order", "Security", "Duplicates", "Versions", "Scope")
_LAST_RULE = Rule(name="Otherwise", text="Keep every other bug and request.")
_KEPT = Ruling(_LAST_RULE.name, "keep", "backlog")


def generate_tracker(split: Split, rng: Random) -> GroomingScenario:
    """Every bug and request of the split's projects, in one tracker and in the order of their filing.

    Each is to be kept, closed, or marked as a duplicate of its defect's first report. Its `age_days` counts
    from its filing, and its title begins with its project's name.
    """
    projects = files.projects(split)
    policy = Policy.draw(projects, rng)
    items = [item for project in projects for item in requests_of(project, rng)]
    items += [item for project in projects for one in project.defects for item in bugs_of(project, one, rng)]
    rng.shuffle(items)
    ages = sorted((rng.randrange(HISTORY_DAYS) for _ in items), reverse=True)

    first_reports: dict[tuple[str, str], int] = {}
    issues = []
    for number, (item, age_days) in enumerate(zip(items, ages, strict=True), start=1):
        first = (
            first_reports.setdefault((item.project.name, item.defect.id), number) if item.defect else number
        )
        rulings = policy.rulings(item, original=first if first < number else None)
        ruling = next((ruling for ruling in rulings if ruling.rule in _RULE_NAMES), _KEPT)
        issues.append(as_issue(replace(item, age_days=age_days), number, ruling, rng, names_project=True))

    return GroomingScenario(
        id="tracker",
        title="A shared tracker",
        project=wording.heading(projects),
        max_steps=2 * len(issues) + 1,
        policy=(*wording.rules(policy, rng, names=_RULE_NAMES), _LAST_RULE),
        issues=tuple(issues),
    )
