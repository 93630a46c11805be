"""Steps episodes. A step is played in memory, committed, and only then answered.

The unique (episode, number) decides between two writers, so no row is ever locked.
`take_step` is the way in for HTTP. The socket uses `LoadedEpisode` and `commit` itself, to batch its writes.
"""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, IntegrityError
from django.utils import timezone
from pydantic_core import to_json

from sprintboard.episodes.models import Episode, Snapshot, Step
from sprintboard.episodes.services.replay import check_replayable, fresh_environment, replayed, stored_actions
from sprintboard.episodes.services.snapshots import pack_json
from sprintboard.episodes.services.sql import Statement, execute, insert, insert_sql, update
from sprintboard.episodes.services.stored_form import is_form_of, stored_form
from sprintboard.errors import EpisodeOver, InvalidInput
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.playing import MAX_PRACTICE_STEPS
from sprintboard.games.core.types import Grade, StepResult
from sprintboard.web.counters import STEPS
from sprintboard.web.errors import Conflict, Forbidden

CACHED_EPISODES = 512
MAX_KEY_LENGTH = 255
MAX_PRACTICE_CHARACTERS = 16_000_000
_INSERT_STEP = insert_sql(
    Step, ("episode_id", "number", "action", "reward", "error", "text", "idempotency_key")
)


@dataclass(frozen=True, slots=True)
class PlayedStep:
    """A step that is not yet stored. Its result must not be shown until it is."""

    episode: Episode
    row: tuple[str, int, str, float, str, str, str]
    """The values for `_INSERT_STEP`, in the order of its columns."""
    result: StepResult
    ending: dict[str, Any] | None
    """The fields that the last step writes to the episode's row."""

    def statements(self) -> list[Statement]:
        statements = [Statement(_INSERT_STEP, self.row)]
        if self.ending:
            statements.append(update(self.episode, self.ending))
        return statements

    def committed(self) -> None:
        for name, value in (self.ending or {}).items():
            setattr(self.episode, name, value)


class LoadedEpisode:
    """An episode with its game in memory. One thread holds it at a time."""

    def __init__(self, episode: Episode, env: Environment) -> None:
        self.episode, self.env = episode, env
        self._refused_count = self._stored_characters = 0

    @classmethod
    def load(cls, episode: Episode) -> Self:
        loaded = cls(episode, fresh_environment(episode))
        loaded.catch_up()
        return loaded

    @property
    def step_count(self) -> int:
        return self.env.match.step_number

    def catch_up(self) -> None:
        """Plays the steps that were stored by others since this one last looked."""
        for action in stored_actions(self.episode, after=self.step_count):
            self._step(action)

    def _step(self, action: object) -> tuple[StepResult, str]:
        """Gives the result, and the action as it is stored."""
        result = self.env.step(action)
        stored = stored_form(action, self.env.refusal)
        self._refused_count += result.observation.error is not None
        self._stored_characters += len(stored) + len(result.observation.text)
        return result, stored

    def play(self, action: object, key: str = "") -> PlayedStep:
        """Plays a move in memory. `key` is the request's idempotency key."""
        if self.step_count >= MAX_PRACTICE_STEPS:
            raise Conflict(f"A stored episode has at most {MAX_PRACTICE_STEPS:,} steps. Start another.")
        if self.env.mode == "practice" and self._stored_characters >= MAX_PRACTICE_CHARACTERS:
            raise Conflict(
                f"A stored practice episode holds at most {MAX_PRACTICE_CHARACTERS:,} characters of moves "
                "and answers. Start another."
            )
        result, stored = self._step(action)
        observation = result.observation
        row = (
            self.episode.id.hex,
            self.step_count,
            stored,
            result.reward,
            observation.error or "",
            observation.text,
            key,
        )
        grade = self.env.final_grade
        return PlayedStep(self.episode, row, result, self._ending(result, grade) if grade else None)

    def _ending(self, result: StepResult, grade: Grade) -> dict[str, Any]:
        return {
            "finished": timezone.now(),
            "score": grade.score,
            "success": grade.success,
            "parts": grade.parts,
            "step_count": self.step_count,
            "refused": self._refused_count,
            "ending": pack_json(
                # The observation's own way to JSON is the quick one.
                b'{"observation":%b,"grade":%b,"truncated":%b}'
                % (result.observation.to_json(), to_json(grade), to_json(result.truncated))
            ),
        }


