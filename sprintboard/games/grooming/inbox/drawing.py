"""Chooses an episode's inbox from a stretch of a tracker's history."""

from collections.abc import Sequence
from random import Random

from sprintboard.errors import ScenarioError
from sprintboard.games.grooming.inbox.tracker import Answer, TrackerIssue

INBOX_SIZE = 12
# A real inbox has one duplicate in dozens, which tells no players apart. The mix varies, so that it cannot be
# counted on. Closed issues are the fewest, since whether to close is what maintainers agree on least.
MIXES: tuple[dict[Answer, int], ...] = (
    {"duplicate": 5, "close": 2},
    {"duplicate": 4, "close": 3},
    {"duplicate": 4, "close": 2},
)
FEWEST: dict[Answer, int] = {"duplicate": 2, "close": 2, "keep": 6}
"""What a stretch must have of each answer. With less than a mix asks for, the inbox has more kept issues."""


def draw_inbox(stretch: Sequence[TrackerIssue], rng: Random) -> tuple[int, ...]:
    """Ids, in the order of filing. No two report one defect, so every original has to be searched for."""
    wanted = dict(rng.choice(MIXES))
    chosen: dict[int, int] = {}
    for answer in FEWEST:
        count = wanted.get(answer, INBOX_SIZE - len(chosen))
        candidates = [position for position, issue in enumerate(stretch) if issue.answer == answer]
        rng.shuffle(candidates)
        taken = 0
        while candidates and taken < count:
            position = candidates.pop()
            taken += chosen.setdefault(stretch[position].first_report, position) == position
        if not taken:
            raise ScenarioError(f"The tracker has no issue whose answer is '{answer}' to put in an inbox.")
    return tuple(stretch[position].id for position in sorted(chosen.values()))
