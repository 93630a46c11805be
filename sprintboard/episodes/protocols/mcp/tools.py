"""The tools that an MCP client sees. Each class is a tool's arguments, and its docstring is for the model."""

import re
from abc import abstractmethod
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from sprintboard.accounts.callers import Caller
from sprintboard.adapters.session import TextSession
from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.access import find_episode
from sprintboard.episodes.services.reading import episode_status
from sprintboard.episodes.services.scenarios import list_tasks
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.episodes.services.stepping import cache_episode, check_steppable, take_step
from sprintboard.errors import EpisodeOver, InvalidInput
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.registry import game_names, get_game
from sprintboard.games.core.types import Mode, Observation, Split

# A seed may come as text: a JavaScript client's numbers lose digits past 2**53.
_DIGITS = "[0-9]{1,100}"
Seed = Annotated[
    int | str,
    WithJsonSchema(
        {"anyOf": [{"type": "integer", "minimum": 0}, {"type": "string", "pattern": f"^({_DIGITS}|secret)$"}]}
    ),
]


class Tool(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: ClassVar[str]

    @abstractmethod
    def call(self, caller: Caller, default_game: AnyGame) -> dict[str, Any]:
        """`default_game` is the one that the client's address serves."""


class ListTasks(Tool):
    """List the planning games and their tasks."""

    name = "list_tasks"
    game: str | None = Field(default=None, description="A game's name. Default: all games.")

    def call(self, caller: Caller, default_game: AnyGame) -> dict[str, Any]:
        tasks = []
        for game in [self.game] if self.game else game_names():
            tasks += [{"game": game, **dict(task)} for task in list_tasks(game)]
        return {"tasks": tasks}


class StartEpisode(Tool):
    """Start an episode. The answer has its episode_id, the instructions and the first observation."""

    name = "start_episode"
    game: str | None = Field(default=None, description="Default: the game that this address serves.")
    task_id: str | None = Field(default=None, description="From list_tasks. Default: the first.")
    seed: Seed | None = Field(default=None, description='A number, or "secret". Default: the curated board.')
    split: Split = "train"
    mode: Mode = "train"
    options: dict[str, Any] = Field(default={}, description="The game's own, such as size or roles.")

    def call(self, caller: Caller, default_game: AnyGame) -> dict[str, Any]:
        fields = self.options | self.model_dump(exclude={"options"})
        fields |= {"game": self.game or default_game.name, "task_id": self.task_id or None}
        if isinstance(self.seed, str):
            fields["seed"] = int(self.seed) if re.fullmatch(_DIGITS, self.seed) else self.seed or None
        loaded = start_episode(caller, StartRequest.read(fields))
        cache_episode(loaded)
        return _describe(loaded.episode)


class Act(Tool):
    """Make one move, given as either `move` or `action`.

    The answer has new instructions when your role changes, and the grade when the episode ends.
    """

    name = "act"
    episode_id: str
    move: str | None = Field(default=None, description="The move as text, in the instructions' form.")
    action: dict[str, Any] | None = Field(
        default=None, description="Or the game's action object, with any typed fields such as `items`."
    )

    def call(self, caller: Caller, default_game: AnyGame) -> dict[str, Any]:
        move = self._move_as_text()
        episode = find_episode(caller, self.episode_id)
        check_steppable(episode)
        before = episode_status(episode)
        if before.done or not isinstance(before.observation, Observation):
            raise EpisodeOver("The episode is over.")

        session = TextSession(get_game(episode.game), before.observation)
        action = self.action if move is None else session.read_move(move)
        result = take_step(episode, action, expected_step=before.step_count)
        session.observe(result.observation)
        answer = _describe(episode, with_instructions=bool(session.new_instructions))
        return answer | {"reward": result.reward}

    def _move_as_text(self) -> str | None:
        """None when `action` is the move. Some models fill in every argument, with a blank for the other."""
        has_action = self.action is not None and any(self.action.values())
        if (self.move and self.move.strip() and has_action) or (self.move is None and self.action is None):
            raise InvalidInput("Give either move or action.")
        return None if has_action else self.move


class ViewEpisode(Tool):
    """Show where an episode stands, without taking a step."""

    name = "view_episode"
    episode_id: str

    def call(self, caller: Caller, default_game: AnyGame) -> dict[str, Any]:
        return _describe(find_episode(caller, self.episode_id))


def _describe(episode: Episode, *, with_instructions: bool = True) -> dict[str, Any]:
    status = episode_status(episode)
    observation = dict(status.observation)
    answer = {
        "episode_id": str(episode.id),
        "text": observation["text"],
        "error": observation.get("error"),
        "done": status.done,
    }
    if with_instructions and observation.get("instructions"):
        answer["instructions"] = observation["instructions"]
    return answer | {"step_count": status.step_count, "grade": status.grade}


TOOLS: dict[str, type[Tool]] = {tool.name: tool for tool in (ListTasks, StartEpisode, Act, ViewEpisode)}
