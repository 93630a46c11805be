"""The rewards of train mode."""

from collections import Counter

from sprintboard.domain.triage import PRIORITIES, Decision, Priority, TriageDecision
from sprintboard.games.grooming.actions import Move
from sprintboard.games.grooming.grading import UNDECIDED, Grader
from sprintboard.games.grooming.scenario import Issue

RIGHT_TRIAGE = 0.10
RIGHT_DUPLICATE = 0.12
PRIORITY_BY_LEVELS_OFF = (0.08, 0.02, -0.04)
CLOSED_VALID_ITEM = -0.15
FALSE_DUPLICATE = -0.08
WRONG_ORIGINAL = -0.05
PRIORITY_FOR_UNKEPT_ITEM = -0.05
OTHER_WRONG_TRIAGE = -0.03
MALFORMED = -0.02
PER_REPEAT = -0.05


class RewardLedger:
    """Pays for each item's first decision, first priority and first original.

    A reward gives the answer away, so later answers earn nothing, and train mode grades `first_answers`.
    """

    def __init__(self, grader: Grader) -> None:
        self.grader = grader
        self.first_answers: dict[int, TriageDecision[int]] = {}
        self._times_made: Counter[Move] = Counter()

    def pay(self, move: Move) -> float:
        repeats = self._times_made[move]
        self._times_made[move] += 1
        if repeats:
            return PER_REPEAT * repeats
        reward = self._reward_if_first(move)
        if reward is None:
            return 0.0
        self.first_answers[move.item] = move.triage
        return round(reward, 9)

    def _reward_if_first(self, move: Move) -> float | None:
        issue = self.grader.issues[move.item]
        earlier = self.first_answers.get(move.item, UNDECIDED)
        decision, priority, original = move.triage
        if priority:
            return _priority_reward(issue, priority) if earlier.lacks_priority else None
        if original is None:
            return triage_reward(issue.decision, decision) if earlier == UNDECIDED else None
        if earlier.lacks_original:
            # Saying "duplicate" and then naming the original earns what doing both at once does.
            return self._duplicate_reward(issue, original) - triage_reward(issue.decision, "duplicate")
        return self._duplicate_reward(issue, original) if earlier == UNDECIDED else None

    def _duplicate_reward(self, issue: Issue, original: int) -> float:
        if issue.decision != "duplicate":
            return FALSE_DUPLICATE
        return RIGHT_DUPLICATE if self.grader.is_right_original(issue, original) else WRONG_ORIGINAL


def triage_reward(right: Decision | None, decision: Decision | None) -> float:
    if decision == right:
        return RIGHT_TRIAGE
    if decision == "close" and right in ("keep", "need-info"):
        return CLOSED_VALID_ITEM
    return FALSE_DUPLICATE if decision == "duplicate" else OTHER_WRONG_TRIAGE


def _priority_reward(issue: Issue, priority: Priority) -> float:
    if issue.priority is None:
        return PRIORITY_FOR_UNKEPT_ITEM
    levels_off = abs(PRIORITIES.index(priority) - PRIORITIES.index(issue.priority))
    return PRIORITY_BY_LEVELS_OFF[levels_off]
