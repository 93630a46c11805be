"""An episode's observation after any of its steps, for someone who steps through it.

Rebuilding the episode for each frame would make watching it cost the square of its length.
"""

import threading
from collections import deque
from functools import lru_cache

from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.replay import fresh_environment, stored_actions
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.types import Observation

EPISODES_KEPT = 8
FRAMES_KEPT = 200


def observation_after(episode: Episode, step: int) -> Observation:
    """What the player saw after a stored step, or at the start if `step` is 0."""
    return _frames_of(episode).at(step)


class _Frames:
    """An episode played as far as anyone has watched it, and the observations that led up to there."""

    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self._lock = threading.Lock()
        self._env: Environment | None = None
        self._latest: deque[Observation] = deque(maxlen=FRAMES_KEPT)

    def at(self, step: int) -> Observation:
        with self._lock:
            # It is put back only on success, so a step that raises leaves no half-played game here.
            env, self._env = self._env, None
            if env is None or step <= env.match.step_number - len(self._latest):
                env = fresh_environment(self._episode)
                self._latest.clear()
                self._latest.append(env.last.observation)
            played = env.match.step_number
            if step > played:
                for action in stored_actions(self._episode, after=played)[: step - played]:
                    self._latest.append(env.step(action).observation)
            self._env = env
            if step > env.match.step_number:
                raise ValueError(f"The episode has no step {step}.")
            return self._latest[step - env.match.step_number - 1]


# Rows of one episode are equal, and its scenario and stored steps never change.
_frames_of = lru_cache(maxsize=EPISODES_KEPT)(_Frames)
