"""One grooming episode: the player's decisions so far, and what the player is shown."""

from sprintboard.domain.triage import TriageDecision
from sprintboard.games.core.match import BadMove, Match, Outcome
from sprintboard.games.core.types import Grade, Mode
from sprintboard.games.grooming import rewards
from sprintboard.games.grooming.actions import ACTION_TYPES, LOOK_UPS, GroomingAction, Move, read_move
from sprintboard.games.grooming.grading import UNDECIDED, Answers, Grader
from sprintboard.games.grooming.plain_words import plain_answer
from sprintboard.games.grooming.scenario import GroomingScenario, Report
from sprintboard.games.grooming.views import (
    ALL_DECIDED,
    GroomingDebrief,
    GroomingObservation,
    IssueView,
    report_text,
)

MAX_IDS_LISTED = 12


class GroomingMatch(Match[GroomingScenario, GroomingAction]):
    def __init__(self, scenario: GroomingScenario, mode: Mode) -> None:
        super().__init__(scenario, mode, scenario.max_steps)
        self.grader = Grader(scenario)
        self.ledger = rewards.RewardLedger(self.grader)
        self.answers: dict[int, TriageDecision[int]] = {}
        self.policy_text = scenario.policy_text
        self.views = {
            number: IssueView(**{name: getattr(issue, name) for name in Report.model_fields})
            for number, issue in self.grader.issues.items()
        }
        # The work that is left is kept up to date, since finding it at every step is slow.
        self.undecided = list(self.views)
        self.incomplete: set[int] = set()
        """Items that are decided, but lack their priority or their original."""

    @property
    def first_answer_counts(self) -> bool:
        return self.mode == "train"

    @property
    def graded_answers(self) -> Answers:
        return self.ledger.first_answers if self.first_answer_counts else self.answers

    def apply(self, action: GroomingAction) -> Outcome:
        if action.action_type in LOOK_UPS:
            raise BadMove("Only an inbox has a tracker to search. This backlog is all in front of you.")
        move = read_move(action)
        if move is None:
            return Outcome("Grooming is over.", "Grooming is over.", ended=True)
        self._check_items(move)
        current = self.answers.get(move.item, UNDECIDED)
        if move.triage.priority and current.decision != "keep":
            return _refuse_priority(move.item, current)

        # Repeating only the decision leaves the item's priority or original as it is.
        is_repeated_decision = move.triage == TriageDecision(current.decision)
        self._record(
            move.item, current if is_repeated_decision else move.triage, action.payload.get("comment")
        )
        confirmation = move.confirmation
        if self.mode == "exam":
            return Outcome(confirmation, confirmation)
        reward = self.ledger.pay(move)
        return Outcome(f"{confirmation} Score: {reward:+.2f}", confirmation, reward)

    def refuse(self, error: str) -> Outcome:
        return Outcome(reward=rewards.MALFORMED, error=error)

    def observe(self, outcome: Outcome | None) -> GroomingObservation:
        is_practice = self.mode == "practice"
        return GroomingObservation(
            text=self._step_text(outcome) if outcome else self._opening_text(),
            error=outcome.error if outcome else None,
            step_number=self.step_number,
            max_steps=self.max_steps,
            task_id=self.scenario.id,
            project=self.scenario.project,
            policy=self.policy_text,
            issues=tuple(self.views.values()),
            available_actions=(*ACTION_TYPES, "undo") if is_practice else ACTION_TYPES,
            items_remaining=len(self.undecided),
            first_answer_counts=self.first_answer_counts,
            warnings=self._practice_warnings() if is_practice else (),
        )

    def grade(self) -> Grade:
        return self.grader.grade(self.graded_answers)

    def debrief(self) -> GroomingDebrief:
        misses = self.grader.misses(self.graded_answers)
        return GroomingDebrief(issues=tuple(self.views.values()), misses=tuple(misses))

    def fixed_parts(self) -> list[object]:
        return [self.grader]

    def hint(self) -> str:
        misses = self.grader.misses(self.answers)
        if not misses:
            return "Every item is right. You are done."
        first = misses[0]
        return f"#{first.id} should be {plain_answer(first.expected)}. {first.rule}: {first.rule_text}"

    def _check_items(self, move: Move) -> None:
        original = move.triage.duplicate_of
        for number in (move.item, original):
            if number is not None and number not in self.views:
                first, last = min(self.views), max(self.views)
                raise BadMove(f"There is no item #{number}. The items run from #{first} to #{last}.")
        if original is not None and original >= move.item:
            raise BadMove(f"#{move.item} can only be a duplicate of a lower-numbered item.")

    def _record(self, item: int, answer: TriageDecision[int], comment: str | None) -> None:
        if item not in self.answers:
            self.undecided.remove(item)
        if answer.lacks_priority or answer.lacks_original:
            self.incomplete.add(item)
        else:
            self.incomplete.discard(item)
        self.answers[item] = answer
        view = self.views[item]
        self.views[item] = view.model_copy(
            update={
                "triage_state": answer.decision,
                "priority": answer.priority,
                "duplicate_of": answer.duplicate_of,
                "comment": comment or view.comment,
            }
        )

    def _opening_text(self) -> str:
        heading = f"{self.scenario.project}. Policy:"
        items = map(report_text, self.views.values())
        return "\n".join([heading, self.policy_text, "Items:", *items, *self.countdown()])

    def _step_text(self, outcome: Outcome) -> str:
        result = f"Error: {outcome.error}" if outcome.error else outcome.output
        if outcome.ended:
            return result
        return "\n".join([result, *self._work_left(), *self.countdown()])

    def _work_left(self) -> list[str]:
        work = {"To triage": self.undecided}
        if self.incomplete:
            incomplete = [number for number in self.answers if number in self.incomplete]
            work["To prioritise"] = [number for number in incomplete if self.answers[number].lacks_priority]
            work["To give an original"] = [
                number for number in incomplete if self.answers[number].lacks_original
            ]
        lines = [f"{heading}: {_list_ids(ids)}" for heading, ids in work.items() if ids]
        return lines or [ALL_DECIDED]

    def _practice_warnings(self) -> tuple[str, ...]:
        """Wrong decisions so far. A right one that still lacks its priority or original is not yet wrong."""
        warnings = []
        for miss in self.grader.misses(self.answers):
            right_so_far = (UNDECIDED, TriageDecision(self.grader.issues[miss.id].decision))
            if self.answers.get(miss.id, UNDECIDED) not in right_so_far:
                warnings.append(f"#{miss.id} should not be {miss.given}. See the rule '{miss.rule}'.")
        return tuple(warnings)


def _refuse_priority(item: int, current: TriageDecision[int]) -> Outcome:
    """The penalty depends on the player's own decision and not on the key, so it gives nothing away."""
    is_dropped = current.decision in ("close", "duplicate")
    return Outcome(
        reward=rewards.PRIORITY_FOR_UNKEPT_ITEM if is_dropped else rewards.MALFORMED,
        error=f"Only a kept item has a priority. Triage #{item} as 'keep' first.",
        undoable=False,
    )


def _list_ids(ids: list[int]) -> str:
    listed = " ".join(map(str, ids[:MAX_IDS_LISTED]))
    unlisted = len(ids) - MAX_IDS_LISTED
    return f"{listed} and {unlisted} more" if unlisted > 0 else listed
