"""Turns an episode of a training log into a stored one, by playing its actions through the game."""

from math import isclose

from django.contrib.auth.models import User

from evaluation.models import Turn
from sprintboard.adapters.session import TextSession
from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.grading import record_official_grades
from sprintboard.episodes.services.starting import store_episode
from sprintboard.episodes.services.stepping import LoadedEpisode, PlayedStep, commit
from sprintboard.errors import InvalidInput, SprintBoardError
from sprintboard.games.core.environment import Environment
from sprintboard.parsing import storable
from sprintboard.training.folder import LoggedEpisode
from sprintboard.training.folder_figures import TOLERANCE


def store_logged_episode(env: Environment, logged: LoggedEpisode, owner: User | None, player: str) -> Episode:
    """Raises `InvalidInput`, and keeps nothing, unless the game bears out the log."""
    env.reset()
    loaded = store_episode(env, owner=owner, player=player, server_plays=True)
    episode = loaded.episode
    try:
        steps, turns = _play(loaded, logged)
        _check(env, logged, steps)
        commit(steps)
        Turn.objects.bulk_create(turns)
        record_official_grades([episode])
        episode.refresh_from_db(fields=["grading_error"])
        if episode.grading_error:
            raise SprintBoardError(f"The {logged} could not be graded. {episode.grading_error}")
    except BaseException:
        episode.delete()
        raise
    return episode


def _play(loaded: LoadedEpisode, logged: LoggedEpisode) -> tuple[list[PlayedStep], list[Turn]]:
    env = loaded.env
    session = TextSession(env.game, env.last.observation)
    steps: list[PlayedStep] = []
    turns, last_instructions = [], ""
    for action, reply in zip(logged.actions, logged.replies or [None] * len(logged.actions), strict=True):
        if env.last.done:
            raise _mismatch(logged, f"it ends at move {len(steps)}, but the log has {len(logged.actions)}")
        if reply is not None:
            turns.append(
                Turn(
                    episode=loaded.episode,
                    number=len(steps) + 1,
                    role=session.role or "",
                    system="" if session.instructions == last_instructions else session.instructions,
                    text=storable(reply),
                    # The log has no flag for this, but a reply that was cut off is always the same bad move.
                    cut_off=action == session.read_reply("", cut_off=True).action,
                )
            )
            last_instructions = session.instructions
        steps.append(loaded.play(action))
        session.observe(env.last.observation)
    return steps, turns


def _check(env: Environment, logged: LoggedEpisode, steps: list[PlayedStep]) -> None:
    if env.final_grade is None:
        raise _mismatch(logged, "it is not over after its last logged move")
    if not isclose(env.final_grade.score, logged.score, abs_tol=TOLERANCE):
        raise _mismatch(
            logged, f"it scores {env.final_grade.score:.10g}, but the log says {logged.score:.10g}"
        )
    refused = sum(step.result.observation.error is not None for step in steps)
    if refused != logged.refused:
        raise _mismatch(logged, f"the game refuses {refused} of its moves, but the log says {logged.refused}")


def _mismatch(logged: LoggedEpisode, finding: str) -> InvalidInput:
    return InvalidInput(f"The {logged} does not replay: {finding}. Nothing was stored.")
