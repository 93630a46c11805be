"""Each game as a Gymnasium environment. Importing this registers `sprintboard/sprint` and the others."""

import string
from typing import Any

import gymnasium

from sprintboard.adapters.session import TextSession
from sprintboard.errors import InvalidInput
from sprintboard.games.core.environment import Environment, check_settings, make
from sprintboard.games.core.registry import game_names, get_game
from sprintboard.games.core.types import Mode, Split

SAMPLE_LENGTH = 20


class AnyText(gymnasium.Space[str]):
    """Every string. Gymnasium's `Text` needs a list of characters, and a tracker's text may hold any."""

    def __init__(self) -> None:
        super().__init__(dtype=str)

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: None = None, probability: None = None) -> str:
        return "".join(self.np_random.choice(list(string.ascii_letters), size=SAMPLE_LENGTH))

    def contains(self, x: object) -> bool:
        return isinstance(x, str)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)

    def __repr__(self) -> str:
        return "AnyText()"


class TextEnv(gymnasium.Env[str, str]):
    """An observation is what the player reads next, and an action is its whole reply.

    `reset(seed=7)` plays the task's scenario for that seed, and `reset()` draws another. With `curated`,
    every reset plays the task's curated scenario.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        game: str,
        task_id: str | None = None,
        *,
        split: Split = "train",
        mode: Mode = "train",
        curated: bool = False,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        rules = get_game(game)
        check_settings(seed=None, split=split, mode=mode)
        game_options = rules.read_options(options)
        if curated and rules.default_seed(game_options) is not None:
            raise InvalidInput("These options have no curated scenario. Reset with a seed.", field="curated")
        rules.check_options(game_options, generated=not curated)
        task = rules.tasks_for(game_options)[0] if task_id is None else rules.task(task_id)
        rules.check_task(task.id, game_options)
        self.observation_space, self.action_space = AnyText(), AnyText()
        self.render_mode = render_mode
        self._settings: dict[str, Any] = {
            "game": game,
            "task_id": task.id,
            "split": split,
            "mode": mode,
            **options,
        }
        self._curated = curated
        self._episode: tuple[Environment, TextSession] | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        if options:
            raise InvalidInput("Give the task and the game's options to gymnasium.make.", field="options")
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(2**53))
        env = make(seed=None if self._curated else seed, **self._settings)
        session = TextSession(env.game, env.reset())
        self._episode = env, session
        return session.message, self._info()

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        env, session = self._current_episode()
        if not isinstance(action, str):
            raise InvalidInput("An action is a reply, as text.", field="action")
        result = env.step(session.read_reply(action).action)
        session.observe(result.observation)
        return (
            session.message,
            result.reward,
            result.done and not result.truncated,
            result.truncated,
            self._info(),
        )

    def render(self) -> str | None:
        return self._current_episode()[1].text if self.render_mode == "ansi" else None

    def _info(self) -> dict[str, Any]:
        env, session = self._current_episode()
        info = {
            "seed": env.seed,
            "instructions": session.instructions,
            "text": session.text,
            "role": session.role or "",
            "starts_afresh": session.starts_afresh,
            "error": session.observation.error or "",
        }
        grade = env.final_grade
        return info | ({"score": grade.score, "parts": dict(grade.parts)} if grade else {})

    def _current_episode(self) -> tuple[Environment, TextSession]:
        if self._episode is None:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset() first.")
        return self._episode


for _game in game_names():
    gymnasium.register(
        f"sprintboard/{_game}",
        entry_point=f"{__name__}:TextEnv",
        kwargs={"game": _game},
        # Once a first reset or step has raised, Gymnasium's passive checker fails every later step.
        disable_env_checker=True,
    )
