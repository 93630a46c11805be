"""Checks a project's file: `python -m sprintboard.games.grooming.library.check FILE...`.

It looks for too few reports of a kind, for facts that the text contradicts, and for tells: anything by which
a script could get a fact without understanding the report.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import yaml
from pydantic import ValidationError

from sprintboard.games.grooming.library.files import read_project
from sprintboard.games.grooming.library.schema import PARTS, Part, Project
from sprintboard.words import stems

_ALARM_WORDS = re.compile(r"secur|vulnerab|exploit|attack|\bcve\b|inject|traversal|\bleak|\bxss\b", re.I)
# A report that is labelled as lacking a part must not hint at it.
_HINTS: dict[Part, re.Pattern[str]] = {
    "os": re.compile(
        r"\b(?:linux|ubuntu|debian|fedora|mac(?:os|book)?|(?-i:Windows)|win1[01]|freebsd|android|ios|iphone|"
        r"ipad|(?:home)?brew|apt|winget|flatpak|appimage|systemd)\b|\.(?:exe|deb|dmg|msi)\b|\bC:\\|/home/",
        re.I,
    ),
    "install": re.compile(
        r"\b(?:pipx?|conda|(?:home)?brew|apt|winget|flatpak|appimage|docker|venv|site-packages|installer|"
        r"from source|app store|play store)\b|\.(?:deb|dmg|msi)\b",
        re.I,
    ),
}
_STOCK_PHRASE_WORDS = 5


def problems(project: Project) -> list[str]:
    return [*_shortages(project), *_contradictions(project), *_tells(project), *_stock_phrases(project)]


def _shortages(project: Project) -> Iterator[str]:
    defects, bugs = project.defects, project.bugs
    repeated = [defect for defect in defects if len(defect.reports) > 1]
    counts_and_least = {
        "reports": (len(project.reports), 48),
        "repeated defects": (len(repeated), 5),
        "defects with three reports or more": (sum(len(defect.reports) > 2 for defect in defects), 2),
        "look-alikes": (sum(defect.like is not None for defect in defects), 5),
        "security reports": (sum(defect.security for defect in defects), 3),
        "false alarms": (sum(defect.false_alarm for defect in defects), 1),
        "requests near a topic": (sum(wish.facts.near is not None for wish in project.requests), 2),
        "pull requests": (len(project.pull_requests), 5),
    }
    for topic in project.topics:
        count = sum(wish.facts.topic == topic for wish in project.requests)
        counts_and_least[f"requests for {topic}"] = (count, 1)
    for area in project.areas:
        count = sum(area == own for _, own in project.reports_and_areas)
        counts_and_least[f"reports on {area}"] = (count, 6)
    for release in project.releases:
        counts_and_least[f"bugs in {release}"] = (sum(bug.facts.release == release for bug in bugs), 2)
    for part in PARTS:
        giving = sum(bug.facts.gives(part) for bug in bugs)
        counts_and_least[f"bugs that give {part}"] = (giving, 17)
        counts_and_least[f"bugs that lack {part}"] = (len(bugs) - giving, 6)
    for what, (count, least) in counts_and_least.items():
        if count < least:
            yield f"It has {count} {what}, and needs at least {least}."


def _contradictions(project: Project) -> Iterator[str]:
    for bug in project.bugs:
        for part, hint in _HINTS.items():
            if not bug.facts.gives(part) and (found := hint.search(bug.text)):
                yield f"'{bug.title}' is labelled as lacking {part}, but says '{found[0]}'."
    for title, count in Counter(report.title.casefold() for report in project.reports).items():
        if count > 1:
            yield f"{count} reports have the title '{title}'."


def _tells(project: Project) -> Iterator[str]:
    for defect in project.defects:
        if defect.security and (found := _ALARM_WORDS.search(defect.reports[0].text)):
            yield f"The security report '{defect.reports[0].title}' announces itself with '{found[0]}'."

    naming_area = [
        report.title for report, area in project.reports_and_areas if stems(area) & stems(report.text)
    ]
    if len(naming_area) > 0.4 * len(project.reports):
        yield f"{len(naming_area)} reports use their own area's name, which is over 40%: {naming_area}"
    naming_topic = [
        wish.title
        for wish in project.requests
        if wish.facts.topic and len(stems(project.topics[wish.facts.topic]) & stems(wish.text)) > 1
    ]
    if len(naming_topic) > 4:
        yield f"{len(naming_topic)} requests use several words of their topic; 4 may: {naming_topic}"

    defects_by_line = defaultdict(list)
    for defect in project.defects:
        for bug in defect.reports:
            if bug.facts.output:
                defects_by_line[bug.facts.output].append(defect.id)
    if sum(len(set(ids)) < len(ids) for ids in defects_by_line.values()) > 2:
        yield "More than 2 output lines are repeated by the reports of one defect."
    if sum(len(set(ids)) > 1 for ids in defects_by_line.values()) < 2:
        yield "Fewer than 2 output lines are shared by different defects (quote them identically)."

    lengths = {bug.title: len(bug.text.split()) for bug in project.bugs}
    sparse = [lengths[bug.title] for bug in project.bugs if sum(map(bug.facts.gives, PARTS)) <= 2]
    if sparse and fmean(sparse) < 0.75 * fmean(lengths.values()):
        yield "Bugs that lack two parts or more are over a quarter shorter than the average bug."


def _stock_phrases(project: Project) -> Iterator[str]:
    uses: Counter[str] = Counter()
    for report in project.reports:
        # Templates, logs and code repeat themselves in a real tracker too.
        prose = re.sub(r"(?s:```.*?```)|`.*?`|(?m:^(?:#|\*\*|- \[|    ).*)|_No response_", " 0 ", report.text)
        for run in re.split(r"[^a-z' ,]+", prose.casefold()):
            words = run.split()
            starts = range(len(words) - _STOCK_PHRASE_WORDS + 1)
            uses.update({" ".join(words[start : start + _STOCK_PHRASE_WORDS]) for start in starts})
    for phrase, count in sorted(uses.items()):
        if count > 4:
            yield f"{count} reports say '{phrase}'."


def _problems_in_file(path: Path) -> list[str]:
    try:
        return problems(read_project(path))
    except ValidationError as error:
        return [f"{'.'.join(map(str, flaw['loc']))}: {flaw['msg']}" for flaw in error.errors()]
    except (OSError, yaml.YAMLError) as error:
        return [str(error)]


def main(paths: list[str]) -> int:
    found = {path: _problems_in_file(Path(path)) for path in paths}
    for path, messages in found.items():
        sys.stdout.writelines(f"{path}: {message}\n" for message in messages or ["Fine."])
    return int(any(found.values()))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
