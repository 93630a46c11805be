"""Full-text search that cannot see the future.

A match is the cosine of TF-IDF vectors. A word's rarity is counted among the reachable issues alone, so a
later issue cannot move even the order of the results.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sprintboard.words import without_ending

# A word in a title counts as this many in a body.
TITLE_WEIGHT = 3
MAX_WORD_LENGTH = 40
_MAX_COUNT = 255

# Chinese and Japanese put no spaces between words, so each of their characters is a word.
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_IDEOGRAPHS}]|[^\W_{_IDEOGRAPHS}]{{2,}}")
_VERSION = re.compile(r"(?:\b[vV])?(?<!\d)(\d+(?:\.\d+)+)")
_CAMEL_CASE_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


@dataclass(frozen=True, slots=True)
class SearchIndex:
    """Each issue's terms, one issue after another, so that the earlier issues are a slice of the arrays."""

    vocabulary: dict[str, int]
    starts: NDArray[np.int32]
    """Where each issue begins in `terms` and `counts`, and then where the last one ends."""
    terms: NDArray[np.int32]
    counts: NDArray[np.uint8]

    @classmethod
    def of(cls, titles_and_bodies: Iterable[tuple[str, str]]) -> Self:
        vocabulary: dict[str, int] = {}
        starts, terms, counts = [0], [], []
        for title, body in titles_and_bodies:
            found = Counter(terms_in(title) * TITLE_WEIGHT + terms_in(body))
            terms += [vocabulary.setdefault(term, len(vocabulary)) for term in found]
            counts += [min(count, _MAX_COUNT) for count in found.values()]
            starts.append(len(terms))
        return cls(
            vocabulary, np.array(starts, np.int32), np.array(terms, np.int32), np.array(counts, np.uint8)
        )

    def best(self, query: str, *, before: int, count: int) -> list[tuple[int, float]]:
        """The position and match, from 0 to 1, of the best issues among the first `before`."""
        starts = self.starts[: before + 1]
        terms = self.terms[: starts[-1]]
        issues_with_term = np.bincount(terms, minlength=len(self.vocabulary))
        rarity = _rarity(issues_with_term, before)

        wanted = np.zeros_like(rarity)
        query_weights = []
        for term, times in Counter(terms_in(query)).items():
            number = self.vocabulary.get(term)
            # A word that no earlier issue has still counts against every match, as a word of one issue would.
            found_in = 0 if number is None else issues_with_term[number]
            query_weights.append((1 + np.log(times)) * _rarity(max(found_in, 1), before))
            if found_in:
                wanted[number] = query_weights[-1]
        if not wanted.any():
            return []

        weights = (1 + np.log(self.counts[: starts[-1]], dtype=np.float32)) * rarity[terms]
        positions = np.flatnonzero(np.diff(starts))
        products = np.add.reduceat(weights * wanted[terms], starts[positions])
        lengths = np.sqrt(np.add.reduceat(weights * weights, starts[positions]))
        # Rounded, so that a machine's last digits do not decide the order. A tie goes to the later issue.
        matches = np.round(products / lengths / np.linalg.norm(query_weights), 4)
        ranked = np.lexsort((positions, matches))[::-1][:count]
        return [(int(positions[row]), round(float(matches[row]), 2)) for row in ranked if products[row]]


def _rarity(found_in: int | NDArray[np.intp], issues: int) -> NDArray[np.float32]:
    return np.asarray(np.log((1 + issues) / (0.5 + found_in)), np.float32)


def terms_in(text: str) -> list[str]:
    versions, words = _VERSION.findall(text), _WORD.findall(_VERSION.sub(" ", text))
    return [
        *(term for word in words for term in _terms_of_word(word[:MAX_WORD_LENGTH])),
        *(term for version in versions for term in _terms_of_version(version[:MAX_WORD_LENGTH])),
    ]


def _terms_of_version(version: str) -> tuple[str, ...]:
    """3.6.4 counts as itself and as 3.6, so that a version of the same series is a nearer miss."""
    series = ".".join(version.split(".")[:2])
    return (version,) if series == version else (version, series)


@lru_cache(maxsize=50_000)
def _terms_of_word(word: str) -> tuple[str, ...]:
    """A name in code, such as FileSystem, counts as itself and as its parts."""
    parts = _CAMEL_CASE_PART.findall(word) if word.isascii() else []
    words = [word, *(part for part in parts if len(part) > 1)] if len(parts) > 1 else [word]
    return tuple(without_ending(term.casefold()) for term in words)
