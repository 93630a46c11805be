"""Stores a finished training folder, and deletes what was stored.

Replaying takes a while, so each episode is committed as it is played. Nothing leads to those until one
short transaction adds the training run, its stages and their jobs.
"""

from collections import defaultdict
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from evaluation.models import Agent, AgentConfig, Job, Run, TrainingRun, TrainingStage
from evaluation.models.training import STAGE_LABELS
from evaluation.runs.lifecycle import finish_if_done
from evaluation.runs.room import require_room_to_store
from evaluation.training.episodes import store_logged_episode
from sprintboard.episodes.models import Episode
from sprintboard.errors import InvalidInput
from sprintboard.parsing import storable
from sprintboard.training.folder import STAGES, Folder, LoggedEpisode, Stage
from sprintboard.training.folder_figures import curves_of, figures_of

MAX_NAME_LENGTH = 80
# Every run needs an agent. This one stands for all stages, and nobody can run it.
AGENT_NAME = "(a stage of training)"

EpisodesByStage = dict[Stage, list[Episode]]


class Stored(NamedTuple):
    training: TrainingRun
    is_new: bool


def store_training(folder: Folder, *, owner: User | None = None, name: str = "") -> Stored:
    """Raises `InvalidInput`, and stores nothing, if a score is not borne out."""
    if len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise InvalidInput(f"A name is at most {MAX_NAME_LENGTH} printable characters.", field="name")
    training = _unsaved_training(folder, owner, name.strip())
    same = TrainingRun.objects.filter(owner=owner, digest=training.digest)
    if earlier := same.first():
        return Stored(earlier, is_new=False)
    if owner and training.replayed:
        require_room_to_store(owner, len(folder.episodes))

    episodes: EpisodesByStage = defaultdict(list)
    try:
        if training.replayed:
            _replay_into(episodes, folder, training)
        with transaction.atomic():
            training.save()
            runs = [_store_stage(training, stage, episodes[stage]) for stage in STAGES if episodes[stage]]
    except BaseException as error:
        _discard(episodes)
        # Another process stored the same folder meanwhile.
        if isinstance(error, IntegrityError) and (earlier := same.first()):
            return Stored(earlier, is_new=False)
        raise
    for run in runs:
        finish_if_done(run)
    return Stored(training, is_new=True)


def delete_trainings(trainings: QuerySet[TrainingRun]) -> int:
    """With their stages' runs. As with any run, the episodes are left for `prune`."""
    deleted = list(trainings)
    for training in deleted:
        with transaction.atomic():
            Run.objects.filter(training_stage__training=training).delete()
            training.delete()
    return len(deleted)


def _unsaved_training(folder: Folder, owner: User | None, name: str) -> TrainingRun:
    return TrainingRun(
        owner=owner,
        name=name or storable(folder.path.resolve().name)[:MAX_NAME_LENGTH] or "training",
        digest=folder.digest(),
        game=folder.game,
        model=folder.model,
        **folder.versions.model_dump(),
        split=folder.split,
        settings=folder.summary.settings,
        stored_figures=figures_of(folder).model_dump(mode="json"),
        stored_curves=curves_of(folder).model_dump(mode="json"),
        replayed=folder.is_replayable,
    )


def _replay_into(episodes: EpisodesByStage, folder: Folder, training: TrainingRun) -> None:
    """Board by board, so that each is generated once."""
    by_board: defaultdict[tuple[str, int], list[LoggedEpisode]] = defaultdict(list)
    for logged in folder.episodes:
        by_board[logged.board].append(logged)
    for board, plays in by_board.items():
        env = folder.environment(*board)
        for logged in plays:
            player = _player_name(training, logged.stage)
            episodes[logged.stage].append(store_logged_episode(env, logged, training.owner, player))


def _store_stage(training: TrainingRun, stage: Stage, episodes: list[Episode]) -> Run:
    agent, _ = Agent.objects.get_or_create(
        kind=Agent.Kind.TRAINED, owner=None, defaults={"name": AGENT_NAME, "for_everyone": False}
    )
    config = AgentConfig(
        name=_player_name(training, stage), kind=agent.kind, model="" if stage == "random" else training.model
    )
    run = Run.objects.create(
        agent=agent,
        agent_config=config.model_dump(),
        owner=training.owner,
        game=training.game,
        rules_version=training.rules_version,
        generator_version=training.generator_version,
        split=training.split,
        options=episodes[0].options,
        local=True,
    )
    Job.objects.bulk_create(
        Job(run=run, task_id=one.task_id, seed=one.seed, trial=0, state=Job.State.PLAYED, episode=one)
        for one in episodes
    )
    TrainingStage.objects.create(training=training, name=stage, run=run)
    return run


def _player_name(training: TrainingRun, stage: Stage) -> str:
    return f"{training.name} ({STAGE_LABELS[stage]})"


def _discard(episodes: EpisodesByStage) -> None:
    for of_stage in episodes.values():
        for episode in of_stage:
            episode.delete()
