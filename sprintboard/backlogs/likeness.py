"""Judges how likely an issue is to duplicate each of the earlier ones that `similarity.py` finds.

Shared words alone favour a series of chores, such as "Build on Debian 10" and "Build on Debian 11". So
likeness is the similarity of the text, less a share for each sign that two reports are separate work.
It runs from 0 to 1, and is not a probability. docs/trackers.md says how the numbers here were chosen.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import lru_cache

from sprintboard.backlogs.similarity import RECENCY_DAYS, TITLE_SHARE, Report, likely_originals, title_vectors
from sprintboard.words import without_ending

CUT_OFF = 0.7
"""The least likeness of a pair that is called a likely duplicate."""
DISCOUNT_PER_DOUBT = 0.3

# The search gives the title `TITLE_SHARE` of the weight. Mixing in this much more brings it to a half.
_EXTRA_TITLE_SHARE = (0.5 - TITLE_SHARE) / (1 - TITLE_SHARE)
_MAX_TITLE_LENGTH = 500
_NUMBER_OR_WORD = re.compile(r"\d+(?:\.\d+)*|[^\W\d_]+")
_CAMEL_CASE_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])")


def rank_originals(reports: Sequence[Report], queries: Sequence[int]) -> Iterator[list[tuple[int, float]]]:
    """For each position in `queries`, up to ten earlier reports as (position, likeness), likeliest first."""
    if not queries:
        return
    titles = title_vectors(reports).sorted_indices()
    for query, matches in zip(queries, likely_originals(reports, queries), strict=True):
        positions = [position for position, _ in matches]
        title_similarities = titles[positions].multiply(titles[[query] * len(positions)]).sum(axis=1).flat
        scored = []
        for (position, similarity), title_similarity in zip(matches, title_similarities, strict=True):
            likeness = (1 - _EXTRA_TITLE_SHARE) * similarity + _EXTRA_TITLE_SHARE * float(title_similarity)
            for doubt in _doubts(reports[query], reports[position]):
                likeness *= 1 - DISCOUNT_PER_DOUBT * doubt
            scored.append((position, likeness))
        scored.sort(key=lambda match: -match[1])
        # Whole percentages, so that a cut-off keeps exactly the pairs whose shown figure reaches it.
        yield [(position, round(likeness, 2)) for position, likeness in scored]


def _doubts(later: Report, earlier: Report) -> Iterator[float]:
    """Each sign that the two are separate work, from 0 to 1. A missing date is no sign."""
    later_words, earlier_words = _title_words(later.title), _title_words(earlier.title)
    if later_words == earlier_words:
        # A report that is filed again is a duplicate, however long ago the first was closed.
        return
    added, dropped = later_words - earlier_words, earlier_words - later_words
    mostly_agree = len(later_words & earlier_words) >= max(len(added), len(dropped))
    swaps_a_word = bool(added and dropped) and mostly_agree
    names_another_number = _has_number(added) and _has_number(dropped)
    was_closed_already = bool(later.created and earlier.closed and earlier.closed <= later.created)
    yield from (swaps_a_word, names_another_number, was_closed_already)
    if later.created and earlier.created:
        days_apart = abs(later.created - earlier.created) / timedelta(days=1)
        yield days_apart / (days_apart + RECENCY_DAYS)


@lru_cache(maxsize=4_096)
def _title_words(title: str) -> frozenset[str]:
    """Unlike the search's terms, these include short words and whole version numbers."""
    spaced = _CAMEL_CASE_JOINT.sub(" ", title[:_MAX_TITLE_LENGTH]).lower()
    return frozenset(map(without_ending, _NUMBER_OR_WORD.findall(spaced)))


def _has_number(words: frozenset[str]) -> bool:
    return any(word[0].isdigit() for word in words)
