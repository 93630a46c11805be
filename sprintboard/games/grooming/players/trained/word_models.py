"""Bag-of-words models of the library's facts, for the trained player."""

from collections.abc import Sequence
from typing import Any

from sprintboard.games.grooming.library.schema import PARTS, Bug, Project
from sprintboard.games.grooming.players.keywords import text_of
from sprintboard.games.grooming.scenario import Report

# Words, and the marks that set logs and quotations apart.
_TOKEN = r"\w+|`+|\"|\n {4}|\.\./"


class WordModels:
    def __init__(self, projects: Sequence[Project]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        texts = [report.text for project in projects for report in project.reports]
        self._words = TfidfVectorizer(token_pattern=_TOKEN, ngram_range=(1, 2), sublinear_tf=True).fit(texts)
        self._letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True).fit(texts)
        self._letter_vectors: dict[str, Any] = {}
        self._scores: dict[str, dict[str, float]] = {}
        # A project that it learns from is scored by models that did not see it, as a new project would be.
        self._models_without = {
            project.name: self._fit([other for other in projects if other is not project])
            for project in projects
        }
        self._models = self._fit(projects)

    def _fit(self, projects: Sequence[Project]) -> dict[str, Any]:
        from sklearn.linear_model import LogisticRegression

        reports = [report for project in projects for report in project.reports]
        bugs = [(bug, defect) for project in projects for defect in project.defects for bug in defect.reports]
        bug_vectors = self._words.transform([bug.text for bug, _ in bugs])
        examples: dict[str, tuple[Any, list[bool]]] = {
            "bug": (
                self._words.transform([one.text for one in reports]),
                [isinstance(one, Bug) for one in reports],
            ),
            "security": (bug_vectors, [defect.security for _, defect in bugs]),
        }
        for part in PARTS:
            examples[part] = (bug_vectors, [bug.facts.gives(part) for bug, _ in bugs])
        return {
            fact: LogisticRegression(C=10, solver="liblinear", random_state=0).fit(vectors, labels)
            for fact, (vectors, labels) in examples.items()
        }

    def scores(self, report: Report, program: str) -> dict[str, float]:
        """The log odds that it is a bug, that it is a security report, and that it gives each part."""
        text = text_of(report)
        if text not in self._scores:
            vector, models = self._words.transform([text]), self._models_without.get(program, self._models)
            self._scores[text] = {fact: model.decision_function(vector)[0] for fact, model in models.items()}
        return self._scores[text]

    def spelling_similarities(self, texts: Sequence[str], others: Sequence[str]) -> Any:
        """A matrix of cosines, by runs of three to five letters."""
        return (self._stacked(texts) @ self._stacked(others).T).toarray()

    def _stacked(self, texts: Sequence[str]) -> Any:
        from scipy.sparse import vstack

        for text in texts:
            if text not in self._letter_vectors:
                self._letter_vectors[text] = self._letters.transform([text])
        return vstack([self._letter_vectors[text] for text in texts])
