"""Rebuilds an episode from its frozen scenario and its stored actions."""

import json
from typing import Any, cast

from sprintboard.episodes.models import Episode, Step
from sprintboard.episodes.services.snapshots import load_snapshot
from sprintboard.episodes.services.sql import select_column
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.playing import Transcript
from sprintboard.games.core.registry import get_game
from sprintboard.games.core.types import Mode, Split
from sprintboard.web.errors import Conflict

_ACTIONS = f"SELECT action FROM {Step._meta.db_table} WHERE episode_id = %s AND number > %s ORDER BY number"


def is_replayable(episode: Episode) -> bool:
    return episode.rules_version == get_game(episode.game).rules_version


def check_replayable(episode: Episode) -> None:
    if not is_replayable(episode):
        raise Conflict(
            f"This episode began under earlier rules (version {episode.rules_version}), "
            "so it can be read but not played on. Start a new one."
        )


def fresh_environment(episode: Episode) -> Environment:
    """The episode before its first step."""
    check_replayable(episode)
    return under_current_rules(episode)


def under_current_rules(episode: Episode, *, mode: Mode | None = None) -> Environment:
    """The episode's scenario before any step, whichever rules version the episode itself has."""
    game = get_game(episode.game)
    env = Environment(
        game,
        load_snapshot(episode.game, episode.snapshot_id),
        mode=mode or cast(Mode, episode.mode),
        options=game.read_options(episode.options),
        split=cast(Split, episode.split),
        seed=int(episode.seed) if episode.seed else None,
    )
    env.reset()
    return env


def stored_actions(episode: Episode, *, after: int = 0) -> list[Any]:
    return [json.loads(action) for action in select_column(_ACTIONS, (episode.id.hex, after))]


def replayed(episode: Episode, *, steps: int | None = None) -> Environment:
    """The episode after its first `steps` steps, or after all of them."""
    env = fresh_environment(episode)
    for action in stored_actions(episode)[:steps]:
        env.step(action)
    return env


def transcript_of(episode: Episode) -> tuple[Environment, Transcript]:
    env = fresh_environment(episode)
    first_observation = env.last.observation
    actions = stored_actions(episode)
    results = [env.step(action) for action in actions]
    return env, Transcript(first_observation, actions, results, env.grade())
