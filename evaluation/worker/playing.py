"""Plays one job to its official grade, going on from whatever was stored of it."""

import threading
from typing import Any

from evaluation.agents.connecting import connect
from evaluation.budgets.payers import Payer, judge_payer, player_payer
from evaluation.models import Agent, AgentConfig, Job, Turn
from evaluation.runs.episodes import start_job
from evaluation.runs.exchanges import ExchangeLog
from evaluation.worker import baton
from evaluation.worker.judging import rate_prose
from sprintboard.agents.completion import Cancelled, Completion
from sprintboard.agents.llm import LLMPlayer
from sprintboard.agents.providers.retries import Wait
from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.grading import record_official_grades
from sprintboard.episodes.services.replay import fresh_environment
from sprintboard.episodes.services.stepping import LoadedEpisode, commit
from sprintboard.errors import SprintBoardError
from sprintboard.games.core.playing import as_json, create_player
from sprintboard.parsing import storable
from sprintboard.web.jobs import Lease


def play_job(
    job: Job, lease: Lease, stopping: threading.Event, pausing: threading.Event | None = None
) -> None:
    """Raises `Cancelled` at once when `stopping` is set, and before the next request when `pausing` is."""

    def wait(seconds: float, reason: str) -> None:
        lease.update(note=f"{reason}. Trying again in {seconds:.0f} s.")
        if stopping.wait(seconds):
            raise Cancelled
        lease.update(note="")

    config = job.run.config
    loaded = LoadedEpisode(job.episode, fresh_environment(job.episode)) if job.episode else start_job(job)
    episode = loaded.episode
    if not episode.finished:
        if config.kind == Agent.Kind.SCRIPTED:
            _play_script(loaded, config.name, job.trial)
        else:
            try:
                _play_model(loaded, config, player_payer(job.run), wait, stopping, pausing or stopping)
            finally:
                lease.update(**_totals(episode))

    record_official_grades([episode])
    episode.refresh_from_db()
    if episode.grading_error:
        raise SprintBoardError(f"The episode could not be graded. {episode.grading_error}")
    if job.run.judge_config:
        judge = AgentConfig.model_validate(job.run.judge_config)
        with baton.passed_on():
            lease.update(judged=rate_prose(judge, judge_payer(job.run), episode, wait, stopping))


def _play_script(loaded: LoadedEpisode, agent_name: str, trial: int) -> None:
    """A script is quick and repeatable, so its whole episode is committed at once."""
    env = loaded.env
    player = create_player(env, agent_name, trial)
    steps = []
    while not env.last.done:
        steps.append(loaded.play(as_json(player(env.last.observation))))
    commit(steps)


def _play_model(
    loaded: LoadedEpisode,
    config: AgentConfig,
    payer: Payer | None,
    wait: Wait,
    stopping: threading.Event,
    pausing: threading.Event,
) -> None:
    """A model's replies cost money, so each is stored as soon as it arrives."""
    env = loaded.env
    log = ExchangeLog(loaded.episode)
    hooks = {"wait": wait, "cancel": stopping, "record": lambda sent: log.add(sent, len(player.turns) + 1)}
    role_models = {
        role: connect(config, name, payer=payer, **hooks) for role, name in config.role_models.items()
    }
    player: LLMPlayer = LLMPlayer(env.game, connect(config, config.model, payer=payer, **hooks), role_models)
    _replay_stored_turns(loaded, player)
    while not env.last.done:
        if stopping.is_set() or pausing.is_set():
            raise Cancelled
        with baton.passed_on():
            action = player(env.last.observation)
        _store_last_turn(loaded.episode, player)
        commit([loaded.play(action)])


def _replay_stored_turns(loaded: LoadedEpisode, player: LLMPlayer) -> None:
    stored_steps = loaded.episode.steps.count()
    for turn in loaded.episode.turns.all():
        completion = Completion(
            turn.text,
            turn.reasoning,
            turn.cut_off,
            turn.prompt_tokens,
            turn.completion_tokens,
            turn.call,
            turn.fault,
        )
        step = loaded.play(player.replay_turn(loaded.env.last.observation, completion, turn.dropped))
        # A worker that died between the two writes left a turn with no step.
        if turn.number > stored_steps:
            commit([step])


def _store_last_turn(episode: Episode, player: LLMPlayer) -> None:
    *earlier, turn = player.turns
    repeats_system = bool(earlier) and earlier[-1].system == turn.system
    Turn.objects.create(
        episode=episode,
        number=len(player.turns),
        role=turn.role or "",
        system="" if repeats_system else turn.system,
        dropped=turn.dropped,
        text=storable(turn.completion.text),
        reasoning=storable(turn.completion.reasoning),
        cut_off=turn.completion.cut_off,
        call=turn.completion.call,
        fault=turn.completion.fault,
        truncated=turn.truncated,
        prompt_tokens=turn.completion.prompt_tokens,
        completion_tokens=turn.completion.completion_tokens,
    )


def _totals(episode: Episode) -> dict[str, Any]:
    """Replies that were never played are paid for too. A local model has turns, but no exchanges."""
    counts = ("prompt_tokens", "completion_tokens")
    unrecorded_turns = episode.turns.exclude(number__in=episode.exchanges.values("turn"))
    rows = [*episode.exchanges.values(*counts), *unrecorded_turns.values(*counts)]
    known = {name: [row[name] for row in rows if row[name] is not None] for name in counts}
    return {
        **{name: sum(tokens) if tokens else None for name, tokens in known.items()},
        "truncated": episode.turns.filter(truncated=True).exists(),
        "dropped_turns": episode.turns.filter(dropped__gt=0).exists(),
    }
