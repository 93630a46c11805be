"""The one step function. The browser, the APIs, the queue and the trainer all come through here."""

import uuid
from functools import partial
from os import PathLike
from types import TracebackType
from typing import Any, Self

from sprintboard.errors import EpisodeOver, InvalidInput, SprintBoardError, shorten
from sprintboard.frozen import Frozen
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.match import BadMove, Match, Outcome
from sprintboard.games.core.registry import get_game
from sprintboard.games.core.scenario_files import load_scenario
from sprintboard.games.core.seeding import check_seed
from sprintboard.games.core.types import (
    MODES,
    SPLITS,
    Grade,
    Mode,
    Observation,
    Options,
    Scenario,
    Split,
    State,
    StepResult,
)
from sprintboard.games.core.undo import UndoHistory


class Environment:
    """Plays episodes of one prepared scenario. `make` is the usual way to get one.

    `task_id` says that the scenario is one of that task's, so that `reset` can generate others.
    """

    def __init__(
        self,
        game: AnyGame,
        scenario: Scenario,
        *,
        mode: Mode = "train",
        options: Options | None = None,
        split: Split = "train",
        seed: int | None = None,
        task_id: str | None = None,
    ) -> None:
        self.game = game
        self.scenario = scenario
        self.mode = mode
        self.options = game.options_type() if options is None else options
        self.split = split
        self.seed = seed
        self._task_id = task_id
        self._match: Match[Any, Any] | None = None
        self._last: StepResult | None = None
        self._episode_id: str | None = None
        self._history: UndoHistory | None = None
        self.refusal: str | None = None
        """Why the latest move was refused, if it was refused without changing the game."""
        self.final_grade: Grade | None = None
        """The grade that the last step worked out."""

    @property
    def match(self) -> Match[Any, Any]:
        """The hidden state. It is for oracles and tests, never for a player."""
        if self._match is None:
            raise SprintBoardError("No episode is under way. Call reset() first.")
        return self._match

    @property
    def last(self) -> StepResult:
        """The latest step's result; after `reset`, the first observation with no reward."""
        if self._last is None:
            raise SprintBoardError("No episode is under way. Call reset() first.")
        return self._last

    def reset(self, seed: int | None = None) -> Observation:
        """Start an episode: of the task's scenario for `seed`, or with no seed of the same scenario again."""
        if seed is not None:
            self._reseed(seed)
        start = partial(self.game.start, self.scenario, self.mode, self.options)
        self._match = start()
        if not hasattr(self._match, "step_number"):
            raise TypeError(
                f"{type(self._match).__name__} must call super().__init__(scenario, mode, step_limit)."
            )
        self._history = UndoHistory(start) if self.mode == "practice" else None
        self._episode_id = self.final_grade = self.refusal = None
        self._last = StepResult(self._with_instructions(self._match.observe(None)), reward=0.0, done=False)
        return self._last.observation

    def _reseed(self, seed: int) -> None:
        check_seed(seed)
        if self._task_id is None:
            raise InvalidInput("A scenario of your own takes no seed.", field="seed")
        self.game.check_options(self.options, generated=True)
        self.scenario = self.game.generated(self._task_id, self.split, seed, self.options)
        self.seed = seed

    def observe(self) -> Observation:
        """The latest observation, with the instructions that someone who joins the episode now needs."""
        observation = self.last.observation
        if self.last.done or observation.instructions:
            return observation
        return self._with_instructions(observation)

    def step(self, action: object) -> StepResult:
        """Make a move, given as a dict or a typed action. A bad one is counted and never raises."""
        if self.last.done:
            raise EpisodeOver("The episode is over.")
        self.match.step_number += 1
        try:
            outcome, self.refusal = self._apply(action), None
        except BadMove as error:
            self.refusal = str(error)
            outcome = self.match.refuse(self.refusal)

        match = self.match
        truncated = not outcome.ended and match.max_steps is not None and match.step_number >= match.max_steps
        done = outcome.ended or truncated
        observation = match.observe(outcome)
        reward = 0.0 if self.mode == "exam" else outcome.reward
        if done:
            grade = self.final_grade = self.grade()
            reward = grade.score if self.mode == "exam" else reward + match.closing_reward(grade)
            observation = observation.model_copy(update={"score": grade.score, "parts": dict(grade.parts)})
        elif self.game.role(observation) != self.game.role(self.last.observation):
            observation = self._with_instructions(observation)
        self._last = StepResult(observation, reward, done, truncated, outcome.message or outcome.error or "")
        return self._last

    def _with_instructions(self, observation: Observation) -> Observation:
        return observation.model_copy(update={"instructions": self.game.instructions(observation)})

    def _apply(self, sent: object) -> Outcome:
        if self.game.undo_action and isinstance(sent, dict) and sent == self.game.undo_action:
            return self._undo()
        action = self.game.read_action(sent)
        if self.game.is_undo(action):
            return self._undo()
        outcome = self.match.apply(action)
        if not isinstance(outcome, Outcome):
            raise TypeError(f"{type(self.match).__name__}.apply must return an Outcome.")
        if self._history:
            self._history.record(action, outcome)
        return outcome

    def _undo(self) -> Outcome:
        if self._history is None:
            raise BadMove("Undo works in practice mode only.")
        match, action, undone = self._history.undo()
        match.step_number = self.match.step_number
        self._match = match
        first_line = self.game.format_action(action).partition("\n")[0]
        message = f"Undid: {shorten(first_line, 120)}"
        return Outcome(message, output=message, reward=-undone.reward or 0.0)

    def state(self) -> State:
        self._episode_id = self._episode_id or str(uuid.uuid4())
        return State(
            episode_id=self._episode_id,
            game=self.game.name,
            task_id=self.scenario.id,
            split=self.split,
            mode=self.mode,
            seed=self.seed,
            step_count=self.match.step_number,
            max_steps=self.match.max_steps,
            done=self.last.done,
        )

    def grade(self) -> Grade:
        """The grade as the episode stands, finished or not."""
        grade = self.match.grade()
        if not isinstance(grade, Grade):
            raise TypeError(f"{type(self.match).__name__}.grade must return a Grade.")
        return grade

    def debrief(self) -> Frozen:
        """The game's account of the result, answer key included."""
        return self.match.debrief()

    def hint(self) -> str:
        if self.mode != "practice":
            raise InvalidInput("Hints are given in practice mode only.", field="mode")
        if self.last.done:
            raise EpisodeOver("The episode is over.")
        return self.match.hint()

    def close(self) -> None:
        self._match = self._last = None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()


