"""Grooming decisions as a POSIX shell script that carries them out with GitHub's `gh`.

Text from a tracker reaches the script only as a quoted argument, and never in a shell comment, which a line
break would end. None of it is posted to GitHub, where a title could mention people or link other issues.
"""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sprintboard.domain.triage import TriageDecision

LABEL_OF_OUTCOME = {
    "next_release": "next-release",
    "backlog": "backlog",
    "need-info": "needs-info",
    "wont_fix": "wontfix",
}

_CLOSING_OUTCOMES = ("close", "wont_fix", "duplicate")
_MAX_SHOWN_LENGTH = 200
_KEY = re.compile(r"(?:(?P<repository>[\w.-]+/[\w.-]+)#)?(?P<number>\d+)", re.ASCII)
_HEADER = """\
#!/bin/sh
# Grooming decisions from SprintBoard. Read them, sign in with `gh auth login`, and run this file with `sh`.
# A command without --repo acts on the repository that GH_REPO names, or else on the current folder's.
# For GitHub Enterprise, set GH_HOST.
# The script stops when an issue cannot be changed, and can then be run again.
set -eu
"""


class DecidedIssue(NamedTuple):
    key: str
    title: str
    triage: TriageDecision[str]


class _Address(NamedTuple):
    repository: str
    """'' leaves the choice to `gh`."""
    number: str


def gh_script(issues: Sequence[DecidedIssue], repository: str = "") -> str:
    """`repository` is that of the issues whose key is a bare number."""
    created_labels: set[tuple[str, str]] = set()
    blocks = ["\n".join(_lines(issue, repository, created_labels)) for issue in _without_chains(issues)]
    return _HEADER + "".join(f"\n{block}\n" for block in blocks if block)


def _without_chains(issues: Sequence[DecidedIssue]) -> Iterator[DecidedIssue]:
    """A reporter is sent to the end of a chain of duplicates, not to an issue that the script also closes."""
    original_of = {issue.key: issue.triage.duplicate_of for issue in issues if issue.triage.duplicate_of}
    for issue in issues:
        # A board refuses a circle of duplicates, so every chain ends.
        while (original := original_of.get(issue.key)) in original_of:
            original_of[issue.key] = original_of[original]
        yield issue._replace(triage=issue.triage._replace(duplicate_of=original))


def _lines(issue: DecidedIssue, repository: str, created_labels: set[tuple[str, str]]) -> Iterator[str]:
    outcome, original_key = issue.triage.outcome, issue.triage.duplicate_of
    label = LABEL_OF_OUTCOME.get(outcome)
    if not label and outcome not in _CLOSING_OUTCOMES:
        return
    address = _address(issue.key, repository)
    original = _address(original_key, repository) if original_key else None
    if address is None or (original_key and original is None):
        bad_key = original_key if address else issue.key
        yield _print(f"Skipped {issue.key}: {bad_key} is not a GitHub issue's number.") + " >&2"
        return

    yield _print(f"{issue.key} {outcome}: {issue.title}")
    if label:
        if (address.repository, label) not in created_labels:
            created_labels.add((address.repository, label))
            yield _gh(address, "label", "create", label) + " || true  # It may exist already."
        yield _gh(address, "issue", "edit", address.number, "--add-label", label)
    if outcome in _CLOSING_OUTCOMES:
        comment = ("--comment", f"Duplicate of {_reference(original, address)}") if original else ()
        yield _gh(address, "issue", "close", address.number, "--reason", "not planned", *comment)


def _address(key: str, repository: str) -> _Address | None:
    match = _KEY.fullmatch(key)
    return _Address(match["repository"] or repository, match["number"]) if match else None


def _reference(target: _Address, source: _Address) -> str:
    return f"{'' if target.repository == source.repository else target.repository}#{target.number}"


def _gh(address: _Address, *arguments: str) -> str:
    repository = ("--repo", address.repository) if address.repository else ()
    return shlex.join(("gh", *arguments, *repository))


def _print(text: str) -> str:
    """Control characters become spaces, so that a title cannot redraw the terminal or pose as a command."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:_MAX_SHOWN_LENGTH])
    return f"printf '%s\\n' {shlex.quote(printable)}"
