"""Finds, for an issue, the earlier ones most like it. `likeness.py` then judges which are duplicates.

Similarity is the cosine of TF-IDF vectors: three parts the whole report, one part its title alone. In the
ranking it counts up to double for a recent issue, since a fault tends to be reported twice while it is fresh.

NumPy, SciPy and scikit-learn are imported inside functions: they are slow to load, and only a worker needs
them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from sprintboard.words import without_ending

TITLE_SHARE = 0.25
# The bonus for being recent is halved at this distance.
RECENCY_DAYS = 30
# Each query needs a dense row of similarities, so this bounds the memory.
QUERIES_PER_BATCH = 100

_SECONDS_PER_DAY = 86_400
_WORD = re.compile(r"[^\W_]+")
_CAMEL_CASE_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


class Report(NamedTuple):
    title: str
    body: str
    created: datetime | None
    closed: datetime | None = None


def likely_originals(
    reports: Sequence[Report], queries: Sequence[int], count: int = 10
) -> Iterator[list[tuple[int, float]]]:
    """For each position in `queries`, the best of the reports before it, as (position, similarity)."""
    import numpy as np

    vectors = _vectors(reports)
    vectors_by_term = vectors.T.tocsr()
    days = np.array(
        [report.created.timestamp() / _SECONDS_PER_DAY if report.created else np.nan for report in reports]
    )
    for start in range(0, len(queries), QUERIES_PER_BATCH):
        batch = list(queries[start : start + QUERIES_PER_BATCH])
        batch_similarities = (vectors[batch] @ vectors_by_term).toarray()
        for query, similarities in zip(batch, batch_similarities, strict=True):
            days_apart = abs(days[query] - days[:query])
            # A report with no date gets no bonus.
            recency = np.nan_to_num(1 / (1 + days_apart / RECENCY_DAYS))
            scores = similarities[:query] * (1 + recency)
            best = np.argpartition(-scores, count)[:count] if query > count else np.arange(query)
            ranked = sorted(best, key=lambda position: -scores[position])
            yield [(int(position), float(similarities[position])) for position in ranked if scores[position]]


def title_vectors(reports: Sequence[Report]) -> Any:
    """One sparse row for each report. The dot product of two rows is the similarity of their titles."""
    return _tf_idf(report.title for report in reports)


def _vectors(reports: Sequence[Report]) -> Any:
    """One row for each report. The dot product of two rows is their similarity."""
    from scipy.sparse import hstack

    whole_reports = _tf_idf(f"{report.title} {report.body}" for report in reports)
    titles = title_vectors(reports)
    return hstack([whole_reports * (1 - TITLE_SHARE) ** 0.5, titles * TITLE_SHARE**0.5], format="csr")


def _tf_idf(texts: Iterable[str]) -> Any:
    import numpy as np
    from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

    # Hashing keeps no vocabulary, so a tracker full of stack traces cannot fill the memory.
    counter = HashingVectorizer(
        analyzer=_terms, n_features=2**22, alternate_sign=False, norm=None, dtype=np.float32
    )
    return TfidfTransformer(sublinear_tf=True).fit_transform(counter.transform(texts))


def _terms(text: str) -> list[str]:
    return [term for word in _WORD.findall(text) for term in _terms_of_word(word[:100])]


@lru_cache(maxsize=100_000)
def _terms_of_word(word: str) -> tuple[str, ...]:
    """A name in code, such as FileSystem, counts as itself and as its parts."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    parts = _CAMEL_CASE_PART.findall(word) if word.isascii() else []
    words = [word, *parts] if len(parts) > 1 else [word]
    return tuple(
        without_ending(term)
        for term in map(str.lower, words)
        if len(term) > 1 and term not in ENGLISH_STOP_WORDS
    )