def make(
    game: str,
    task_id: str | None = None,
    *,
    seed: int | None = None,
    split: Split = "train",
    mode: Mode = "train",
    scenario: str | PathLike[str] | Scenario | None = None,
    **options: Any,
) -> Environment:
    """An environment for a task's curated scenario, a generated one (`seed`) or your own (`scenario`).

    Without `task_id` or `scenario` it plays the game's first task.
    """
    rules = get_game(game)
    check_settings(seed=seed, split=split, mode=mode)
    game_options = rules.read_options(options)
    if seed is None and scenario is None:
        seed = rules.default_seed(game_options)
    rules.check_options(game_options, generated=seed is not None)
    if scenario is not None:
        if task_id is not None or seed is not None:
            raise InvalidInput("A scenario of your own takes no task and no seed.", field="scenario")
        return Environment(rules, _prepare_own(rules, scenario), mode=mode, options=game_options, split=split)
    task_id = rules.tasks_for(game_options)[0].id if task_id is None else task_id
    prepared = rules.curated(task_id) if seed is None else rules.generated(task_id, split, seed, game_options)
    return Environment(
        rules, prepared, mode=mode, options=game_options, split=split, seed=seed, task_id=task_id
    )


def _prepare_own(game: AnyGame, scenario: str | PathLike[str] | Scenario) -> Scenario:
    authored = scenario if isinstance(scenario, Scenario) else load_scenario(scenario, game.scenario_type)
    if authored.game != game.name:
        raise InvalidInput(f"That scenario is for the {authored.game} game.", field="scenario")
    prepared: Scenario = game.prepare(authored)
    return prepared


def check_settings(*, seed: object, split: object, mode: object) -> None:
    check_seed(seed)
    for name, value, known in (("split", split, SPLITS), ("mode", mode, MODES)):
        if value not in known:
            raise InvalidInput(
                f"Unknown {name} '{shorten(value)}'. Choose from: {', '.join(known)}.", field=name
            )
