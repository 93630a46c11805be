"""Issue grooming's implementation of the `Game` interface."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from sprintboard.errors import InvalidInput
from sprintboard.games.core.game import Game
from sprintboard.games.core.players import PlayerFactory
from sprintboard.games.core.probes import Probe
from sprintboard.games.core.reports import Reporter
from sprintboard.games.core.seeding import derive_rng
from sprintboard.games.core.types import Check, Mode, Split, Task
from sprintboard.games.grooming import replies, validation
from sprintboard.games.grooming.actions import GroomingAction
from sprintboard.games.grooming.fairness import fairness_checks
from sprintboard.games.grooming.generator.backlog import generate
from sprintboard.games.grooming.grading import Grader
from sprintboard.games.grooming.inbox import instructions as inbox_instructions
from sprintboard.games.grooming.inbox import validation as inbox_validation
from sprintboard.games.grooming.inbox.match import InboxMatch
from sprintboard.games.grooming.inbox.packs import open_pack
from sprintboard.games.grooming.inbox.players.baselines import INBOX_PLAYERS
from sprintboard.games.grooming.inbox.report import PackReporter
from sprintboard.games.grooming.inbox.scenarios import generated_inbox, pack_inbox, tracker_of
from sprintboard.games.grooming.instructions import instructions
from sprintboard.games.grooming.match import GroomingMatch
from sprintboard.games.grooming.options import GroomingOptions
from sprintboard.games.grooming.players.baselines import PLAYERS
from sprintboard.games.grooming.scenario import GroomingScenario
from sprintboard.games.grooming.tasks import BACKLOG_TASKS, INBOX_TASK
from sprintboard.games.grooming.views import GroomingDebrief, GroomingObservation

FIRST_VERSION_WITH_INBOX = 3


class GroomingGame(Game[GroomingScenario, GroomingAction, GroomingOptions]):
    name = "grooming"
    title = "Issue grooming"
    summary = "Work through a noisy tracker by the project's own policy."
    rules_version = 3
    generator_version = 3
    tasks = (*BACKLOG_TASKS, INBOX_TASK)

    scenario_type = GroomingScenario
    action_type = GroomingAction
    options_type = GroomingOptions
    observation_type = GroomingObservation
    debrief_type = GroomingDebrief
    undo_action = {"action_type": "undo"}

    def generate(self, task: Task, split: Split, rng: Random, options: GroomingOptions) -> GroomingScenario:
        if task != INBOX_TASK:
            return generate(task, split, rng)
        if options.pack is None:
            return generated_inbox(split, rng)
        return pack_inbox(open_pack(options.pack), split, rng)

    def curated_file(self, task_id: str) -> GroomingScenario:
        if self.task(task_id) == INBOX_TASK:
            return generated_inbox("train", derive_rng(self.name, INBOX_TASK.id, "curated"))
        return super().curated_file(task_id)

    def check_options(self, options: GroomingOptions, *, generated: bool) -> None:
        if options.pack is not None and not generated:
            raise InvalidInput("A scenario of your own takes no pack.", field="pack")

    def tasks_for(self, options: GroomingOptions) -> Sequence[Task]:
        return self.tasks if options.pack is None else (INBOX_TASK,)

    def task_count(self, generator_version: int) -> int:
        return len(self.tasks if generator_version >= FIRST_VERSION_WITH_INBOX else BACKLOG_TASKS)

    def default_seed(self, options: GroomingOptions) -> int | None:
        return None if options.pack is None else 0

    def reporter(self, options: GroomingOptions, split: Split) -> Reporter | None:
        return None if options.pack is None else PackReporter(options.pack, split)

    def start(
        self, scenario: GroomingScenario, mode: Mode, options: GroomingOptions
    ) -> GroomingMatch | InboxMatch:
        if scenario.inbox:
            return InboxMatch(scenario, mode, tracker_of(scenario, options.pack))
        return GroomingMatch(scenario, mode)

    def is_undo(self, action: GroomingAction) -> bool:
        return action.action_type == "undo"

    def players(self) -> Mapping[str, PlayerFactory]:
        return _PLAYERS

    def teacher(self, task_id: str) -> str:
        # No script reads free prose well. A backlog hides nothing, so the key's answers can all be learnt.
        return "oracle"

    def instructions(self, observation: GroomingObservation) -> str:
        rules = inbox_instructions.instructions if observation.tracker else instructions
        return rules(first_answer_counts=observation.first_answer_counts)

    def parse_reply(self, reply: str, observation: GroomingObservation) -> dict[str, Any]:
        return self.json_reply(reply) or replies.from_text(reply, is_inbox=observation.tracker is not None)

    def reply_reminder(self, observation: GroomingObservation) -> str:
        return replies.REMINDER

    def opening_reminder(self, observation: GroomingObservation) -> str:
        # No example, since a model that copied one would decide a real item.
        target = "the item's number" + (" or the words to search for" if observation.tracker else "")
        return f"Reply with one line and nothing else: an action in capitals, then {target}."

    def format_action(self, action: GroomingAction) -> str:
        return replies.to_text(action)

    def probes(self, *, quick: bool) -> Sequence[Probe]:
        return [*validation.probes(self, quick=quick), *inbox_validation.probes()]

    def can_probe(self, probe: Probe, scenario: GroomingScenario) -> bool:
        return (INBOX_TASK.id in probe.tasks) == bool(scenario.inbox)

    def audit(self, scenario: GroomingScenario) -> Sequence[str]:
        problems = [
            f"#{issue.id} does not contain its evidence, '{quote}'."
            for issue in scenario.issues
            for quote in issue.evidence
            if quote.casefold() not in f"{issue.title}\n{issue.body}".casefold()
        ]
        if scenario.inbox:
            return [*problems, *inbox_validation.problems(scenario)]
        # One step for each decision, one for each priority, and one to finish.
        kept = sum(issue.decision == "keep" for issue in scenario.issues)
        steps = len(scenario.issues) + kept + 1
        if steps > scenario.max_steps:
            problems.append(f"It takes {steps} steps, but the limit is {scenario.max_steps}.")
        if Grader(scenario).is_trivial:
            problems.append("It is already solved: one answer is right for every item.")
        return problems

    def extra_checks(self, split: Split, seeds: int) -> Sequence[Check]:
        return [
            validation.first_guess_check(self, split, seeds),
            *fairness_checks(self, split, seeds),
        ]


def _player(name: str) -> PlayerFactory:
    return lambda env, rng: (INBOX_PLAYERS if env.scenario.inbox else PLAYERS)[name](env, rng)


_PLAYERS = {name: _player(name) for name in PLAYERS}
GAME = GroomingGame()
