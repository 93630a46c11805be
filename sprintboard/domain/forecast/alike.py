"""Finds the finished stories that are most like one that is being estimated."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from math import log, sqrt
from typing import NamedTuple

from sprintboard.words import stems

# Below this, two titles share only a common word or so.
MIN_SIMILARITY = 0.2
# A bug in a feature says less of its size than another feature does.
OTHER_KIND_WEIGHT = 0.6


class Described(NamedTuple):
    title: str
    kind: str


def most_alike(story: Described, finished: Sequence[Described], count: int) -> list[tuple[int, float]]:
    """The best of the `finished` stories, as (position, similarity). The earlier one wins a tie.

    Similarity is the cosine of the titles' words, in which a rare word weighs more.
    """
    wanted, candidates = stems(story.title), [stems(other.title) for other in finished]
    titles_with = Counter(word for words in (wanted, *candidates) for word in words)
    squared_weights = {word: log(1 + (1 + len(finished)) / times) ** 2 for word, times in titles_with.items()}

    def weight(words: set[str]) -> float:
        return sum(squared_weights[word] for word in words)

    scored = []
    for position, words in enumerate(candidates):
        if shared := wanted & words:
            cosine = weight(shared) / sqrt(weight(wanted) * weight(words))
            kind_weight = 1 if finished[position].kind == story.kind else OTHER_KIND_WEIGHT
            # Rounded, so that the order in which a set is added up cannot break a tie.
            scored.append((position, round(cosine * kind_weight, 3)))
    return nlargest(count, (one for one in scored if one[1] >= MIN_SIMILARITY), key=lambda one: one[1])
