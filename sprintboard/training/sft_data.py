"""Chat-format SFT data, in the prompt that evaluation and the `llm` agent use."""

from collections.abc import Iterator
from typing import Any

from sprintboard.agents.conversation import chats_of
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.playing import Transcript, play_scripted
from sprintboard.training.settings import Settings


def sft_records(
    env: Environment, transcript: Transcript, *, working: bool = False
) -> Iterator[dict[str, Any]]:
    """One record for each role that acted, and another wherever the game starts afresh."""
    for messages in chats_of(env.game, transcript, working=working):
        yield {
            "messages": messages,
            "game": env.game.name,
            "task_id": env.scenario.id,
            "split": env.split,
            "seed": env.seed,
            "score": transcript.grade.score,
            "rules_version": env.game.rules_version,
            "generator_version": env.game.generator_version,
        }


def teacher_records(settings: Settings, index: int) -> Iterator[dict[str, Any]]:
    """Good play on one `train` board: the reference player's, unless the game names another teacher."""
    task_id, seed = settings.board(index, settings.first_sft_seed)
    env = settings.environment(task_id, "train", seed)
    return sft_records(env, play_scripted(env, env.game.teacher(task_id)), working=settings.working)


def reference_records(settings: Settings) -> Iterator[dict[str, Any]]:
    for index in range(settings.sft_episodes):
        yield from teacher_records(settings, index)
