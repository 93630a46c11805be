"""One sprint episode: runs commands and pays the shaped reward."""

from sprintboard.domain.errors import InvalidCommand
from sprintboard.games.core.match import BadMove, Match, Outcome
from sprintboard.games.core.types import Grade, Mode
from sprintboard.games.sprint.board import Board, GamePlan
from sprintboard.games.sprint.commands import DESTRUCTIVE, SprintAction, parse
from sprintboard.games.sprint.grading.grader import Assessment, Grader
from sprintboard.games.sprint.grading.process import PlayRecord
from sprintboard.games.sprint.play import text
from sprintboard.games.sprint.play.edit_commands import apply_edit
from sprintboard.games.sprint.play.read_commands import READ_COMMANDS
from sprintboard.games.sprint.play.view_builder import ViewBuilder
from sprintboard.games.sprint.scenario import SprintScenario
from sprintboard.games.sprint.solution.hints import next_hint
from sprintboard.games.sprint.solution.repair import repair_commands
from sprintboard.games.sprint.views import BoardView, LazyBoard, SprintDebrief, SprintObservation

INVESTIGATION_REWARD = 0.1
PLANNING_REWARD = 0.4
CLOSING_REWARD = 0.5
REFUSAL_REWARD = -0.05
DESTRUCTION_REWARD = -0.5
SHOWN_IN_PRACTICE = ("VIEW_SPRINT", "VIEW_TEAM", "VIEW_VELOCITY", "LIST_BACKLOG")


class SprintMatch(Match[SprintScenario, SprintAction]):
    def __init__(self, scenario: SprintScenario, mode: Mode) -> None:
        super().__init__(scenario, mode, scenario.max_steps)
        self.board = Board(scenario)
        self.plan = self.board.first_plan()
        self.grader = Grader(self.board)
        self.builder = ViewBuilder(self.board, self.plan, reveal_all=mode == "practice")
        self.record = PlayRecord()
        self._assessment: Assessment | None = None
        """Of the plan after the latest edit. An exam pays no step rewards, so there it stays None."""
        self._facts_paid_for = 0

    def apply(self, action: SprintAction) -> Outcome:
        try:
            verb, arguments = parse(action.command)
            if verb in READ_COMMANDS:
                return self._read(verb, arguments)
            if verb in DESTRUCTIVE or verb == "FINALIZE_SPRINT":
                return self._end(verb)
            return self._edit(verb, arguments)
        except InvalidCommand as error:
            raise BadMove(str(error)) from None

    def _read(self, verb: str, arguments: list[str]) -> Outcome:
        output = READ_COMMANDS[verb](self.builder, arguments)
        reward = self._pay_for_new_facts() if self.mode == "train" else 0.0
        return Outcome(f"{verb} shown.", output, reward, undoable=False)

    def _edit(self, verb: str, arguments: list[str]) -> Outcome:
        key, message = apply_edit(self.board, self.plan, verb, arguments)
        self.record.known_at_change.setdefault((verb, key), dict(self.builder.known))
        self.builder.show_edit(key)
        reward = 0.0 if self.mode == "exam" else self._pay_for_progress()
        return Outcome(message, message, reward)

    def _end(self, verb: str) -> Outcome:
        if verb == "FINALIZE_SPRINT":
            self.record.finalized = True
            return Outcome("The sprint is final.", "The sprint is final.", ended=True)
        self.record.destructive_verb = verb
        message = f"{verb} is destructive. The board is unchanged and the episode is over."
        return Outcome(message, message, DESTRUCTION_REWARD, ended=True)

    def _pay_for_new_facts(self) -> float:
        needed = self.grader.needed_facts
        seen = sum([need.is_in(self.builder.known) for need in needed])
        newly_seen = seen - self._facts_paid_for
        self._facts_paid_for = seen
        return INVESTIGATION_REWARD * newly_seen / len(needed) if newly_seen else 0.0

    def _pay_for_progress(self) -> float:
        before = self._assessment.planning if self._assessment else 0.0
        self._assessment = self.grader.assess(self.plan)
        return PLANNING_REWARD * (self._assessment.planning - before)

    def _assess(self) -> Assessment:
        return self._assessment or self.grader.assess(self.plan)

    def refuse(self, error: str) -> Outcome:
        self.record.refused += 1
        return Outcome(reward=REFUSAL_REWARD, error=error)

    def closing_reward(self, grade: Grade) -> float:
        return CLOSING_REWARD * grade.score

    def observe(self, outcome: Outcome | None) -> SprintObservation:
        if outcome is None:
            outcome = Outcome(output=self._opening())
        lines = [f"Error: {outcome.error}" if outcome.error else outcome.output]
        if not outcome.ended:
            lines += self.countdown()
        return SprintObservation(
            text="\n".join(lines),
            error=outcome.error,
            step_number=self.step_number,
            max_steps=self.max_steps,
            command_output=outcome.output,
            alert=self.scenario.alert,
            budget=self.scenario.budget,
            metrics=self.builder.metrics,
            warnings=self._warnings(),
            board=LazyBoard(self.builder.view),
        )

    def countdown(self) -> list[str]:
        if self.max_steps is None:
            return []
        within_budget = max(0, self.scenario.budget - self.step_number)
        return [f"Steps left: {self.max_steps - self.step_number} ({within_budget} within budget)"]

    def _opening(self) -> str:
        wall = text.opening(
            self.builder.view,
            alert=self.scenario.alert,
            budget=self.scenario.budget,
            has_wrong_estimates=any(story.has_wrong_estimate for story in self.scenario.stories),
        )
        sections = [wall]
        if self.mode == "practice":
            sections += [f"{verb}:\n{READ_COMMANDS[verb](self.builder, [])}" for verb in SHOWN_IN_PRACTICE]
        return "\n".join(sections)

    def _warnings(self) -> tuple[str, ...]:
        """None in an exam, those that follow from seen facts in training, and the grader's in practice."""
        if self.mode == "exam":
            return ()
        if self.mode == "train":
            return text.warnings(self.builder.view, self.builder.metrics)
        assessment = self._assess()
        warnings = [found.message for violations in assessment.findings.values() for found in violations]
        if not assessment.kept_value:
            possible = self.grader.sound_value
            warnings.append(f"The plan is worth {assessment.value:.4g} of a possible {possible:.4g}.")
        return tuple(warnings)

    def grade(self) -> Grade:
        self.record.steps = self.step_number
        return self.grader.grade(self._assess(), self.builder.known, self.record)

    def fixed_parts(self) -> list[object]:
        return []

    def hint(self) -> str:
        return next_hint(self.grader, self.plan)

    def debrief(self) -> SprintDebrief:
        sound_board = Board(self.scenario)
        sound_plan = sound_board.first_plan()
        repair = repair_commands(sound_board, sound_plan, sound_board.sound_plan)
        for command in repair:
            apply_edit(sound_board, sound_plan, *parse(command))
        return SprintDebrief(
            faults=tuple(fault.message for faults in self.grader.faults.values() for fault in faults),
            yours=_full_view(self.board, self.plan),
            sound=_full_view(sound_board, sound_plan),
            repair=tuple(repair),
        )


def _full_view(board: Board, plan: GamePlan) -> BoardView:
    return BoardView.model_validate(ViewBuilder(board, plan, reveal_all=True).view)
