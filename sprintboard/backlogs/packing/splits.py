"""Cuts a tracker's history into train, validation and test, or says why it has too few answers for that."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from sprintboard.errors import InvalidInput
from sprintboard.games.core.types import SPLITS, Split
from sprintboard.games.grooming.inbox.drawing import FEWEST
from sprintboard.games.grooming.inbox.pack import SplitSummary
from sprintboard.games.grooming.inbox.tracker import ANSWERS, Answer, TrackerIssue

# Duplicates are the scarcest answer, so the cuts fall where these shares of them have been filed.
CUTS = (0.4, 0.6)
FEWEST_IN_ALL: dict[Answer, int] = {answer: 5 * count for answer, count in FEWEST.items()}
"""The smallest split has a fifth of the duplicates."""

_NAMES = {"keep": "issues that were fixed", "close": "issues closed without a fix", "duplicate": "duplicates"}
_ADVICE = {
    "keep": "Export the closed issues too, with their resolutions.",
    "close": "Export the closed issues too, with their resolutions.",
    "duplicate": "A duplicate counts if it was resolved as one, and is linked to an earlier issue. "
    "Export the issue links too, or give a file of pairs.",
}


class TooFewLabels(InvalidInput):
    """The tracker cannot make an exam that tells players apart."""


def split_by_time(issues: Sequence[TrackerIssue], first_day: date, account: str) -> dict[Split, SplitSummary]:
    """`account` says how many issues are labelled, and why the others are not. A refusal begins with it."""
    totals = _count_answers(issues)
    if lacking := [answer for answer in ANSWERS if totals[answer] < FEWEST_IN_ALL[answer]]:
        needs = [f"{FEWEST_IN_ALL[answer]} {_NAMES[answer]} (it has {totals[answer]})" for answer in lacking]
        advice = dict.fromkeys(_ADVICE[answer] for answer in lacking)
        raise TooFewLabels(" ".join([account, f"That is too few: a pack needs {', '.join(needs)}.", *advice]))

    duplicates = [position for position, issue in enumerate(issues) if issue.answer == "duplicate"]
    bounds = [0, *(duplicates[round(cut * len(duplicates)) - 1] + 1 for cut in CUTS), len(issues)]
    splits = {}
    for split, start, end in zip(SPLITS, bounds, bounds[1:], strict=False):
        first, last = (first_day + timedelta(issues[position].day) for position in (start, end - 1))
        answers = _count_answers(issues[start:end])
        for answer, fewest in FEWEST.items():
            if answers[answer] < fewest:
                raise TooFewLabels(
                    f"{account} That is too few: the {split} split, from {first} to {last}, needs {fewest} "
                    f"{_NAMES[answer]} (it has {answers[answer]}). Export a longer history."
                )
        splits[split] = SplitSummary(start=start, end=end, first_day=first, last_day=last, answers=answers)
    return splits


def _count_answers(issues: Sequence[TrackerIssue]) -> dict[Answer, int]:
    counts = Counter(issue.answer for issue in issues)
    return {answer: counts[answer] for answer in ANSWERS}
