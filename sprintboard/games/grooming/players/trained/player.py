"""It reads a generated policy without error, and learns from `train` backlogs how to read a report.

For each rule, a classifier says how likely it is to fit, from the keyword script's findings, the report's own
words and its likeness to other texts. The player then gives the answer with the highest expected grade.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from sprintboard.domain.triage import PRIORITIES
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.players import PlayerFactory
from sprintboard.games.grooming.grading import SECURITY_PENALTY, WEIGHTS, Answers
from sprintboard.games.grooming.library import files
from sprintboard.games.grooming.players import lookup
from sprintboard.games.grooming.players.baselines import factory_from
from sprintboard.games.grooming.players.policy_reading import (
    Chances,
    answer,
    items_by_program,
    outcome_chances,
)
from sprintboard.games.grooming.players.trained.features import Features
from sprintboard.games.grooming.players.trained.word_models import WordModels
from sprintboard.games.grooming.tasks import BACKLOG_TASKS
from sprintboard.games.grooming.views import GroomingObservation

# About what share of a train backlog is kept, and what share is duplicates.
KEPT_SHARE = 0.55
DUPLICATE_SHARE = 0.13

_BUG_RULES = ("security", "duplicate", "old_version", "incomplete", "unsupported_platform", "next_release")
_REQUEST_RULES = ("out_of_scope", "declined", "next_release")


def trained(game: AnyGame, training_seeds: int) -> PlayerFactory:
    return factory_from(lambda observation: _decide(observation, *_train(game, training_seeds)))


def _decide(
    observation: GroomingObservation, word_models: WordModels, classifiers: dict[str, Any]
) -> Answers:
    answers, items = {}, len(observation.issues)
    for rules, issues in items_by_program(observation):
        features = Features(issues, rules, items, word_models)
        rows = [features.of(index) for index in range(len(issues))]
        chances = {
            question: classifier.predict_proba([row[question] for row in rows])[:, 1]
            for question, classifier in classifiers.items()
        }
        chances["duplicate"][0] = 0
        for index, issue in enumerate(issues):
            as_bug = Chances(**{rule: chances[rule][index] for rule in _BUG_RULES})
            if issue.is_pr:
                is_stale = issue.age_days > rules.stale_days
                readings = {Chances(stale=is_stale, next_release=as_bug.next_release): 1.0}
            else:
                as_request = Chances(**{rule: chances[rule][index] for rule in _REQUEST_RULES})
                readings = {as_bug: chances["bug"][index], as_request: 1 - chances["bug"][index]}
            outcome = _best_outcome(readings, items)
            answers[issue.id] = answer(outcome, original=issues[features.nearest_earlier(index)].id)
    return answers


def _best_outcome(readings: dict[Chances, float], items: int) -> str:
    """`readings` holds each way to read an item, with its likelihood."""
    gains: defaultdict[str, float] = defaultdict(float)
    for chances, likelihood in readings.items():
        outcomes = outcome_chances(chances)
        kept = sum(outcomes[priority] for priority in PRIORITIES)
        for outcome, chance in outcomes.items():
            gain = WEIGHTS["triage"] * chance
            if outcome in PRIORITIES:
                gain = WEIGHTS["triage"] * kept + WEIGHTS["priority"] / KEPT_SHARE * chance
            elif outcome == "duplicate":
                gain += WEIGHTS["duplicates"] / DUPLICATE_SHARE * chance
            gains[outcome] += likelihood * gain
        gains["next_release"] += likelihood * chances.security * SECURITY_PENALTY * items
    return max(gains, key=gains.__getitem__)


@cache
def _train(game: AnyGame, seeds: int) -> tuple[WordModels, dict[str, Any]]:
    # Imported here because it is slow to load, and only validation needs it.
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    word_models = WordModels(files.projects("train"))
    rows, labels = defaultdict(list), defaultdict(list)
    for task in BACKLOG_TASKS:
        for seed in range(seeds):
            opening = Environment(game, game.generated(task.id, "train", seed, game.options_type())).reset()
            assert isinstance(opening, GroomingObservation)
            for question, row, label in _examples(opening, word_models):
                rows[question].append(row)
                labels[question].append(label)
    return word_models, {
        question: make_pipeline(StandardScaler(), LogisticRegression()).fit(rows[question], labels[question])
        for question in rows
    }


def _examples(
    observation: GroomingObservation, models: WordModels
) -> Iterator[tuple[str, list[float], bool]]:
    """Each question about a train backlog, with its features and the library's answer."""
    for rules, issues in items_by_program(observation):
        [project] = [project for project in files.projects("train") if project.name == rules.name]
        features = Features(issues, rules, len(observation.issues), models)
        truths = dict(lookup.look_up(issues, rules, project))
        bug_bodies = {bug.body for bug in project.bugs}
        for index, issue in enumerate(issues):
            if issue.is_pr:
                continue
            row, is_bug = features.of(index), issue.body in bug_bodies
            yield "bug", row["bug"], is_bug
            for rule in _BUG_RULES if is_bug else _REQUEST_RULES:
                yield rule, row[rule], getattr(truths[issue.id], rule)
