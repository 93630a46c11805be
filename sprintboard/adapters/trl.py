"""A game as TRL's `environment_factory` expects it, for models with a tool-calling chat template."""

from typing import Any

from sprintboard.adapters.session import TextSession
from sprintboard.errors import SprintBoardError
from sprintboard.games.core.environment import Environment, make
from sprintboard.games.core.types import Split


class ToolEnvironment:
    """Pass the class as `environment_factory`. Each dataset row gives `task_id`, `seed` and maybe `game`.

    TRL turns every public method but `reset` and `get_reward` into a tool, so `act` is the only other one.
    """

    def __init__(self) -> None:
        self._episode: tuple[Environment, TextSession] | None = None

    def reset(
        self,
        task_id: str | None,
        seed: int | None,
        game: str | None = None,
        split: Split | None = None,
        pack: str | None = None,
        **row: Any,
    ) -> str:
        """Starts an episode. TRL appends what this returns to the row's prompt.

        A dataset fills a column that a row lacks with None, so None means the default.
        """
        options: dict[str, Any] = {"pack": pack} if pack else {}
        env = make(game or "sprint", task_id, seed=seed, split=split or "train", mode="exam", **options)
        session = TextSession(env.game, env.reset())
        self._episode = env, session
        return f"\n\n{session.instructions}\nSend each reply through `act`.\n\n{session.text}"

    def act(self, move: str) -> str:
        """Make one move in the game.

        Args:
            move: One move, written as the instructions say.

        Returns:
            What the move did.
        """
        env, session = self._current_episode()
        if env.last.done:
            return "The episode is over. Make no more moves."
        session.observe(env.step(session.read_move(move)).observation)
        return session.message

    def get_reward(self) -> float:
        """The grade. TRL has no done signal, so an unfinished episode is graded as it stands."""
        env, _ = self._current_episode()
        return env.grade().score

    def _current_episode(self) -> tuple[Environment, TextSession]:
        if self._episode is None:
            raise SprintBoardError("No episode is under way. Call reset() first.")
        return self._episode