@dataclass(frozen=True, slots=True)
class NewEpisode:
    """An episode that is not yet stored. It must not be shown until it is."""

    loaded: LoadedEpisode
    snapshot: Snapshot

    def statements(self) -> list[Statement]:
        return [insert(self.snapshot, ignore_conflicts=True), insert(self.loaded.episode)]

    def committed(self) -> None:
        # What save() would have noted, had the ORM inserted the row.
        state = self.loaded.episode._state
        state.adding, state.db = False, DEFAULT_DB_ALIAS


Write = PlayedStep | NewEpisode


def commit(writes: Sequence[Write]) -> None:
    """Stores all of them or none. After a failure their episodes in memory are wrong: drop them."""
    try:
        execute([statement for write in writes for statement in write.statements()])
    except IntegrityError:
        raise Conflict("Another writer took this step first. Read the episode, then try again.") from None
    STEPS.inc(sum(isinstance(write, PlayedStep) for write in writes))
    for write in writes:
        write.committed()


_cache: OrderedDict[UUID, LoadedEpisode] = OrderedDict()
_cache_lock = threading.Lock()


def cache_episode(loaded: LoadedEpisode) -> None:
    """Holds an episode in memory for its next request, which spares that request a replay."""
    if not loaded.env.last.done:
        with _cache_lock:
            _cache[loaded.episode.id] = loaded
            if len(_cache) > CACHED_EPISODES:
                _cache.popitem(last=False)


@contextmanager
def checkout(episode: Episode) -> Iterator[LoadedEpisode]:
    """The episode as the database has it. If the block raises, the copy in memory is dropped."""
    with _cache_lock:
        loaded = _cache.pop(episode.id, None)
    if loaded is None:
        loaded = LoadedEpisode.load(episode)
    else:
        loaded.episode = episode
        loaded.catch_up()
    yield loaded
    cache_episode(loaded)


def check_steppable(episode: Episode) -> None:
    if episode.server_plays:
        raise Forbidden("The server's agent plays this episode.")
    if not episode.finished:
        check_replayable(episode)


def take_step(
    episode: Episode, action: object, *, expected_step: int | None = None, key: str = ""
) -> StepResult:
    """`expected_step` is the number of steps that the caller believes were taken before this one."""
    check_steppable(episode)
    if len(key) > MAX_KEY_LENGTH or not key.isprintable():
        raise InvalidInput(f"An idempotency key is at most {MAX_KEY_LENGTH} printable characters.")
    if earlier := _earlier_result(episode, action, key):
        return earlier
    try:
        if episode.finished:
            raise EpisodeOver("The episode is over.")
        with checkout(episode) as loaded:
            if expected_step not in (None, loaded.step_count):
                raise Conflict(f"The episode is at step {loaded.step_count}, not {expected_step}.")
            step = loaded.play(action, key)
            commit([step])
    except (Conflict, EpisodeOver):
        # The other writer may have been this same request, sent twice.
        if earlier := _earlier_result(episode, action, key):
            return earlier
        raise
    return step.result


def _earlier_result(episode: Episode, action: object, key: str) -> StepResult | None:
    """The result of the step that was already taken with this idempotency key, if one was."""
    if not key:
        return None
    # Excluding the empty key lets the database use the partial index on keys.
    step = episode.steps.exclude(idempotency_key="").filter(idempotency_key=key).first()
    if step is None:
        return None
    if not is_form_of(step.action, action):
        raise Conflict("That idempotency key was already used for another action.")
    return replayed(episode, steps=step.number).last
