"""One product episode: the player's turns, with scripted teammates taking the rest."""

from collections import Counter
from collections.abc import Sequence

from sprintboard.errors import shorten
from sprintboard.games.core.match import BadMove, Match, Outcome
from sprintboard.games.core.types import Grade, Mode
from sprintboard.games.product import briefing
from sprintboard.games.product.desk import Desk
from sprintboard.games.product.grading.score import grade
from sprintboard.games.product.items import prefix_of
from sprintboard.games.product.players.reference import write_document
from sprintboard.games.product.reading.brackets import as_list_entry
from sprintboard.games.product.reading.submission import read_submission
from sprintboard.games.product.roles import (
    END,
    ITEM_PREFIXES,
    OWNERS,
    PHASES,
    PLAN,
    REVIEWERS,
    WRITES,
    DocumentName,
    Role,
    actions_of,
)
from sprintboard.games.product.scenario import MISTAKE_DOCUMENTS, ProductScenario
from sprintboard.games.product.text import TEMPLATES
from sprintboard.games.product.views import (
    Brief,
    ProductAction,
    ProductDebrief,
    ProductObservation,
    StatusCounts,
)
from sprintboard.games.product.workflow import Workflow

STEP_LIMIT = 30
WARNINGS_SHOWN = 50


class ProductMatch(Match[ProductScenario, ProductAction]):
    def __init__(
        self, scenario: ProductScenario, mode: Mode, roles: Sequence[Role], own_idea: str | None
    ) -> None:
        super().__init__(scenario, mode, STEP_LIMIT)
        self.roles = roles
        brief = Brief(
            description=own_idea or scenario.description,
            keywords=() if own_idea else scenario.keywords,
            sections=scenario.sections,
            is_own_idea=bool(own_idea),
        )
        # A reviewer with a second role could file guesses, and learn from what becomes of them.
        could_probe = len(roles) > 1 and any(role in REVIEWERS for role in roles)
        self.work = Workflow(Desk() if own_idea else scenario.desk(), brief, hides_truth=could_probe)
        self._score_paid = 0.0
        self._turn_begins = True
        self._reviews_in_brackets = False
        self._let_teammates_play()

    def _let_teammates_play(self) -> list[str]:
        """A teammate repeats a mistake until someone criticises that document. Taylor slips only once."""
        work, moves = self.work, []
        while work.due and OWNERS[work.due] not in self.roles:
            due, role = work.due, OWNERS[work.due]
            is_careful = due in work.criticised or (due == "VALIDATION" and work.revisions > 0)
            mistakes = [one for one in self.scenario.mistakes if MISTAKE_DOCUMENTS[one] == due]
            action_type, content = write_document(
                due, work.desk_of(role), work.brief, work.plan, () if is_careful else mistakes
            )
            work.write(action_type, read_submission(due, content))
            moves.append(f"{role.capitalize()}: {action_type}.")
        return moves

    def apply(self, action: ProductAction) -> Outcome:
        work, action_type = self.work, action.action_type.strip().upper()
        if action_type == END:
            work.ending = "abandoned"
            return Outcome("The plan was abandoned.", ended=True)
        role = self._acting_role(action, action_type)
        name = WRITES[action_type]
        # A review with nothing to report has no brackets. If the last one had, its asides are not findings.
        brackets_only = name not in PLAN and self._reviews_in_brackets
        submission = read_submission(name, action.content, action.items, brackets_only=brackets_only)
        self._reviews_in_brackets |= name not in PLAN and not submission.by_mention
        work.write(action_type, submission)
        reading = briefing.how_it_was_read(work.documents[name], submission.notes)

        events = self._let_teammates_play()
        self._turn_begins = bool(events) or work.due is None or OWNERS[work.due] != role
        if work.ending:
            events.append(f"The plan is {work.ending}.")
        message = "\n".join(filter(None, [reading, " ".join(events)]))
        return Outcome(message, reward=self._change_in_score(), ended=work.ending is not None)

    def _acting_role(self, action: ProductAction, action_type: str) -> Role:
        assert self.work.due is not None
        role = OWNERS[self.work.due]
        if action.agent_id.strip().lower() != role:
            raise BadMove(f"It is {role}'s turn, but agent_id was '{shorten(action.agent_id, 20)}'.")
        if action_type not in actions_of(role):
            allowed = ", ".join(actions_of(role))
            raise BadMove(f"{role} cannot {shorten(action_type, 40)}. Choose from: {allowed}.")
        return role

    def _change_in_score(self) -> float:
        if self.mode == "exam":
            return 0.0
        before, self._score_paid = self._score_paid, self.grade().score
        return self._score_paid - before

    def refuse(self, error: str) -> Outcome:
        return Outcome(error=error)

    def observe(self, outcome: Outcome | None) -> ProductObservation:
        seen = self._observation(outcome or Outcome())
        paragraphs = [seen.last_action_result]
        if seen.document_due:
            if self._turn_begins and not seen.error:
                paragraphs += briefing.turn_briefing(seen)
            paragraphs += [*briefing.assignment(seen, seen.document_due), *self.countdown()]
        return seen.model_copy(update={"text": "\n\n".join(filter(None, paragraphs))})

    def _observation(self, outcome: Outcome) -> ProductObservation:
        work = self.work
        due = None if self.step_number == self.max_steps else work.due
        role = OWNERS[due] if due else None
        feedback = work.feedback
        if self.mode == "exam" and work.hides_truth and due:
            feedback = tuple(note.model_copy(update={"resolved": False}) for note in feedback)
        statuses = Counter(document.status for document in work.documents.values())
        return ProductObservation(
            text="",
            error=outcome.error,
            step_number=self.step_number,
            max_steps=self.max_steps,
            task_description=work.brief.description,
            brief=work.brief,
            phase=PHASES[role] if role else work.ending or "blocked",
            current_agent=role,
            allowed_actions=actions_of(role) if role else (),
            document_due=due,
            template=TEMPLATES[due] if due else "",
            desk=work.desk_of(role) if role else Desk(),
            documents=tuple(work.documents.values()),
            feedback=feedback,
            unresolved_feedback=tuple(note for note in feedback if note.is_open),
            last_action_result=f"Error: {outcome.error}" if outcome.error else outcome.message,
            document_status_summary=StatusCounts.model_validate(statuses),
            documents_awaiting_review=tuple(
                name for name in PLAN if work.documents[name].status == "in_review"
            ),
            warnings=self._defects()[:WARNINGS_SHOWN] if self.mode == "practice" else (),
        )

    def _defects(self) -> tuple[str, ...]:
        return tuple(f"{defect.document}: {defect.message}" for defect in self.work.inspection.defects)

    def grade(self) -> Grade:
        return grade(self.work, self.roles)

    def debrief(self) -> ProductDebrief:
        work = self.work
        return ProductDebrief(
            phase=work.ending or "blocked",
            description=work.brief.description,
            documents=tuple(work.documents.values()),
            versions=tuple(work.versions),
            feedback=work.feedback,
            defects=self._defects(),
            team=work.desk.team,
            capacity=work.desk.capacity,
        )

    def fixed_parts(self) -> list[object]:
        return []

    def hint(self) -> str:
        work = self.work
        assert work.due is not None
        action_type, content = write_document(work.due, work.desk, work.brief, work.plan)
        items = read_submission(work.due, content).items
        # With nothing to build on, a scripted author writes a placeholder that cites nothing.
        if work.due in PLAN[1:] and not any(item.cites for item in items):
            return self._hint_to_undo(work.due)
        if not items:
            return f"The plan is sound, so {action_type} needs no findings."
        example = as_list_entry(items[0]).removeprefix("- ")
        if len(items) == 1:
            return f"A good {work.due} has one item here: {example}"
        return f"A good {work.due} has {len(items)} items here. One of them: {example}"

    def _hint_to_undo(self, due: DocumentName) -> str:
        problem = f"Nothing so far supports an item of the {due}."
        for name in PLAN[: PLAN.index(due)]:
            if defects := [defect for defect in self.work.inspection.defects if defect.document == name]:
                # What is wrong with the document's own items comes before what it leaves out.
                first = min(defects, key=lambda defect: prefix_of(defect.ids[0]) != ITEM_PREFIXES[name])
                return f"{problem} In the {name}, {first.message} Undo back to the {name}, and mend it."
        return f"{problem} Undo, and mend what came before."
