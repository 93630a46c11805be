"""How a game's Django app hands its tables and its board to the rest of the site, which names no game."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, NamedTuple

from django.contrib.auth.models import User
from django.http import QueryDict

from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode, PlainScenario, Scenario
from sprintboard.episodes.services.replay import replayed
from sprintboard.errors import InvalidInput, ScenarioError
from sprintboard.games.core import types
from sprintboard.games.core.players import action_in
from sprintboard.games.core.registry import game_names, get_game
from sprintboard.yaml_files import read_yaml, write_yaml


class Axis(NamedTuple):
    """One part of a score, as a result shows it."""

    name: str
    points: float
    maximum: float
    explanation: str
    working: str
    """The sum that gives its points."""

    @classmethod
    def multiplied(
        cls,
        name: str,
        grade: types.Grade,
        maximum: float,
        explanation: str,
        *,
        shares: dict[str, float],
        by: str,
    ) -> "Axis":
        """A part of a game in which the part `by` multiplies the others. `shares` are each from 0 to 1."""
        factors = [f"{shares[name]:.0%}", f"{maximum:.2f}"]
        if name != by:
            factors.insert(1, f"{by} {shares[by]:.0%}")
        return cls(name, grade.parts[name], maximum, explanation, " \N{MULTIPLICATION SIGN} ".join(factors))


class GamePlugin(ABC):
    """A game's own tables and pages. A game that registers none gets a `PlainPlugin`."""

    game: str
    model: ClassVar[type[Scenario]]
    start_template: ClassVar[str | None] = None
    """Anything more for the game's start page."""
    validates_slowly: ClassVar[bool] = False
    """Whether the validator takes so long on a scenario that a worker must run it."""

    @property
    def templates(self) -> str:
        """The folder that holds its `board.html`, `finish.html`, `keys.html` and `result.html`."""
        return self.game

    @abstractmethod
    def load(self, row: Any) -> dict[str, Any]:
        """The rows of one scenario, as its own fields in the scenario format."""

    @abstractmethod
    def store(self, scenario: Any, **common: Any) -> Scenario:
        """Create the rows for a scenario. `common` holds the fields that every scenario row has."""

    @abstractmethod
    def board(self, observation: Any) -> dict[str, Any]:
        """The board template's context. It gets the player's view and nothing else."""

    @abstractmethod
    def result(self, debrief: Any, grade: types.Grade) -> dict[str, Any]:
        """The result template's context."""

    def result_for(self, episode: Episode, debrief: Any, grade: types.Grade) -> dict[str, Any]:
        """As `result`, for a page that needs more of the episode than its debrief holds."""
        return self.result(debrief, grade)

    def explain(self, grade: types.Grade) -> dict[str, Any]:
        """How the parts give the score: `axes`, a list of `Axis`, and `score_note`.

        `reworded_checks` are shown in place of the grade's own, whose text is versioned. All are optional.
        """
        return {}

    def remark(self, episode: Episode) -> str:
        """What a person should be told about their last move, beyond what the observation says."""
        return ""

    def action(self, form: QueryDict) -> dict[str, Any]:
        """The action that an agent would send for this form post. Override this or `action_for`."""
        raise NotImplementedError

    def action_for(self, form: QueryDict, episode: Episode) -> dict[str, Any]:
        """As `action`, for a form whose meaning depends on where the episode stands."""
        return self.action(form)

    def archive(self, episode: Episode, debrief: Any) -> None:  # noqa: B027 - most games keep nothing more
        """Keep a finished episode's work in the game's own tables. Called once, with its official grade."""

    @property
    def archives(self) -> bool:
        return type(self).archive is not GamePlugin.archive

    def admit_options(self, options: Any, caller: Caller | None) -> Any:
        """The options as an episode or a run stores them. Raises if one names what is not the caller's.

        `caller` is None on the command line, and for options that were admitted before.
        """
        return options

    def start_options(self) -> list[tuple[str, str, dict[str, Any]]]:
        """Variants that the start form offers: each has an id, a label and the game's options."""
        return []


class PlainPlugin(GamePlugin):
    """Stores a scenario as YAML in one column, and shows the observation's text with a box for a move."""

    model = PlainScenario

    def __init__(self, game: str) -> None:
        self.game = game

    @property
    def templates(self) -> str:
        return "plain"

    def load(self, row: PlainScenario) -> dict[str, Any]:
        try:
            fields, _ = read_yaml(row.content, "The content")
        except InvalidInput as error:
            raise ScenarioError(str(error)) from None
        if not isinstance(fields, dict):
            raise ScenarioError("The content must be a YAML mapping of the scenario's fields.")
        return fields

    def store(self, scenario: types.Scenario, **common: Any) -> PlainScenario:
        own_fields = scenario.model_dump(mode="json", exclude=set(types.Scenario.model_fields))
        return PlainScenario.objects.create(content=write_yaml(own_fields), **common)

    def board(self, observation: types.Observation) -> dict[str, Any]:
        return {"instructions": get_game(self.game).instructions(observation)}

    def result(self, debrief: Any, grade: types.Grade) -> dict[str, Any]:
        return {"axes": [], "debrief_text": write_yaml(debrief.model_dump(mode="json"))}

    def action_for(self, form: QueryDict, episode: Episode) -> dict[str, Any]:
        return action_in(form.get("move", ""), get_game(self.game), replayed(episode).last.observation)


class PrivateTasks(ABC):
    """Tasks that belong to one user, such as an imported board."""

    game: ClassVar[str]

    @abstractmethod
    def find(self, task_id: str, owner: User | None) -> types.Scenario | None:
        """The task's scenario, prepared. With no owner, anyone's: only the command line asks that."""


_plugins: dict[str, GamePlugin] = {}
_private_tasks: list[PrivateTasks] = []


def register(plugin: GamePlugin) -> None:
    _plugins[plugin.game] = plugin


def plugin_for(game: str) -> GamePlugin:
    return _plugins.get(game) or PlainPlugin(game)


def plain_games() -> list[str]:
    return [name for name in game_names() if name not in _plugins]


def register_private_tasks(tasks: PrivateTasks) -> None:
    _private_tasks.append(tasks)


def private_scenario(game: str, task_id: str, owner: User | None) -> types.Scenario | None:
    for tasks in _private_tasks:
        if tasks.game == game and (scenario := tasks.find(task_id, owner)):
            return scenario
    return None
