"""What a careful player can infer from the board: values, biases, efforts and paces.

Every error in the game is a factor, so beliefs are normal distributions of logarithms.
"""

from collections.abc import Iterable
from math import exp, log, sqrt
from random import Random
from typing import NamedTuple

from sprintboard.games.campaign.players.clues import clues
from sprintboard.games.campaign.players.wits import Wits
from sprintboard.games.campaign.signs import Sign
from sprintboard.games.campaign.views import BoardView, DeveloperView, FeatureView, StoryView


class Belief(NamedTuple):
    centre: float
    variance: float

    @property
    def mean(self) -> float:
        return exp(self.centre + self.variance / 2)

    @property
    def spread(self) -> float:
        return sqrt(self.variance)

    def deviation(self, spreads: float) -> float:
        return exp(self.centre + spreads * self.spread)

    def draw(self, rng: Random) -> float:
        return rng.lognormvariate(self.centre, self.spread)


def about(amount: float, spread: float) -> Belief:
    return Belief(log(max(amount, 0.01)), spread**2)


def combined(beliefs: Iterable[Belief]) -> Belief:
    weighted = [(belief.centre, 1 / belief.variance) for belief in beliefs]
    precision = sum(weight for _, weight in weighted)
    return Belief(sum(centre * weight for centre, weight in weighted) / precision, 1 / precision)


def times(first: Belief, second: Belief) -> Belief:
    return Belief(first.centre + second.centre, first.variance + second.variance)


def over(first: Belief, second: Belief) -> Belief:
    return Belief(first.centre - second.centre, first.variance + second.variance)


_ONE = about(1, 0.001)
_ANY_BIAS, _ANY_PACE = about(1.4, 0.7), about(0.95, 0.38)
_PLAIN_EFFORT = about(0.75, 0.3)
_EFFORTS: dict[Sign, Belief] = {
    "unclear": about(1.15, 0.95),
    "foreign": about(1.3, 0.3),
    "routine": about(0.38, 0.3),
}
_UNREAD_EFFORT = about(0.78, 0.6)
_PLAIN_SURPRISE = about(1, 0.65)
_SURPRISES: dict[Sign, Belief] = {"doubt": about(0.15, 0.3), "demand": about(2.5, 0.2)}


class Beliefs:
    def __init__(self, board: BoardView, wits: Wits) -> None:
        self.board, self.wits = board, wits
        self.biases = {stakeholder.name: _ONE for stakeholder in board.stakeholders}
        if wits.biases:
            self._learn_biases()

    def feature_clues(self, feature: FeatureView) -> dict[Sign, dict[str, int]]:
        comments = feature.thread if self.wits.threads else ()
        return {sign: facts for comment in comments for sign, facts in clues(comment.text).items()}

    def _surprise(self, feature: FeatureView) -> Belief:
        """Its value, over what its sponsor would claim without bias."""
        found = self.feature_clues(feature)
        return next((surprise for sign, surprise in _SURPRISES.items() if sign in found), _PLAIN_SURPRISE)

    def _learn_biases(self) -> None:
        evidence = {
            each.name: [
                _ANY_BIAS,
                *(over(about(past.claimed, 0.3), about(past.earned, 0)) for past in each.record),
            ]
            for each in self.board.stakeholders
        }
        for feature in self.board.features:
            if feature.value is not None:
                value = about(feature.value, 0)
                evidence[feature.sponsor].append(
                    over(times(about(feature.claim, 0), self._surprise(feature)), value)
                )
                for answer in feature.answers:
                    evidence[answer.name].append(over(about(answer.value, 0.15), value))
        self.biases = {name: combined(beliefs) for name, beliefs in evidence.items()}

    def value(self, feature: FeatureView) -> Belief:
        evidence = [
            times(over(about(feature.claim, 0), self.biases[feature.sponsor]), self._surprise(feature))
        ]
        if usage := self.feature_clues(feature).get("usage"):
            evidence.append(about(usage["count"] * usage["each"], 0.13))
        evidence += [over(about(answer.value, 0.15), self.biases[answer.name]) for answer in feature.answers]
        return combined(evidence)

    def effort(self, story: StoryView) -> Belief:
        """In days, at a normal pace and without debt."""
        overrun = _UNREAD_EFFORT
        if self.wits.descriptions:
            found = clues(story.description)
            overrun = next((effort for sign, effort in _EFFORTS.items() if sign in found), _PLAIN_EFFORT)
        guess = times(about(story.estimate, 0), overrun)
        return guess if story.spike is None else combined([guess, about(story.spike, 0.06)])

    def pace(self, developer: DeveloperView, skill: str) -> Belief:
        if not self.wits.paces:
            return _ONE
        evidence = [
            over(about(past.took / past.estimate, 0), _PLAIN_EFFORT)
            for past in developer.record
            if past.skill == skill
        ]
        # Whether a finished story met debt depends on when it began, so only those in sound modules are used.
        ever_in_debt = {story.module for story in self.board.stories if story.kind == "cleanup"}
        evidence += [
            over(about(story.spent, 0.1), self.effort(story))
            for story in self.board.stories
            if (story.state, story.owner, story.skill, story.kind)
            == ("done", developer.name, skill, "feature")
            and story.module not in ever_in_debt
        ]
        return combined([_ANY_PACE, *evidence])
