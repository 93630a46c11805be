"""The class that a game subclasses. `episodes` and `evaluation` know a game only through it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import ValidationError

from sprintboard.errors import InvalidInput, ScenarioError, describe, invalid_input, shorten
from sprintboard.frozen import Frozen
from sprintboard.games.core.match import ActionT, BadMove, Match, ScenarioT
from sprintboard.games.core.players import UNUSABLE, PlayerFactory
from sprintboard.games.core.probes import Probe, baseline_probes
from sprintboard.games.core.reports import Reporter
from sprintboard.games.core.scenario_errors import explain
from sprintboard.games.core.scenario_files import load_scenario
from sprintboard.games.core.seeding import derive_rng
from sprintboard.games.core.types import Check, Mode, Observation, Options, Split, Task
from sprintboard.parsing import find_flaw, read_json
from sprintboard.resources import resource_dir
from sprintboard.words import listed

OptionsT = TypeVar("OptionsT", bound=Options)


class Game(ABC, Generic[ScenarioT, ActionT, OptionsT]):
    """A game's description, generator and scripted players. One instance serves every episode.

    A subclass sets the first six attributes and implements `generate`, `start`, `instructions` and
    `players`. Everything else has a default.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    tasks: ClassVar[tuple[Task, ...]]
    scenario_type: type[ScenarioT]
    action_type: type[ActionT]

    rules_version: ClassVar[int] = 1
    """Raise it when the same scenario and actions could get another observation, reward or grade."""
    generator_version: ClassVar[int] = 1
    """Raise it when the same task, split and seed could give another scenario."""
    options_type: type[OptionsT] = Options  # type: ignore[assignment]
    observation_type: type[Observation] = Observation
    debrief_type: type[Frozen] | None = None
    """What `Match.debrief` returns, if that is not the scenario."""
    undo_action: ClassVar[Mapping[str, Any]] = {}
    """The action that undoes a move in practice mode, such as `{"undo": True}`. Empty for no undo."""
    validation_seeds: ClassVar[int] = 100
    has_prose: ClassVar[bool] = False
    """Whether players write text that an LLM judge can rate. See `prose`."""
    is_slow: ClassVar[bool] = False
    """Whether a seed takes about a second, or a move many milliseconds. A socket then plays it on threads."""

    # Scenarios

    @abstractmethod
    def generate(self, task: Task, split: Split, rng: Random, options: OptionsT) -> ScenarioT:
        """A ready-to-play scenario whose id is the task's. All its randomness comes from `rng`."""

    @property
    def scenario_folder(self) -> Path | None:
        """The folder with `<task id>.yaml` for each task. With none, curated scenarios are generated.

        The default looks among SprintBoard's own fixtures, so a game in another package overrides it.
        """
        folder = resource_dir("fixtures") / self.name
        return folder if folder.is_dir() else None

    def prepare(self, scenario: ScenarioT) -> ScenarioT:
        """Do the slow work that an authored scenario needs before play, or raise `ScenarioError`.

        The result is what an episode freezes, so it must survive a round trip through JSON.
        """
        return scenario

    def authored(self, scenario: ScenarioT) -> ScenarioT:
        """The inverse of `prepare`: the scenario as an author's file holds it."""
        return scenario

    def check_options(self, options: OptionsT, *, generated: bool) -> None:
        """Raise `InvalidInput` for options that cannot apply, rather than ignore them."""

    def tasks_for(self, options: OptionsT) -> Sequence[Task]:
        """The tasks that can be played with these options. The first is the default."""
        return self.tasks

    def task_count(self, generator_version: int) -> int:
        """How many tasks a ranked player had to play under that version. Override it on adding a task."""
        return len(self.tasks)

    def default_seed(self, options: OptionsT) -> int | None:
        """What to play when no seed is given. None is the curated scenario, which some options rule out."""
        return None

    def reporter(self, options: OptionsT, split: Split) -> Reporter | None:
        """For options under which all episodes draw their items from one pool, such as a real tracker."""
        return None

    def episode_title(self, scenario: ScenarioT, options: OptionsT) -> str:
        """What a stored episode is called in lists and headings. No observation shows it."""
        return scenario.title

    def rankable(self, options: OptionsT) -> bool:
        """Whether scores under these options compare with those on the leaderboard."""
        return options == self.options_type()

    # Play

    @abstractmethod
    def start(self, scenario: ScenarioT, mode: Mode, options: OptionsT) -> Match[ScenarioT, ActionT]:
        """A new match, before its first move."""

    def is_undo(self, action: ActionT) -> bool:
        """Whether a typed action means undo. `undo_action` itself always does, whatever its fields."""
        return False

    @abstractmethod
    def players(self) -> Mapping[str, PlayerFactory]:
        """The scripted agents: `noop`, `random`, `reference`, `oracle`, and any others that play fair."""

    def teacher(self, task_id: str) -> str:
        """The scripted agent whose play of a task makes its SFT data."""
        return "reference"

    # Text, for models and terminals

    @abstractmethod
    def instructions(self, observation: Any) -> str:
        """The system prompt for whoever acts next: the goal, the moves and the form of a reply."""

    def parse_reply(self, reply: str, observation: Any) -> dict[str, Any]:
        """The action in a reply whose reasoning was already removed. Raises `BadMove` if it holds none.

        By default a reply is the action as JSON or, if the action has only one field, that field's value.
        In a game with undo, the word `undo` is a reply too.
        """
        if self.undo_action and reply.strip().lower() == "undo":
            return dict(self.undo_action)
        action = self.json_reply(reply)
        if action is not None:
            return action
        fields = self.action_fields()
        if len(fields) != 1:
            raise BadMove(f"Reply with a JSON object that has these fields: {', '.join(fields)}.")
        return self.read_action({fields[0]: reply.strip()}).model_dump(mode="json")

    def reply_reminder(self, observation: Any) -> str:
        """The form of a reply in one sentence, for a model that has lost sight of the instructions."""
        return "Reply with one action."

    def opening_reminder(self, observation: Any) -> str:
        """The line that ends a chat's first message."""
        return self.reply_reminder(observation)

    def format_action(self, action: ActionT) -> str:
        """The reply that `parse_reply` reads as this action."""
        fields = action.model_dump(mode="json")
        values = list(fields.values())
        if len(values) == 1 and isinstance(values[0], str | int | float):
            return str(values[0])
        return json.dumps(fields)

    def show_working(self, observations: Sequence[Any], actions: Sequence[ActionT]) -> list[str]:
        """SFT targets for a well-played episode: each reply, with any rationale that should come first."""
        return [self.format_action(action) for action in actions]

    def starts_afresh(self, observation: Any) -> bool:
        """Whether this observation's text is all that a player needs, so earlier turns can be dropped."""
        return False

    def role_names(self) -> tuple[str, ...]:
        """All that `role` can give. An agent may name a model for each."""
        return ()

    def role(self, observation: Any) -> str | None:
        """Who acts next, in a game with several roles."""
        return None

    def prose(self, debrief: Any) -> str | None:
        """What the player wrote, in a game whose writing an LLM judge can rate."""
        return None

    # Validation

    def probes(self, *, quick: bool) -> Sequence[Probe]:
        """The honest players and the exploits, with their bounds. `quick` asks for less searching."""
        return baseline_probes(self.players())

    def can_probe(self, probe: Probe, scenario: ScenarioT) -> bool:
        """Whether a probe can play an authored scenario, in a game whose tasks have different moves."""
        return True

    def audit(self, scenario: ScenarioT) -> Sequence[str]:
        """Why a prepared scenario is unfit to publish: unsolvable from what a player sees, or solved."""
        return ()

    def extra_checks(self, split: Split, seeds: int) -> Sequence[Check]:
        """Claims about generated scenarios that are not a player's score."""
        return ()

    # Shared behaviour

    def task(self, task_id: str) -> Task:
        for task in self.tasks:
            if task_id == task.id or task_id in task.aliases:
                return task
        known = ", ".join(task.id for task in self.tasks)
        raise InvalidInput(f"Unknown task '{shorten(task_id)}'. Choose from: {known}.", field="task_id")

    def check_task(self, task_id: str, options: OptionsT) -> None:
        allowed = [task.id for task in self.tasks_for(options)]
        if task_id not in allowed:
            raise InvalidInput(
                f"Those options go only with the task {listed(allowed, 'or')}.", field="task_id"
            )

    def curated_file(self, task_id: str) -> ScenarioT:
        """The task's own scenario as its author wrote it."""
        task = self.task(task_id)
        if self.scenario_folder is None:
            rng = derive_rng(self.name, task.id, "curated")
            return self.authored(self._generate_for(task, "train", rng, self.options_type()))
        return load_scenario(self.scenario_folder / f"{task.id}.yaml", self.scenario_type)

    def curated(self, task_id: str) -> ScenarioT:
        """The task's own scenario, prepared."""
        scenario: ScenarioT = _curated(self, self.task(task_id).id)
        return scenario

    def generated(self, task_id: str, split: Split, seed: int, options: OptionsT) -> ScenarioT:
        task = self.task(task_id)
        self.check_task(task.id, options)
        return self._generate_for(task, split, derive_rng(self.name, task.id, split, seed), options)

    def generated_afresh(self, task_id: str, split: Split, seed: int, options: OptionsT) -> ScenarioT:
        """A game that caches `generated` goes round its cache here, so that validation compares two runs."""
        return self.generated(task_id, split, seed, options)

    def _generate_for(self, task: Task, split: Split, rng: Random, options: OptionsT) -> ScenarioT:
        scenario = self.generate(task, split, rng, options)
        if (scenario.game, scenario.id) != (self.name, task.id):
            raise ScenarioError(
                f"generate() must give a scenario with game '{self.name}' and id '{task.id}'."
            )
        if "difficulty" not in scenario.model_fields_set:
            return scenario.model_copy(update={"difficulty": task.difficulty})
        return scenario

    def read_options(self, options: Mapping[str, Any]) -> OptionsT:
        known = self.options_type.model_fields
        if unknown := [name for name in options if name not in known]:
            offer = f"takes {', '.join(known)}" if known else "has no options"
            name = shorten(unknown[0])
            if name == "task":
                raise InvalidInput("Name the task with task_id, not task.", field=name)
            raise InvalidInput(f"Unknown option '{name}'. The {self.name} game {offer}.", field=name)
        if flaw := find_flaw(dict(options)):
            raise InvalidInput(f"An option {flaw}.")
        try:
            return self.options_type.model_validate(options)
        except ValidationError as error:
            raise invalid_input(error) from None

    def read_scenario(self, data: object) -> ScenarioT:
        try:
            return self.scenario_type.model_validate(data)
        except ValidationError as error:
            raise ScenarioError(explain(error, data)) from None

    def read_debrief(self, data: object) -> Frozen | None:
        """A stored debrief, or None if it was stored in a form that this version no longer reads."""
        try:
            return (self.debrief_type or self.scenario_type).model_validate(data)
        except ValidationError:
            return None

    def action_fields(self) -> list[str]:
        return [name for name in self.action_type.model_fields if name != "metadata"]

    def json_reply(self, reply: str) -> dict[str, Any] | None:
        """The action in a reply that is a JSON object, or None when it is not one."""
        if not reply.lstrip().startswith("{"):
            return None
        try:
            return self.read_action(read_json(reply, "The reply")).model_dump()
        except InvalidInput as error:
            raise BadMove(str(error)) from None

    def read_action(self, action: object) -> ActionT:
        """A typed action from whatever the player sent. Raises `BadMove`."""
        if not isinstance(action, dict):
            if isinstance(action, self.action_type):
                action = action.model_dump()
            elif isinstance(action, Mapping):
                action = dict(action)
            else:
                raise BadMove(f"An action is an object with these fields: {', '.join(self.action_fields())}.")
        if flaw := find_flaw(action):
            raise BadMove(f"The action {flaw}.")
        if UNUSABLE in action:
            raise BadMove(shorten(action[UNUSABLE], 400) or "The reply held no action.")
        try:
            return self.action_type.model_validate(action)
        except ValidationError as error:
            raise BadMove(f"Malformed action. {describe(error)}") from None


AnyGame = Game[Any, Any, Any]


@cache
def _curated(game: AnyGame, task_id: str) -> Any:
    return game.prepare(game.curated_file(task_id))
