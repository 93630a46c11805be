"""The campaign, on the game contract."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from threading import Lock
from typing import Any

from sprintboard.errors import ScenarioError
from sprintboard.games.campaign.commands import UNDO, CampaignAction
from sprintboard.games.campaign.engine.hindsight import find_hindsight
from sprintboard.games.campaign.generator.campaigns import generate
from sprintboard.games.campaign.grading.retrospective import CampaignDebrief
from sprintboard.games.campaign.match import CampaignMatch
from sprintboard.games.campaign.play.instructions import INSTRUCTIONS
from sprintboard.games.campaign.play.replies import commands_in
from sprintboard.games.campaign.players.baselines import PLAYERS
from sprintboard.games.campaign.players.teaching import with_working
from sprintboard.games.campaign.scenario import CampaignScenario
from sprintboard.games.campaign.tasks import TASKS
from sprintboard.games.campaign.validation.fit import fit_check
from sprintboard.games.campaign.validation.probes import all_probes
from sprintboard.games.campaign.views import CampaignObservation
from sprintboard.games.core.game import Game
from sprintboard.games.core.match import BadMove
from sprintboard.games.core.players import PlayerFactory
from sprintboard.games.core.probes import Probe
from sprintboard.games.core.types import Check, Mode, Options, Split, Task

_SEEDS_KEPT = 128


class CampaignGame(Game[CampaignScenario, CampaignAction, Options]):
    name = "campaign"
    title = "Campaign"
    summary = "Lead a team through sprints that play out day by day, and be graded on what ships."
    tasks = TASKS

    scenario_type = CampaignScenario
    action_type = CampaignAction
    observation_type = CampaignObservation
    debrief_type = CampaignDebrief
    undo_action = {"command": UNDO}
    is_slow = True

    def __init__(self) -> None:
        # The search for hindsight takes a second or two, and a seed is played many times in training.
        self._generated = lru_cache(_SEEDS_KEPT)(self.generated_afresh)
        self._lock_for = lru_cache(_SEEDS_KEPT)(lambda *key: Lock())

    def generate(self, task: Task, split: Split, rng: Random, options: Options) -> CampaignScenario:
        return generate(task, split, rng)

    def generated(self, task_id: str, split: Split, seed: int, options: Options) -> CampaignScenario:
        # A group's rollouts ask for their seed at the same moment. One searches, and the others wait for it.
        with self._lock_for(task_id, split, seed):
            return self._generated(task_id, split, seed, options)

    def generated_afresh(self, task_id: str, split: Split, seed: int, options: Options) -> CampaignScenario:
        return super().generated(task_id, split, seed, options)

    def prepare(self, scenario: CampaignScenario) -> CampaignScenario:
        hindsight = find_hindsight(scenario)
        if hindsight.value <= hindsight.autopilot:
            message = (
                f"'{scenario.id}' cannot be played. No plan was found that earns more than the autopilot."
            )
            raise ScenarioError(message, field="scenario")
        return scenario.model_copy(update={"hindsight": hindsight})

    def authored(self, scenario: CampaignScenario) -> CampaignScenario:
        return scenario.model_copy(update={"hindsight": None})

    def start(self, scenario: CampaignScenario, mode: Mode, options: Options) -> CampaignMatch:
        return CampaignMatch(scenario, mode)

    def is_undo(self, action: CampaignAction) -> bool:
        return action.command.strip().upper() == UNDO

    def players(self) -> Mapping[str, PlayerFactory]:
        return PLAYERS

    def teacher(self, task_id: str) -> str:
        return "note_taker"

    def instructions(self, observation: CampaignObservation) -> str:
        return INSTRUCTIONS

    def parse_reply(self, reply: str, observation: CampaignObservation) -> dict[str, Any]:
        if action := self.json_reply(reply):
            return action
        commands = commands_in(reply)
        if not commands:
            raise BadMove(f"Your reply held no command. {self.reply_reminder(observation)}")
        return {"command": "\n".join(commands)}

    def reply_reminder(self, observation: CampaignObservation) -> str:
        return "Reply with one command to a line and nothing else, such as: VIEW_TEAM"

    def format_action(self, action: CampaignAction) -> str:
        return action.command

    def show_working(
        self, observations: Sequence[CampaignObservation], actions: Sequence[CampaignAction]
    ) -> list[str]:
        pairs = zip(observations, actions, strict=False)
        return [with_working(observation.board, action.command) for observation, action in pairs]

    def starts_afresh(self, observation: CampaignObservation) -> bool:
        return observation.starts_afresh

    def probes(self, *, quick: bool) -> Sequence[Probe]:
        return all_probes(quick=quick)

    def extra_checks(self, split: Split, seeds: int) -> Sequence[Check]:
        return [fit_check(split, max(seeds, 40))]


GAME = CampaignGame()
