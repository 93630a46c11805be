"""A known weakness: the library is public, so a player that holds it can look each report's facts up.

It reads the policy from the observation and shares no rule with the generator. So its full marks also prove
that every answer follows from the policy's text and the report's facts.
"""

from collections.abc import Iterator, Sequence
from typing import get_args

from sprintboard.domain.triage import TriageDecision
from sprintboard.games.core.types import Split
from sprintboard.games.grooming.library import files
from sprintboard.games.grooming.library.schema import PARTS, Bug, Project, Request
from sprintboard.games.grooming.players.policy_reading import (
    Chances,
    ProgramRules,
    items_by_program,
    likeliest_answer,
)
from sprintboard.games.grooming.views import GroomingObservation, IssueView


def decide(observation: GroomingObservation) -> dict[int, TriageDecision[int]]:
    """It leaves undecided whatever is not in the library."""
    projects = {project.name: project for split in get_args(Split) for project in files.projects(split)}
    return {
        number: likeliest_answer(chances)
        for rules, issues in items_by_program(observation)
        if rules.name in projects
        for number, chances in look_up(issues, rules, projects[rules.name])
    }


def look_up(
    issues: Sequence[IssueView], rules: ProgramRules, project: Project
) -> Iterator[tuple[int, Chances]]:
    """For each item's number, which rules fit it."""
    reports = {report.body: (report, area) for report, area in project.reports_and_areas}
    defects = {bug.body: defect for defect in project.defects for bug in defect.reports}
    first_reports: dict[str, int] = {}
    for issue in issues:
        if issue.body not in reports:
            continue
        report, area = reports[issue.body]
        if isinstance(report, Bug):
            defect = defects[issue.body]
            first = first_reports.setdefault(defect.id, issue.id)
            chances = _bug_chances(report, rules)._replace(
                security=defect.security, duplicate=first < issue.id, original=first
            )
        elif isinstance(report, Request):
            topic = report.facts.topic and project.topics[report.facts.topic]
            chances = Chances(out_of_scope=topic in rules.out_of_scope, declined=topic in rules.declined)
        else:
            chances = Chances(stale=issue.age_days > rules.stale_days)
        yield issue.id, chances._replace(next_release=f"{area} ({project.areas[area]})" in rules.next_release)


def _bug_chances(bug: Bug, rules: ProgramRules) -> Chances:
    facts = bug.facts
    release = facts.release and tuple(map(int, facts.release.split(".")))
    return Chances(
        old_version=isinstance(release, tuple) and release < rules.oldest_version,
        incomplete=any(part in rules.required_parts and not facts.gives(part) for part in PARTS),
        unsupported_platform=facts.os is not None and facts.os[0] == rules.unsupported_platform,
    )
