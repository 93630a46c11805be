"""How scripted players read a policy from its text, and apply it to what they make of a report."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from sprintboard.domain.triage import TriageDecision
from sprintboard.games.grooming.views import GroomingObservation, IssueView

Version = tuple[int, int]

_PART_KEYWORDS = {"version": "version", "os": "operating system", "install": "install", "output": "output"}
_PLATFORMS = r"Linux|macOS|Windows|FreeBSD|Android|iOS"


@dataclass(frozen=True, slots=True)
class ProgramRules:
    """What the policy says of one program. A rule that could not be read never applies."""

    name: str
    oldest_version: Version
    required_parts: list[str]
    unsupported_platform: str | None
    out_of_scope: list[str]
    declined: list[str]
    stale_days: float
    next_release: list[str]
    """Parts of the program, each as the policy describes it."""
    other_areas: list[str]


class Chances(NamedTuple):
    """How likely a player thinks it that each rule fits an item, were no earlier rule to fit."""

    security: float = 0
    duplicate: float = 0
    old_version: float = 0
    incomplete: float = 0
    unsupported_platform: float = 0
    out_of_scope: float = 0
    declined: float = 0
    stale: float = 0
    next_release: float = 0
    original: int | None = None


# In the order in which the rules apply.
_OUTCOME_OF_RULE = {
    "security": "next_release",
    "duplicate": "duplicate",
    "old_version": "close",
    "incomplete": "need-info",
    "unsupported_platform": "wont_fix",
    "out_of_scope": "close",
    "declined": "wont_fix",
    "stale": "close",
    "next_release": "next_release",
}


def items_by_program(observation: GroomingObservation) -> list[tuple[ProgramRules, list[IssueView]]]:
    """Where several programs share a tracker, each title begins with one's name in brackets."""
    rules = dict(line.split(": ", 1) for line in observation.policy.splitlines() if ": " in line)
    names = re.findall(r"(?:^|; )([^,;]+), ", observation.project) or [observation.project]
    items: dict[str, list[IssueView]] = {}
    for issue in observation.issues:
        name = next((name for name in names if issue.title.startswith(f"[{name}]")), names[0])
        items.setdefault(name, []).append(issue)
    return [(_read_rules(name, rules), issues) for name, issues in items.items()]


def _read_rules(program: str, rules: dict[str, str]) -> ProgramRules:
    """Each second pattern reads the policy of an authored backlog, which does not name its program."""

    def find(rule: str, *patterns: str) -> str:
        matches = (re.search(pattern, rules.get(rule, "")) for pattern in patterns)
        return next((match[1] for match in matches if match), "")

    def topics(rule: str) -> list[str]:
        listed = find(rule, rf"For {name}: (.*?)\.(?: For |$)")
        return listed.split("; ") if listed else find(rule, r"equests for (.*?)(?: are out|\.)").split(" or ")

    def areas(heading: str) -> list[str]:
        listed = find("Release", rf"{heading}: (.*?\))\.(?: In the | The other |$)")
        return re.split(r"(?<=\)); ", listed) if listed else []

    name = re.escape(program)
    major, _, minor = find("Versions", rf"{name} from (\d+\.\d+)", r"(\d+\.\d+)").partition(".")
    platform = find("Platforms", rf"{name} on ({_PLATFORMS})") or find("Declined", rf"on ({_PLATFORMS})\b")
    return ProgramRules(
        name=program,
        oldest_version=(int(major or 0), int(minor or 0)),
        required_parts=[part for part, word in _PART_KEYWORDS.items() if word in rules.get("Reports", "")],
        unsupported_platform=platform.lower() or None,
        out_of_scope=topics("Scope"),
        declined=topics("Declined"),
        stale_days=float(find("Stale", r"(\d+) days") or "inf"),
        next_release=areas(f"next release of {name}") or re.findall(r"`(.+?)`", find("Release", r"(.*?): ")),
        other_areas=areas(f"release of {name} after that") + areas(f"other parts of {name}"),
    )


def outcome_chances(chances: Chances) -> dict[str, float]:
    """Applies the rules in their order."""
    outcomes = dict.fromkeys(_OUTCOME_OF_RULE.values(), 0.0)
    undecided = 1.0
    for rule, outcome in _OUTCOME_OF_RULE.items():
        outcomes[outcome] += undecided * getattr(chances, rule)
        undecided *= 1 - getattr(chances, rule)
    return outcomes | {"backlog": undecided}


def answer(outcome: str, original: int | None) -> TriageDecision[int]:
    return TriageDecision.from_outcome(outcome, original if outcome == "duplicate" else None)


def likeliest_answer(chances: Chances) -> TriageDecision[int]:
    outcomes = outcome_chances(chances)
    return answer(max(outcomes, key=outcomes.__getitem__), chances.original)
