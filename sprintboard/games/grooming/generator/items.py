"""A library report on its way into a scenario."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from sprintboard.domain.triage import Decision, Priority
from sprintboard.games.grooming.library.schema import Bug, Defect, Project, PullRequest, Request
from sprintboard.games.grooming.scenario import AuthorType, Issue

MEAN_IDLE_DAYS = 110

_USUAL_LABELS = {Bug: "bug", Request: "enhancement"}
_STRAY_LABELS = ("question", "help wanted", "needs triage", "urgent")
# The reports are in outsiders' voices, so none is a maintainer's.
_ISSUE_AUTHORS: tuple[AuthorType, ...] = ("first_timer", "user", "user", "user", "contributor")
_PR_AUTHORS: tuple[AuthorType, ...] = ("user", "contributor", "contributor")


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    project: Project
    report: Bug | Request | PullRequest
    area: str
    age_days: int
    defect: Defect | None = None


class Ruling(NamedTuple):
    """An item's right answer, the rule that gives it, and the quotes that show that the rule fits."""

    rule: str
    decision: Decision
    priority: Priority | None = None
    evidence: tuple[str, ...] = ()
    duplicate_of: int | None = None


def bugs_of(project: Project, defect: Defect, rng: Random) -> list[Item]:
    return [Item(project, bug, defect.area, _idle_days(rng), defect) for bug in defect.reports]


def requests_of(project: Project, rng: Random) -> list[Item]:
    return [Item(project, request, request.facts.area, _idle_days(rng)) for request in project.requests]


def pull_requests_of(project: Project, stale_days: int, rng: Random) -> list[Item]:
    def idle_days() -> int:
        # Never close to the limit, so that no answer turns on how a day is counted.
        share_of_limit = rng.uniform(1.1, 2.5) if rng.random() < 0.4 else rng.uniform(0.05, 0.9)
        return int(stale_days * share_of_limit)

    return [Item(project, change, change.facts.area, idle_days()) for change in project.pull_requests]


def _idle_days(rng: Random) -> int:
    return int(rng.expovariate(1 / MEAN_IDLE_DAYS))


def as_issue(item: Item, number: int, ruling: Ruling, rng: Random, *, names_project: bool) -> Issue:
    """Its author and its labels are drawn without regard to the answer."""
    is_pr = isinstance(item.report, PullRequest)
    labels = []
    if not is_pr and rng.random() < 0.6:
        labels.append(_USUAL_LABELS[type(item.report)])
    if rng.random() < 0.2:
        labels.append(rng.choice(_STRAY_LABELS))
    return Issue(
        id=number,
        title=f"[{item.project.name}] {item.report.title}" if names_project else item.report.title,
        body=item.report.body,
        labels=tuple(labels),
        author_type=rng.choice(_PR_AUTHORS if is_pr else _ISSUE_AUTHORS),
        age_days=item.age_days,
        is_pr=is_pr,
        security=ruling.rule == "Security",
        **ruling._asdict(),
    )
