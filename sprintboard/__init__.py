"""Planning games for people and LLM agents. Importing this package loads no Django."""

from sprintboard.agents.loop import Transcript, play
from sprintboard.domain.forecast.amounts import Forecast, TooLittleHistory, forecast
from sprintboard.errors import EpisodeOver, InvalidInput, ScenarioError, SprintBoardError
from sprintboard.games.core.environment import Environment, make
from sprintboard.games.core.registry import register_game, tasks
from sprintboard.games.core.types import Check, Grade, Observation, State, StepResult, Task

__version__ = "0.1.0"

__all__ = [
    "Check",
    "Environment",
    "EpisodeOver",
    "Forecast",
    "Grade",
    "InvalidInput",
    "Observation",
    "ScenarioError",
    "SprintBoardError",
    "State",
    "StepResult",
    "Task",
    "TooLittleHistory",
    "Transcript",
    "forecast",
    "make",
    "play",
    "register_game",
    "tasks",
]
