"""What patterns and shared words can tell about a report. None was chosen with a `test` report in view."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log, sqrt

from sprintboard.games.grooming.players.policy_reading import ProgramRules, Version
from sprintboard.games.grooming.scenario import Report
from sprintboard.words import stems

PLATFORMS = {
    "windows": r"(?-i:Windows)|\bwin ?1[01]\b",
    "macos": r"\bi?mac(?:os|book)?\b|\bos x\b|sonoma|ventura|sequoia",
    "freebsd": r"freebsd",
    "android": r"android|\bpixel \d|galaxy",
    "ios": r"\bios\b|iphone|ipad",
    "linux": r"linux|ubuntu|debian|fedora|nixos|suse|\brhel\b|centos|manjaro|raspberry pi|gentoo|\barch\b",
}
INSTALL = (
    r"\b(?:(?:home)?brew|apt|dnf|yum|zypper|pacman|aur|apk|rpm|deb|dmg|msi|pkg|ppa|winget|scoop|choco\w*|"
    r"macports|ports|snap|flatpak|flathub|appimage|docker|podman|helm|pipx?|conda|cargo|npm|nix(?:pkgs)?|"
    r"asdf|tarball|portable|prebuilt|checkout|f-droid|testflight|\w*install\w*|compiled|"
    r"from (?:source|git)|built (?:from|with)|releases page|(?:app|play|microsoft) store)\b"
)
OUTPUT = (
    r"```|(?m:^    \S)|`[^`\n]*(?::|(?: [^-`\s]\S*){3})[^`\n]*`|"
    r"(?:says?|said|gives?|gets?|prints?|shows?|reported|message|error)\W{1,3}[\"“`]"
)
SECURITY = (
    r"\.\./|secret|\btoken|password|network key|private|"
    r"(?:no|without) (?:a )?(?:login|logging in|signing in)|"
    r"(?:some(?:one|body) else|other (?:people|user)|another user)'?s|stranger|executed|authorized_keys"
)
REQUEST = (
    r"\b(?:would (?:be|like|love|help)|i'd (?:like|love|pay)|i wish|could (?:we|you|there|it)|"
    r"please (?:add|let)|let (?:me|us)|proposal|feature|any chance|how about|an option|give me|i want)\b"
)

_NUMBER = re.compile(r"(?<![\d.])(\d+)\.(\d+)(\.\d+)?(?![\d%]|\.\d| ?(?:[KMGT]i?B|m?s)\b)")


def text_of(report: Report) -> str:
    return f"{report.title}\n{report.body}"


def says(report: Report, pattern: str) -> bool:
    return bool(re.search(pattern, text_of(report), re.IGNORECASE))


def platform_of(report: Report) -> str | None:
    return next((name for name, pattern in PLATFORMS.items() if says(report, pattern)), None)


def version_of(report: Report, rules: ProgramRules) -> Version | None:
    """Of the numbers near the supported version, the one that is most like the program's own."""
    text = text_of(report)
    candidates = []
    for found in _NUMBER.finditer(text):
        before = text[: found.start()].casefold().rstrip(" v:*")
        is_named = before.endswith((rules.name.casefold(), "version"))
        is_past = before.endswith(("back in", "back on", "since", "fine in", "worked in"))
        is_others = bool(re.search(r"[A-Z]\w+ $|firmware $", text[: found.start()][-30:])) and not is_named
        likeness = 2 * is_named + 2 * bool(found[3]) - is_others - 2 * is_past
        if abs(int(found[1]) - rules.oldest_version[0]) <= 1 and likeness >= 0:
            candidates.append((likeness, (int(found[1]), int(found[2]))))
    return max(candidates)[1] if candidates else None


def parts_of(report: Report, rules: ProgramRules) -> dict[str, bool]:
    """Whether it seems to give each thing that a policy may ask of a bug report."""
    return {
        "version": version_of(report, rules) is not None,
        "os": platform_of(report) is not None,
        "install": says(report, INSTALL),
        "output": says(report, OUTPUT),
    }


def is_request(report: Report, rules: ProgramRules) -> bool:
    if {"bug", "enhancement"} & {*report.labels}:
        return "enhancement" in report.labels
    return sum(parts_of(report, rules).values()) <= says(report, REQUEST)


class SharedWords:
    """Compares texts by the stems that they share. One that few of the reports use counts for more."""

    def __init__(self, reports: Sequence[Report]) -> None:
        self._uses = Counter(stem for report in reports for stem in stems(text_of(report)))
        self._report_count = len(reports)
        self._vectors: dict[str, dict[str, float]] = {}

    def similarity(self, one: str, other: str) -> float:
        weights = self._vector(other)
        return sum(weight * weights.get(stem, 0) for stem, weight in self._vector(one).items())

    def best_similarity(self, text: str, descriptions: Sequence[str]) -> float:
        return max((self.similarity(description, text) for description in descriptions), default=0)

    def _vector(self, text: str) -> dict[str, float]:
        if text not in self._vectors:
            # Sorted, so that sums are rounded alike in every process.
            weights = {
                stem: log((self._report_count + 2) / (self._uses[stem] + 1)) for stem in sorted(stems(text))
            }
            length = sqrt(sum(weight**2 for weight in weights.values()))
            self._vectors[text] = {stem: weight / length for stem, weight in weights.items()}
        return self._vectors[text]
