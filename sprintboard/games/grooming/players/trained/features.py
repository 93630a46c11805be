"""What can be measured of one program's items, as input to the trained player's classifiers."""

import re
from collections.abc import Sequence
from math import log
from typing import Any

import numpy as np

from sprintboard.games.grooming.players import keywords
from sprintboard.games.grooming.players.keywords import SharedWords, says, text_of
from sprintboard.games.grooming.players.policy_reading import ProgramRules
from sprintboard.games.grooming.players.trained.word_models import WordModels
from sprintboard.games.grooming.views import IssueView

# Only a backlog larger than this holds security reports.
_LARGE_BACKLOG = 40
_TINY = 1e-9
_QUOTED_LINE = re.compile(r'(?:[`"]|^    |```\n)([^`"\n]{20,})(?=[`"]|$)', re.MULTILINE)


class Features:
    def __init__(self, issues: list[IssueView], rules: ProgramRules, items: int, models: WordModels) -> None:
        self.issues, self.rules, self.items, self.models = issues, rules, items, models
        self.texts = [text_of(issue) for issue in issues]
        self.words = SharedWords(issues)
        self.seem_bugs = np.array([not (one.is_pr or keywords.is_request(one, rules)) for one in issues])
        self.likeness = self._likeness_to(self.texts)
        np.fill_diagonal(self.likeness, 0)

        # A report that shares no word with its part of the program may resemble another that does.
        direct = self._likeness_to([*rules.next_release, *rules.other_areas, ""])
        neighbours = self.likeness**2 / ((self.likeness**2).sum(axis=1, keepdims=True) + _TINY)
        self.areas = (direct, neighbours @ direct)

        # In the library, two reports that quote the same line are look-alikes, and never duplicates.
        lines = [_QUOTED_LINE.findall(text) for text in self.texts]
        quotes = np.array([[any(line in text for line in own) for text in self.texts] for own in lines])
        self.likeness[quotes | quotes.T] = 0

        self.out_of_scope = self._likeness_to(rules.out_of_scope).max(axis=1)
        self.declined = self._likeness_to(rules.declined).max(axis=1)

    def of(self, index: int) -> dict[str, list[float]]:
        """By the question that they bear on: whether it is a bug, and whether each rule fits."""
        issue, rules = self.issues[index], self.rules
        scores, parts = self.models.scores(issue, rules.name), keywords.parts_of(issue, rules)
        version = keywords.version_of(issue, rules)
        lacks = [part in rules.required_parts and not given for part, given in parts.items()]
        labels = ["bug" in issue.labels, "enhancement" in issue.labels]
        topics = [self.out_of_scope[index], self.declined[index]]
        is_large = self.items > _LARGE_BACKLOG
        return {
            "bug": [
                self.seem_bugs[index],
                scores["bug"],
                says(issue, keywords.REQUEST),
                *labels,
                *parts.values(),
            ],
            "security": [says(issue, keywords.SECURITY), scores["security"], is_large],
            "duplicate": self._of_duplicate(index),
            "old_version": [version is not None and version < rules.oldest_version, version is None],
            "incomplete": [
                any(lacks),
                *lacks,
                *(scores[part] * (part in rules.required_parts) for part in parts),
            ],
            "unsupported_platform": [keywords.platform_of(issue) == rules.unsupported_platform],
            "out_of_scope": [*topics, *np.sqrt(topics), topics[0] > topics[1]],
            "declined": [*topics, *np.sqrt(topics)],
            "next_release": self._of_release(index),
        }

    def nearest_earlier(self, index: int) -> int:
        """The first item has none, and is its own."""
        return int((self.likeness[index] * self.seem_bugs)[:index].argmax()) if index else 0

    def _likeness_to(self, others: Sequence[str]) -> Any:
        by_words = [[self.words.similarity(other, text) for other in others] for text in self.texts]
        return np.array(by_words) + self.models.spelling_similarities(self.texts, others)

    def _of_duplicate(self, index: int) -> list[float]:
        nearest = self.nearest_earlier(index)
        likeness, areas = self.likeness[index, nearest], self.areas[0] + self.areas[1]
        return [
            likeness,
            likeness**2,
            likeness / (self.likeness[index].max() + _TINY),
            likeness / (self.likeness[nearest].max() + _TINY),
            likeness - self.likeness[index].mean(),
            areas[index].argmax() == areas[nearest].argmax(),
            self.words.similarity(self.issues[index].title, self.issues[nearest].title),
            index / len(self.issues),
            log(len(self.issues)),
        ]

    def _of_release(self, index: int) -> list[float]:
        planned = len(self.rules.next_release)
        margins = [one[index, :planned].max(initial=0) - one[index, planned:].max() for one in self.areas]
        return [*margins, *np.sign(margins), planned / (planned + len(self.rules.other_areas) + _TINY)]
