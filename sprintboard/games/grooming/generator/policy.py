"""What a drawn policy says, and how it rules on an item. `wording.py` puts it into words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from sprintboard.games.grooming.generator.items import Item, Ruling
from sprintboard.games.grooming.library.schema import (
    PARTS,
    Bug,
    Part,
    Platform,
    Project,
    PullRequest,
    Request,
)


@dataclass(frozen=True, slots=True)
class ProjectPolicy:
    """The part of a policy that concerns one project."""

    project: Project
    supported_releases: Sequence[str]
    unsupported_platform: Platform
    out_of_scope: Sequence[str]
    declined: Sequence[str]
    next_release: Sequence[str]
    later_release: Sequence[str]

    @classmethod
    def draw(cls, project: Project, rng: Random, *, two_releases: bool) -> Self:
        topics = rng.sample(list(project.topics), 4)
        areas = rng.sample(list(project.areas), len(project.areas))
        release_size = rng.choice((2, 3))
        # No project gives up on the platform that most of its users are on.
        platforms = Counter(bug.facts.os[0] for bug in project.bugs if bug.facts.os)
        return cls(
            project=project,
            supported_releases=project.releases[rng.choice((1, 2, 2, 3)) :],
            unsupported_platform=rng.choice(platforms.most_common()[1:])[0],
            out_of_scope=topics[:2],
            declined=topics[2:],
            next_release=areas[:release_size],
            later_release=areas[release_size : release_size + 1] if two_releases else [],
        )


@dataclass(frozen=True, slots=True)
class Policy:
    by_project: Mapping[str, ProjectPolicy]
    required_parts: Sequence[Part]
    stale_days: int

    @classmethod
    def draw(cls, projects: Sequence[Project], rng: Random, *, two_releases: bool = False) -> Self:
        return cls(
            by_project={
                project.name: ProjectPolicy.draw(project, rng, two_releases=two_releases)
                for project in projects
            },
            required_parts=rng.sample(PARTS, rng.choice((1, 2))),
            stale_days=rng.choice((30, 45, 60, 90, 120, 180, 270)),
        )

    def rulings(self, item: Item, original: int | None = None) -> Iterator[Ruling]:
        """Every rule that fits, in the order in which they apply. `original` reported its defect earlier."""
        own, report = self.by_project[item.project.name], item.report
        key = (report.facts.key,)
        if item.defect and item.defect.security:
            yield Ruling("Security", "keep", "next_release", key)
        if original:
            yield Ruling("Duplicates", "duplicate", evidence=key, duplicate_of=original)
        match report:
            case Bug():
                yield from self._rulings_on_bug(report, own)
            case Request() if report.facts.topic in own.out_of_scope:
                yield Ruling("Scope", "close", evidence=key)
            case Request() if report.facts.topic in own.declined:
                yield Ruling("Declined", "keep", "wont_fix", key)
            case PullRequest() if item.age_days > self.stale_days:
                yield Ruling("Stale", "close")
        yield Ruling("Release", "keep", "next_release" if item.area in own.next_release else "backlog", key)

    def ruling(self, item: Item, original: int | None = None) -> Ruling:
        return next(self.rulings(item, original))

    def _rulings_on_bug(self, bug: Bug, own: ProjectPolicy) -> Iterator[Ruling]:
        facts = bug.facts
        if facts.version and facts.release not in own.supported_releases:
            yield Ruling("Versions", "close", evidence=(facts.version,))
        if not all(map(facts.gives, self.required_parts)):
            yield Ruling("Reports", "need-info")
        if facts.os and facts.os[0] == own.unsupported_platform:
            yield Ruling("Platforms", "keep", "wont_fix", (facts.os[1],))
