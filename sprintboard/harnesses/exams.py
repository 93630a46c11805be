"""Which episodes a harness plays, and the playing of one from its event loop."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import anyio

from sprintboard.agents.completion import Model
from sprintboard.agents.llm import LLMPlayer
from sprintboard.errors import InvalidInput
from sprintboard.frozen import Frozen
from sprintboard.games.core.environment import Environment, check_settings, make
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.playing import turns
from sprintboard.games.core.registry import get_game
from sprintboard.games.core.types import Options, Split

T = TypeVar("T")


class Exam(Frozen):
    """All that it takes to play one episode again. It holds nothing of the scenario."""

    game: str
    task_id: str
    seed: int | None = None
    split: Split
    options: dict[str, Any]
    rules_version: int
    generator_version: int

    @property
    def name(self) -> str:
        return self.task_id if self.seed is None else f"{self.task_id}-{self.split}-{self.seed}"

    @property
    def summary(self) -> str:
        return get_game(self.game).task(self.task_id).summary

    def start(self) -> Environment:
        env = make(self.game, self.task_id, seed=self.seed, split=self.split, mode="exam", **self.options)
        if (env.game.rules_version, env.game.generator_version) != (
            self.rules_version,
            self.generator_version,
        ):
            raise InvalidInput(f"This episode was listed under another version of the {self.game} game.")
        env.reset()
        return env


def list_exams(
    game: str,
    task_id: str | Sequence[str] | None,
    seeds: int | None,
    split: Split,
    options: Mapping[str, Any],
) -> Iterator[Exam]:
    """The curated scenarios, or seeds 0 to `seeds - 1`. Tasks take turns, so the first few are a fair mix.

    The settings are checked at once, and no scenario is generated.
    """
    rules = get_game(game)
    if seeds is not None and (type(seeds) is not int or seeds < 1):
        raise InvalidInput("seeds is how many to play of each task: a whole number from 1 up.", field="seeds")
    check_settings(seed=None, split=split, mode="exam")
    game_options = rules.read_options(options)
    chosen_seeds = [rules.default_seed(game_options)] if seeds is None else range(seeds)
    rules.check_options(game_options, generated=chosen_seeds[0] is not None)
    task_ids = _task_ids(rules, task_id, game_options)
    return (
        Exam(
            game=game,
            task_id=one,
            seed=seed,
            split=split,
            options=dict(options),
            rules_version=rules.rules_version,
            generator_version=rules.generator_version,
        )
        for seed in chosen_seeds
        for one in task_ids
    )


def _task_ids(game: AnyGame, given: object, options: Options) -> list[str]:
    """A command line may give a list, or one text with commas."""
    if not given:
        return [task.id for task in game.tasks_for(options)]
    names = given if isinstance(given, list | tuple) else str(given).split(",")
    task_ids = list(dict.fromkeys(game.task(name).id for name in names))
    for task_id in task_ids:
        game.check_task(task_id, options)
    return task_ids


class Attempt:
    """One exam, played by SprintBoard's own LLM player, so that the prompts and the score are the same."""

    def __init__(self, exam: Exam, model: Model) -> None:
        self._exam = exam
        self._player = LLMPlayer(get_game(exam.game), model)
        self._env: Environment | None = None
        self._actions: list[dict[str, Any]] = []
        self._bad_moves = 0

    async def play(self, *, abandon_on_cancel: bool = False) -> None:
        """Raises whatever the model raises. The game and `model` run on a thread of this episode's own.

        A cancel waits for that thread, unless it is abandoned. The caller must then stop the model itself.
        """
        await _on_own_thread(self._play, abandon_on_cancel=abandon_on_cancel)

    def _play(self) -> None:
        self._env = self._exam.start()
        for action, result in turns(self._env, self._player):
            self._actions.append(action)
            self._bad_moves += result.observation.error is not None

    async def result(self) -> dict[str, Any]:
        """The grade as the episode stands, and the moves that earned it."""
        if self._env is None:
            raise InvalidInput("The episode never started, so it has no score.")
        grade = self._env.final_grade
        if grade is None:
            grade = await _on_own_thread(self._env.grade)
        return {
            **grade.model_dump(mode="json", include={"score", "parts", "checks", "success"}),
            "finished": self._env.last.done,
            "actions": self._actions,
            "bad_moves": self._bad_moves,
            "truncated_prompts": sum(turn.truncated for turn in self._player.turns),
        }


async def _on_own_thread(work: Callable[[], T], *, abandon_on_cancel: bool = False) -> T:
    # The shared limiter would hold a harness to 40 episodes at once.
    return await anyio.to_thread.run_sync(
        work, abandon_on_cancel=abandon_on_cancel, limiter=anyio.CapacityLimiter(1)
    )
