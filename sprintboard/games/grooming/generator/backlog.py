"""Chooses the reports of a generated backlog."""

from collections import defaultdict
from collections.abc import Callable
from random import Random

from sprintboard.errors import ScenarioError
from sprintboard.games.core.types import Split, Task
from sprintboard.games.grooming.generator import wording
from sprintboard.games.grooming.generator.items import Item, as_issue, bugs_of, pull_requests_of, requests_of
from sprintboard.games.grooming.generator.policy import Policy
from sprintboard.games.grooming.generator.recipes import RECIPES, RULE_WEIGHTS, Recipe
from sprintboard.games.grooming.library import files
from sprintboard.games.grooming.library.schema import Defect, Project
from sprintboard.games.grooming.scenario import GroomingScenario, Issue

# Every backlog has each of these, and a duplicate.
OUTCOMES = ("next_release", "backlog", "wont_fix", "close", "need-info")
MAX_DRAWS = 20


def generate(task: Task, split: Split, rng: Random) -> GroomingScenario:
    recipe = RECIPES[task.id]
    projects = rng.sample(files.projects(split), recipe.projects)
    # Now and then a policy leaves no report with one of the outcomes, and another is drawn.
    for _ in range(MAX_DRAWS):
        policy = Policy.draw(projects, rng, two_releases=recipe.two_releases)
        issues = _numbered(_Picker(recipe, projects, policy, rng).pick(), policy, rng)
        if len(issues) == recipe.items and {issue.right_answer.outcome for issue in issues} >= {*OUTCOMES}:
            return GroomingScenario(
                id=task.id,
                title=task.title,
                difficulty=task.difficulty,
                project=wording.heading(projects),
                max_steps=recipe.max_steps,
                policy=wording.rules(policy, rng),
                issues=issues,
            )
    raise ScenarioError(f"The library's {projects[0].name} has too few reports for the {task.id} task.")


class _Picker:
    def __init__(self, recipe: Recipe, projects: list[Project], policy: Policy, rng: Random) -> None:
        self.recipe, self.projects, self.policy, self.rng = recipe, projects, policy, rng
        self.picked: list[Item] = []
        self.unused = [(project, defect) for project in projects for defect in project.defects]
        rng.shuffle(self.unused)

    def pick(self) -> list[Item]:
        recipe, rng = self.recipe, self.rng
        self._take(recipe.security_reports, lambda project, defect: defect.security)
        self._take(recipe.false_alarms, lambda project, defect: defect.false_alarm)
        self._take(
            recipe.repeated_defects,
            lambda project, defect: len(defect.reports) > 1,
            most_reports=recipe.most_reports_of_a_defect,
        )
        self._take(
            recipe.look_alikes,
            lambda project, defect: not defect.security and self._resembles_one_picked(project, defect),
        )
        stale_days = self.policy.stale_days
        changes = [item for project in self.projects for item in pull_requests_of(project, stale_days, rng)]
        self.picked += rng.sample(changes, recipe.pull_requests)
        self._fill(self._spare_items())
        return rng.sample(self.picked, len(self.picked))

    def _take(self, count: int, is_wanted: Callable[[Project, Defect], bool], most_reports: int = 1) -> None:
        """Picks reports of up to `count` unused defects."""
        taken = [pair for pair in self.unused if is_wanted(*pair)][:count]
        self.unused = [pair for pair in self.unused if not any(pair is other for other in taken)]
        for project, defect in taken:
            bugs = bugs_of(project, defect, self.rng)
            self.picked += self.rng.sample(bugs, min(most_reports, len(bugs)))

    def _resembles_one_picked(self, project: Project, defect: Defect) -> bool:
        picked = (item.defect for item in self.picked if item.project is project and item.defect)
        return any(defect.like == other.id or other.like == defect.id for other in picked)

    def _spare_items(self) -> list[Item]:
        """Every request, and one report of each unused defect that the recipe allows."""
        spares = [item for project in self.projects for item in requests_of(project, self.rng)]
        for project, defect in self.unused:
            is_barred_look_alike = not self.recipe.look_alikes and (
                defect.like or self._resembles_one_picked(project, defect)
            )
            if not (defect.security or is_barred_look_alike):
                spares.append(self.rng.choice(bugs_of(project, defect, self.rng)))
        return self.rng.sample(spares, len(spares))

    def _fill(self, spares: list[Item]) -> None:
        """Picks one item for each outcome, and then draws the rest by the rule that decides them."""
        missing = set(OUTCOMES)
        by_rule = defaultdict(list)
        for item in spares:
            ruling = self.policy.ruling(item)
            if (outcome := ruling.priority or ruling.decision) in missing:
                missing.remove(outcome)
                self.picked.append(item)
            else:
                by_rule[ruling.rule].append(item)
        while len(self.picked) < self.recipe.items and (rules := [r for r in by_rule if by_rule[r]]):
            [rule] = self.rng.choices(rules, [RULE_WEIGHTS[name] for name in rules])
            self.picked.append(by_rule[rule].pop())


def _numbered(items: list[Item], policy: Policy, rng: Random) -> tuple[Issue, ...]:
    """Each duplicate points at the latest report of its defect, which makes chains."""
    latest_reports: dict[tuple[str, str], int] = {}
    issues = []
    for number, item in enumerate(items, start=1):
        original = None
        if item.defect:
            original = latest_reports.get((item.project.name, item.defect.id))
            latest_reports[item.project.name, item.defect.id] = number
        ruling = policy.ruling(item, original)
        issues.append(as_issue(item, number, ruling, rng, names_project=len(policy.by_project) > 1))
    return tuple(issues)
