"""Sprint planning, on the game contract."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Literal

from sprintboard.errors import InvalidInput, ScenarioError
from sprintboard.games.core.command_replies import command_lines
from sprintboard.games.core.game import Game
from sprintboard.games.core.match import BadMove
from sprintboard.games.core.players import PlayerFactory
from sprintboard.games.core.probes import Probe
from sprintboard.games.core.types import Check, Mode, Options, Split, Task
from sprintboard.games.sprint.commands import COMMANDS, DESTRUCTIVE, UNDO, SprintAction, parse
from sprintboard.games.sprint.generator.recipes import generate
from sprintboard.games.sprint.match import SprintMatch
from sprintboard.games.sprint.play.instructions import INSTRUCTIONS
from sprintboard.games.sprint.play.read_commands import READ_COMMANDS
from sprintboard.games.sprint.players.baselines import PLAYERS
from sprintboard.games.sprint.players.sft_rationales import rationale
from sprintboard.games.sprint.scenario import SprintScenario
from sprintboard.games.sprint.solution.sound_plan import with_sound_plan
from sprintboard.games.sprint.tasks import TASKS
from sprintboard.games.sprint.validation.audit import find_problems
from sprintboard.games.sprint.validation.fairness import fairness_checks
from sprintboard.games.sprint.validation.generator_checks import generator_checks
from sprintboard.games.sprint.validation.probes import all_probes
from sprintboard.games.sprint.views import SprintDebrief, SprintObservation

_VERBS = {*COMMANDS, *DESTRUCTIVE, UNDO}


class SprintOptions(Options):
    size: Literal["standard", "large"] = "standard"


class SprintGame(Game[SprintScenario, SprintAction, SprintOptions]):
    name = "sprint"
    title = "Sprint planning"
    summary = "Find what is wrong with a sprint, repair the plan and finalize it."
    rules_version = 2
    generator_version = 4
    tasks = TASKS

    scenario_type = SprintScenario
    action_type = SprintAction
    options_type = SprintOptions
    observation_type = SprintObservation
    debrief_type = SprintDebrief
    undo_action = {"command": UNDO}

    def generate(self, task: Task, split: Split, rng: Random, options: SprintOptions) -> SprintScenario:
        return generate(task, split, rng, large=options.size == "large")

    def prepare(self, scenario: SprintScenario) -> SprintScenario:
        try:
            return with_sound_plan(scenario)
        except ScenarioError as error:
            raise ScenarioError(f"'{scenario.id}' cannot be played. {error}", field="scenario") from None

    def authored(self, scenario: SprintScenario) -> SprintScenario:
        return scenario.model_copy(update={"sound_plan": None})

    def check_options(self, options: SprintOptions, *, generated: bool) -> None:
        if options.size != "standard" and not generated:
            raise InvalidInput("Only generated boards come in a large size. Give a seed.", field="size")

    def start(self, scenario: SprintScenario, mode: Mode, options: SprintOptions) -> SprintMatch:
        return SprintMatch(scenario, mode)

    def is_undo(self, action: SprintAction) -> bool:
        return action.command.strip().upper() == UNDO

    def players(self) -> Mapping[str, PlayerFactory]:
        return PLAYERS

    def instructions(self, observation: SprintObservation) -> str:
        return INSTRUCTIONS

    def parse_reply(self, reply: str, observation: SprintObservation) -> dict[str, Any]:
        if action := self.json_reply(reply):
            return action
        commands = command_lines(reply, _VERBS)
        if not commands:
            raise BadMove(f"Your reply held no command. {self.reply_reminder(observation)}")
        return {"command": commands[0]}

    def reply_reminder(self, observation: SprintObservation) -> str:
        return "Reply with one command and nothing else, such as: VIEW_SPRINT"

    def format_action(self, action: SprintAction) -> str:
        return action.command

    def show_working(
        self, observations: Sequence[SprintObservation], actions: Sequence[SprintAction]
    ) -> list[str]:
        replies = [action.command for action in actions]
        for step, command in enumerate(replies):
            verb, _ = parse(command)
            if verb not in READ_COMMANDS:
                replies[step] = f"{rationale(observations[step].board, replies[step:])}\n{command}"
                break
        return replies

    def probes(self, *, quick: bool) -> Sequence[Probe]:
        return all_probes(self, quick=quick)

    def audit(self, scenario: SprintScenario) -> Sequence[str]:
        return find_problems(scenario)

    def extra_checks(self, split: Split, seeds: int) -> Sequence[Check]:
        return [*generator_checks(self, split, seeds), *fairness_checks(self, split, seeds)]


GAME = SprintGame()
