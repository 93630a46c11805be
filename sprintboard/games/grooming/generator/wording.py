"""Puts a policy into words. Every split uses the same ones, so that only the reports are held out."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from sprintboard.games.grooming.generator.policy import Policy, ProjectPolicy
from sprintboard.games.grooming.library.schema import Part, Platform, Project
from sprintboard.games.grooming.scenario import Rule
from sprintboard.words import listed

# By name, in the order in which they apply. Each rule's wordings mean the same.
WORDINGS = {
    "Order": ("Apply the first of these rules that fits.",),
    "Security": (
        "A bug that exposes secrets or private data, lets someone in who should be kept out, or lets an "
        "outsider write files or run code is kept for the next release, whatever its author calls it. "
        "One that only sounds alarming goes on to the next rule.",
        "Keep every vulnerability for the next release, even if its reporter has not noticed that it is one: "
        "exposed secrets or private data, access that should be refused, or an outsider writing files or "
        "running code. A false alarm is an ordinary bug.",
    ),
    "Duplicates": (
        "A bug with the same cause as an earlier item in the same program is a duplicate of it, whatever "
        "became of that item. The same symptom or message is not enough.",
        "One defect, one issue: a later report of the same fault in the same program is a duplicate, however "
        "the first one is decided. Bugs that look alike but have different causes are not.",
    ),
    "Versions": (
        "Close a bug whose author runs a version that we no longer support. Only a version's first two "
        "numbers count. A bug that gives no version goes on to the next rule. We support {supported}.",
        "We fix {supported}, going by a version's first two numbers. Close a bug if its author is running "
        "anything older. If it gives no version, this rule does not fit.",
    ),
    "Reports": (
        "A bug report must give {all_parts}. Otherwise ask for more information.",
        "Ask for more information when a bug report lacks {any_part}.",
    ),
    "Platforms": (
        "Keep a bug as won't fix if its author runs {platforms}.",
        "Nobody here maintains {platforms}. A bug from someone who runs it there stays open as won't fix.",
    ),
    "Scope": (
        "Close a request for any of these, which are out of scope. {out_of_scope}",
        "We will never build these, so a request for one is closed. {out_of_scope}",
    ),
    "Declined": (
        "A request for any of these stays open as won't fix. {declined}",
        "Nobody here will work on these, so keep a request for one as won't fix. {declined}",
    ),
    "Stale": (
        "Close a pull request that has been idle for more than {stale_days} days. Issues never go stale.",
        "A pull request, but never an issue, is closed once it has been idle for over {stale_days} days.",
    ),
    "Release": (
        "Keep all else. It is for the next release if the part that it mainly concerns is in that release, "
        "and is otherwise backlog. {releases}",
        "Every other bug, request and pull request is kept. Go by the part of the program that it "
        "mainly concerns: what is not in the next release is backlog. {releases}",
    ),
}

PART_NAMES: dict[Part, str] = {
    "version": "the number of the version that its author runs",
    "os": "the operating system (naming a distribution or a device that implies one will do)",
    "install": "how the program was installed (a word such as 'apt', 'Docker' or 'compiled' will do)",
    "output": "an error message or a line of output, quoted word for word",
}
PLATFORM_NAMES: dict[Platform, str] = {
    "linux": "Linux",
    "macos": "macOS",
    "windows": "Windows",
    "freebsd": "FreeBSD",
    "android": "Android",
    "ios": "iOS",
}


def rules(policy: Policy, rng: Random, names: Iterable[str] = WORDINGS) -> tuple[Rule, ...]:
    def for_each_project(clause: Callable[[ProjectPolicy], str]) -> list[str]:
        return [clause(own) for own in policy.by_project.values()]

    parts = [PART_NAMES[part] for part in policy.required_parts]
    facts = {
        "supported": listed(for_each_project(_supported)),
        "all_parts": ", and ".join(parts),
        "any_part": ", or lacks ".join(parts),
        "platforms": listed(for_each_project(_platform), "or"),
        "out_of_scope": " ".join(for_each_project(lambda own: _topics(own, own.out_of_scope))),
        "declined": " ".join(for_each_project(lambda own: _topics(own, own.declined))),
        "stale_days": policy.stale_days,
        "releases": " ".join(for_each_project(_releases)),
    }
    return tuple(Rule(name=name, text=rng.choice(WORDINGS[name]).format(**facts)) for name in names)


def heading(projects: Sequence[Project]) -> str:
    """What the tracker is for, as a scenario's `project`."""
    return "; ".join(f"{project.name}, {project.about}" for project in projects)


def _supported(own: ProjectPolicy) -> str:
    return f"{own.project.name} from {own.supported_releases[0]} on"


def _platform(own: ProjectPolicy) -> str:
    return f"{own.project.name} on {PLATFORM_NAMES[own.unsupported_platform]}"


def _topics(own: ProjectPolicy, topics: Iterable[str]) -> str:
    return f"For {own.project.name}: {'; '.join(own.project.topics[topic] for topic in topics)}."


def _releases(own: ProjectPolicy) -> str:
    """It describes every part, so that a reader can choose the one that fits best."""
    name, areas = own.project.name, own.project.areas
    unplanned = [area for area in areas if area not in (*own.next_release, *own.later_release)]
    plans = {
        f"In the next release of {name}": own.next_release,
        f"In the release of {name} after that": own.later_release,
        f"The other parts of {name}": unplanned,
    }
    return " ".join(
        f"{plan}: {'; '.join(f'{area} ({areas[area]})' for area in planned)}."
        for plan, planned in plans.items()
        if planned
    )
