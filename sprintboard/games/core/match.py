"""The part of a game that holds one episode's hidden state and applies the rules to it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from sprintboard.errors import SprintBoardError
from sprintboard.frozen import Frozen
from sprintboard.games.core.types import Action, Grade, Mode, Observation, Scenario

ScenarioT = TypeVar("ScenarioT", bound=Scenario)
ActionT = TypeVar("ActionT", bound=Action)


class BadMove(SprintBoardError):
    """A refused move. The environment turns it into a counted step whose observation has `error` set."""


@dataclass(slots=True)
class Outcome:
    """What one move did."""

    message: str = ""
    """A short account of the move. In exam mode it says nothing of correctness."""
    output: str = ""
    """Anything longer that the move printed."""
    reward: float = 0.0
    """The shaped reward. Exam mode ignores it, so a match need not work it out there."""
    error: str | None = None
    ended: bool = False
    undoable: bool = True
    """False for a move that only looks, so that undo reaches past it."""


class Match(ABC, Generic[ScenarioT, ActionT]):
    """One episode under way. It must be a pure function of its scenario, options, mode and moves.

    The environment counts steps, enforces the limit, hides rewards in exams and performs undo.
    """

    def __init__(self, scenario: ScenarioT, mode: Mode, step_limit: int) -> None:
        self.scenario = scenario
        self.mode = mode
        self.max_steps = None if mode == "practice" else step_limit
        self.step_number = 0
        """Already counts the move that `apply` or `refuse` is handling."""

    @abstractmethod
    def apply(self, action: ActionT) -> Outcome:
        """Make a move, or raise `BadMove` before changing anything."""

    def refuse(self, error: str) -> Outcome:
        """Account for a refused or malformed move. The outcome carries `error`."""
        return Outcome(error=error)

    @abstractmethod
    def observe(self, outcome: Outcome | None) -> Observation:
        """The player's view after `outcome`, or at the start. It shares nothing mutable with the match."""

    @abstractmethod
    def grade(self) -> Grade:
        """The grade if the episode stopped now."""

    def debrief(self) -> Frozen:
        """What the result page needs beyond the grade. It may show the key: it is served only at the end."""
        return self.scenario

    def hint(self) -> str:
        """A good next move, in words. Asked for in practice mode only, and never during a step."""
        return "This game has no hints."

    def fixed_parts(self) -> Sequence[object] | None:
        """Override this if the match can be pickled, and undo will not replay from the first move.

        List what it holds that no move changes, apart from frozen models. Copies share those objects.
        """
        return None

    def countdown(self) -> list[str]:
        """The line that tells a text player how many steps remain. Practice has none."""
        return [] if self.max_steps is None else [f"Steps left: {self.max_steps - self.step_number}"]

    def closing_reward(self, grade: Grade) -> float:
        """Added to the last step's shaped reward."""
        return 0.0


class TextMatch(Match[ScenarioT, ActionT]):
    """A match whose observation is text alone. Implement `apply`, `describe` and `grade`."""

    @abstractmethod
    def describe(self) -> str:
        """What the player sees now. The last move's message or error, and the steps left, are added."""

    def observe(self, outcome: Outcome | None) -> Observation:
        outcome = outcome or Outcome()
        news = f"Error: {outcome.error}" if outcome.error else outcome.output or outcome.message
        lines = [news, self.describe(), *self.countdown()]
        return Observation(
            text="\n".join(line for line in lines if line),
            error=outcome.error,
            step_number=self.step_number,
            max_steps=self.max_steps,
        )

    def closing_reward(self, grade: Grade) -> float:
        """The score, so that train mode pays something in a game with no shaped rewards."""
        return grade.score
