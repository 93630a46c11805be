"""The Celery tasks that play runs and finish them."""

from celery import shared_task

from evaluation.models import Job, Run
from evaluation.runs.lifecycle import finish_if_done, runs_to_finish
from evaluation.runs.line import entries, runs_for_workers
from evaluation.runs.status import record_heartbeat, worker_name
from evaluation.worker.lanes import Lane
from sprintboard.games.core.registry import game_names
from sprintboard.web.jobs import MESSAGE_SECONDS, PollingTask, register, shutting_down

RUNS_AT_ONCE = 6
INTERACTIVE_RUNS_AT_ONCE = 4


class RunQueue:
    """Interactive runs have a lane of their own, so that they never wait for a long one."""

    name = "play_runs"
    threads = RUNS_AT_ONCE + INTERACTIVE_RUNS_AT_ONCE

    def __init__(self) -> None:
        self._lane_if_interactive = {False: Lane(RUNS_AT_ONCE), True: Lane(INTERACTIVE_RUNS_AT_ONCE)}

    def queue(self) -> int:
        """Queues a task for each run that this worker has room for. Gives the number queued."""
        record_heartbeat(worker_name())
        everyone, to_start = entries(), []
        for is_interactive, lane in self._lane_if_interactive.items():
            to_start += lane.schedule([entry for entry in everyone if entry.is_interactive == is_interactive])
        for entry in to_start:
            work_on_run.apply_async((str(entry.run_id),), expires=MESSAGE_SECONDS, retry=False)
        return len(to_start)

    def depth(self) -> int:
        """In episodes."""
        return Job.objects.filter(run__in=runs_for_workers(), state=Job.State.WAITING).count()

    def play(self, run_id: str) -> None:
        for entry in entries(pk=run_id):
            self._lane_if_interactive[entry.is_interactive].play(Run.objects.get(pk=run_id), entry)


@shared_task
def work_on_run(run_id: str) -> None:
    if not shutting_down.is_set():
        playing.play(run_id)


playing = RunQueue()
register(playing)

finishing = PollingTask(
    "finish_runs",
    lambda: runs_to_finish().filter(local=False, game__in=game_names()),
    lambda batch: finish_if_done(batch[0]),
    owner="owner",
)
