"""Starts the episodes of a run."""

from contextlib import suppress

from django.db import transaction

from evaluation.models import Job, Run, Suite
from evaluation.ranking.outside import count_started
from evaluation.runs.lifecycle import VERSIONS_CHANGED, lock_run
from sprintboard.episodes.services.starting import StartRequest, build_environment, store_episode
from sprintboard.episodes.services.stepping import LoadedEpisode
from sprintboard.games.core.environment import Environment
from sprintboard.web.errors import Conflict


class AlreadyStarted(Conflict):
    """Two requests started one job, and this one came second."""


def environment_of(job: Job) -> Environment:
    run = job.run
    if not run.has_current_versions:
        raise Conflict(VERSIONS_CHANGED)
    request = StartRequest.read(
        {**run.options, "game": run.game, "task_id": job.task_id, "split": run.split, "mode": "exam"}
    )
    # There is no caller to check: who may play the task was settled when the run opened.
    return build_environment(request, int(job.seed) if job.seed else None, None)


def start_job(job: Job) -> LoadedEpisode:
    """Starts the job's episode, and links the two."""
    run, env = job.run, environment_of(job)
    with transaction.atomic():
        if run.is_outside:
            _check_open(run)
        loaded = store_episode(
            env,
            owner_id=run.owner_id,
            player=run.config.name,
            server_plays=not run.is_outside,
            outside=run.is_outside,
            staff_only=_lock_suite_if_active(run),
            secret_seed=run.secret_seeds,
            ranked=run.ranked,
        )
        if not Job.objects.filter(pk=job.pk, episode=None).update(episode=loaded.episode):
            raise AlreadyStarted("Another request started that episode first. Try again.")
        if run.is_outside and run.ranked:
            count_started(job)
    job.episode = loaded.episode
    return loaded


def _lock_suite_if_active(run: Run) -> bool:
    """Whether the run's suite is active. The lock keeps a rotation from missing the new episode."""
    if run.suite_id is None:
        return False
    return Suite.objects.select_for_update().get(pk=run.suite_id).is_active


def next_outside_episode(run: Run) -> LoadedEpisode | None:
    """Starts the next episode for an outside agent to play. None when every one has been handed out."""
    # A scenario can take seconds to generate, so that is done between two transactions, and in neither.
    while job := _claim_unstarted_job(run):
        with suppress(AlreadyStarted):
            return start_job(job)
    return None


@transaction.atomic
def _claim_unstarted_job(run: Run) -> Job | None:
    """One that another request has claimed comes last. That request may have died."""
    _check_open(run)
    unstarted = run.jobs.filter(episode=None)
    job = unstarted.filter(state=Job.State.WAITING).first() or unstarted.first()
    if job:
        Job.objects.filter(pk=job.pk).update(state=Job.State.PLAYING)
    return job


def _check_open(run: Run) -> None:
    if not run.is_outside or lock_run(run).stopped:
        raise Conflict("Only an outside agent's run that is still open hands out episodes.")
