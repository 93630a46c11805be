"""One inbox: the player's decisions so far, and how far into the tracker's history they may look."""

from collections import Counter

from sprintboard.domain.triage import TriageDecision
from sprintboard.games.core.match import BadMove, Match, Outcome
from sprintboard.games.core.types import Grade, Mode
from sprintboard.games.grooming import rewards
from sprintboard.games.grooming.actions import GroomingAction, Move, read_move, read_query, read_viewed_item
from sprintboard.games.grooming.grading import Answers
from sprintboard.games.grooming.inbox import text
from sprintboard.games.grooming.inbox.grading import InboxGrader
from sprintboard.games.grooming.inbox.instructions import RESULTS_PER_SEARCH, SEARCHES, VIEWS
from sprintboard.games.grooming.inbox.tracker import Tracker, TrackerIssue
from sprintboard.games.grooming.scenario import GroomingScenario
from sprintboard.games.grooming.views import (
    EarlierIssue,
    GroomingDebrief,
    GroomingObservation,
    IssueView,
    TrackerView,
)
from sprintboard.words import excerpt

ACTION_TYPES = ("search", "view", "triage_item", "mark_duplicate", "done")
EXCERPT_LENGTH = 100


class InboxMatch(Match[GroomingScenario, GroomingAction]):
    """No decision that counts is made with a later issue in sight.

    A look-up reaches only what was filed before the oldest undecided issue, and makes the answers to the
    issues before that one final.
    """

    def __init__(self, scenario: GroomingScenario, mode: Mode, tracker: Tracker) -> None:
        super().__init__(scenario, mode, scenario.max_steps)
        self.tracker = tracker
        self.grader = InboxGrader(tracker, scenario.inbox)
        today = self.grader.issues[-1].day
        self.views = {issue.id: _as_filed(issue, today) for issue in self.grader.issues}
        self.answers: dict[int, TriageDecision[int]] = {}
        self.first_answers: dict[int, TriageDecision[int]] = {}
        self.decision_steps: dict[int, int] = {}
        self.final: tuple[int, ...] = ()
        self.searches_left, self.views_left = SEARCHES, VIEWS
        self.query: str | None = None
        self.results: tuple[EarlierIssue, ...] = ()
        self.opened: EarlierIssue | None = None
        self._times_made: Counter[Move] = Counter()

    @property
    def current(self) -> int:
        """The oldest undecided issue, or the newest when all are decided."""
        undecided = (number for number in self.views if number not in self.answers)
        return next(undecided, self.scenario.inbox[-1])

    @property
    def graded_answers(self) -> Answers:
        return self.first_answers if self.mode == "train" else self.answers

    def apply(self, action: GroomingAction) -> Outcome:
        if action.action_type == "search":
            return self._search(read_query(action))
        if action.action_type == "view":
            return self._view(read_viewed_item(action))
        move = read_move(action)
        if move is None:
            return Outcome("The inbox is closed.", "The inbox is closed.", ended=True)
        return self._decide(move, action.payload.get("comment"))

    def refuse(self, error: str) -> Outcome:
        return Outcome(reward=rewards.MALFORMED, error=error)

    def observe(self, outcome: Outcome | None) -> GroomingObservation:
        is_practice = self.mode == "practice"
        issues = tuple(self.views.values())
        tracker = TrackerView(
            current=self.current,
            earlier_issues=self.tracker.positions[self.current],
            searches_left=self.searches_left,
            views_left=self.views_left,
            query=self.query,
            results=self.results,
            opened=self.opened,
            final=self.final,
        )
        policy = self.scenario.policy_text
        if outcome is None:
            lines = text.opening(self.scenario.project, policy, issues)
        else:
            lines = [f"Error: {outcome.error}" if outcome.error else outcome.output]
        if outcome is None or not outcome.ended:
            lines += [*text.standing(self.views[self.current], tracker), *self.countdown()]
        return GroomingObservation(
            text="\n".join(lines),
            error=outcome.error if outcome else None,
            step_number=self.step_number,
            max_steps=self.max_steps,
            task_id=self.scenario.id,
            project=self.scenario.project,
            policy=policy,
            issues=issues,
            available_actions=(*ACTION_TYPES, "undo") if is_practice else ACTION_TYPES,
            items_remaining=len(issues) - len(self.answers),
            first_answer_counts=self.mode == "train",
            warnings=self._practice_warnings() if is_practice else (),
            tracker=tracker,
        )

    def grade(self) -> Grade:
        return self.grader.grade(self.graded_answers)

    def debrief(self) -> GroomingDebrief:
        verdicts = [
            verdict.model_copy(update={"step": self.decision_steps.get(verdict.id)})
            for verdict in self.grader.verdicts(self.graded_answers)
        ]
        return GroomingDebrief(issues=tuple(self.views.values()), misses=(), verdicts=tuple(verdicts))

    def fixed_parts(self) -> list[object]:
        return [self.grader, self.tracker]

    def hint(self) -> str:
        for verdict in self.grader.verdicts(self.answers):
            if not verdict.is_right and verdict.id not in self.final:
                return f"#{verdict.id} should be {verdict.expected_in_words}. {verdict.reason}"
        return "There is nothing left to change. You are done."

    def _search(self, query: str) -> Outcome:
        if not self.searches_left:
            raise BadMove(f"You have used all {SEARCHES} searches.")
        self.searches_left -= 1
        self._make_earlier_answers_final()
        found = self.tracker.search(query, before=self.current, count=RESULTS_PER_SEARCH)
        self.query, self.opened = query, None
        self.results = tuple(
            self._earlier(issue, excerpt(issue.body, EXCERPT_LENGTH), match) for issue, match in found
        )
        return Outcome("Searched the tracker.", text.results(self.results), undoable=False)

    def _view(self, number: int) -> Outcome:
        if not self.tracker.was_filed_before(number, self.current):
            if number in self.views:
                raise BadMove(f"#{number} is in your inbox, where it is shown in full.")
            raise BadMove(f"No issue #{number} was filed before #{self.current}.")
        if not self.views_left:
            raise BadMove(f"You have used all {VIEWS} views.")
        self.views_left -= 1
        self._make_earlier_answers_final()
        issue = self.tracker[number]
        self.opened = self._earlier(issue, issue.body)
        return Outcome(f"Viewed #{number}.", text.in_full(self.opened), undoable=False)

    def _make_earlier_answers_final(self) -> None:
        self.final = self.scenario.inbox[: self.scenario.inbox.index(self.current)]

    def _earlier(self, issue: TrackerIssue, body: str, match: float | None = None) -> EarlierIssue:
        days = max(0, self.tracker[self.current].day - issue.day)
        return EarlierIssue(
            id=issue.id, title=issue.title, body=body, labels=issue.labels, days_earlier=days, match=match
        )

    def _decide(self, move: Move, comment: str | None) -> Outcome:
        self._check(move)
        item, answer = move
        reward, was_current = self._pay(move), self.current
        if self.mode != "train" or item not in self.answers:
            self.decision_steps[item] = self.step_number
        self.first_answers.setdefault(item, answer)
        self.answers[item] = answer
        view = self.views[item]
        self.views[item] = view.model_copy(
            update={
                "triage_state": answer.decision,
                "duplicate_of": answer.duplicate_of,
                "comment": comment or view.comment,
            }
        )
        if self.current != was_current:
            self.query, self.results, self.opened = None, (), None
        if self.mode == "exam":
            return Outcome(move.confirmation, move.confirmation)
        return Outcome(f"{move.confirmation} Score: {reward:+.2f}", move.confirmation, reward)

    def _check(self, move: Move) -> None:
        item, answer = move
        if item not in self.views:
            raise BadMove(f"#{item} is not in your inbox, which holds {' '.join(map(str, self.views))}.")
        if answer.priority or answer.decision == "need-info" or answer.lacks_original:
            raise BadMove("In an inbox, keep an issue, close it, or name its original.")
        if item in self.final:
            raise BadMove(f"Your answer for #{item} is final, since you have looked at later issues.")
        if answer.duplicate_of is not None and not self.tracker.was_filed_before(answer.duplicate_of, item):
            raise BadMove(f"No issue #{answer.duplicate_of} was filed before #{item}.")

    def _pay(self, move: Move) -> float:
        """A reward gives the answer away, so only an issue's first answer is paid."""
        repeats = self._times_made[move]
        self._times_made[move] += 1
        if move.item in self.answers:
            return rewards.PER_REPEAT * repeats if repeats else 0.0
        issue = self.tracker[move.item]
        if move.triage.decision == issue.answer == "duplicate":
            is_right = self.grader.is_right(issue, move.triage)
            return rewards.RIGHT_DUPLICATE if is_right else rewards.WRONG_ORIGINAL
        return rewards.triage_reward(issue.answer, move.triage.decision)

    def _practice_warnings(self) -> tuple[str, ...]:
        return tuple(
            f"#{verdict.id} should not be {verdict.given_in_words}."
            for verdict in self.grader.verdicts(self.answers)
            if verdict.given and not verdict.is_right
        )


def _as_filed(issue: TrackerIssue, today: int) -> IssueView:
    age = max(0, today - issue.day)
    return IssueView(id=issue.id, title=issue.title, body=issue.body, labels=issue.labels, age_days=age)
