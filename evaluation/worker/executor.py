"""One process's work on one run: threads claim and play its jobs while their leases are renewed."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from django.conf import settings
from django.db import IntegrityError, connection

from evaluation.budgets.access import DENIED_REASONS, ModelDenied
from evaluation.models import Agent, Job, Run
from evaluation.runs.lifecycle import finish_if_done, obsolete_reason, stop_run
from evaluation.worker import baton
from evaluation.worker.claims import claim_next_job
from evaluation.worker.playing import play_job
from sprintboard.agents.completion import Cancelled, ModelError, ModelMisconfigured
from sprintboard.errors import SprintBoardError
from sprintboard.parsing import storable
from sprintboard.web.errors import Conflict, failure_of
from sprintboard.web.jobs import Lease, out_of_time, renew_together, shutting_down

logger = logging.getLogger(__name__)

# After this many episodes in a row lose their model, the rest would most likely fail alike.
MAX_OUTAGES_IN_A_ROW = 8
# A job that has outlived this many workers is probably what kills them.
MAX_LOST_WORKERS = 8


class RunExecutor:
    def __init__(self, run: Run, on_tick: Callable[[], object] = lambda: None) -> None:
        """`on_tick` is called about twice a second, on the thread that calls `work`."""
        self.run = run
        self._on_tick = on_tick
        self._stopping = threading.Event()
        self._pausing = threading.Event()
        self._baton = threading.Lock()
        self._leases: dict[int, Lease] = {}
        self._last_renewal = time.monotonic()
        self._outages_in_a_row = 0

    @property
    def is_pausing(self) -> bool:
        return self._pausing.is_set()

    def pause(self) -> None:
        """Has `work` return soon. A reply that was asked for is awaited, since it is paid for either way."""
        self._pausing.set()

    def work(self) -> None:
        """Returns when the run has nothing left that this process can claim."""
        if reason := obsolete_reason(self.run):
            stop_run(self.run, reason)
            return
        # More threads help only an agent that waits on a network.
        thread_count = self.run.concurrency if self.run.config.kind == Agent.Kind.LLM else 1
        tick_seconds = min(0.5, settings.LEASE_SECONDS / 4)
        with ThreadPoolExecutor(thread_count, thread_name_prefix="run") as pool:
            threads = [pool.submit(self._run_thread) for _ in range(thread_count)]
            try:
                while wait(threads, timeout=tick_seconds).not_done:
                    self._tick()
            finally:
                self._stopping.set()
        for thread in threads:
            thread.result()
        finish_if_done(self.run)

    def _tick(self) -> None:
        # Each renewal is a write, so they are made no more often than is safe.
        if time.monotonic() - self._last_renewal >= settings.LEASE_SECONDS / 8:
            self._last_renewal = time.monotonic()
            renew_together(list(self._leases.values()))
        stopped = Run.objects.filter(pk=self.run.pk).values_list("stopped", flat=True).first()
        if shutting_down.is_set() or stopped in DENIED_REASONS:
            self.pause()
        if out_of_time.is_set() or stopped not in ("", *DENIED_REASONS):
            self._stopping.set()
        self._on_tick()

    def _run_thread(self) -> None:
        try:
            with baton.holding(self._baton):
                self._play_jobs()
        finally:
            connection.close()

    def _play_jobs(self) -> None:
        while not (self.is_pausing or self._stopping.is_set()) and (claim := claim_next_job(self.run)):
            job, lease = claim
            self._leases[job.pk] = lease
            try:
                self._attempt(job, lease)
            finally:
                self._leases.pop(job.pk, None)

    def _attempt(self, job: Job, lease: Lease) -> None:
        try:
            if job.lost_workers >= MAX_LOST_WORKERS:
                raise SprintBoardError(f"{MAX_LOST_WORKERS} workers stopped while playing this episode.")
            play_job(job, lease, self._stopping, self._pausing)
        except (Cancelled, IntegrityError):
            lease.release(state=Job.State.WAITING, note="")
        except ModelDenied as denial:
            # Nothing failed. This episode waits for a resume, and the others keep the replies they await.
            self.pause()
            stop_run(self.run, denial.stop_reason, unpaid=denial.unpaid)
            lease.release(state=Job.State.WAITING, note="")
        except Exception as error:
            self._record_failure(job, lease, error)
        else:
            self._outages_in_a_row = 0
            lease.release(state=Job.State.PLAYED, note="")

    def _record_failure(self, job: Job, lease: Lease, error: Exception) -> None:
        """Whatever went wrong, the episode is left with an error and no score."""
        failure = failure_of(error)
        if failure and failure.status == 503:
            raise error  # With no database nothing can be recorded. The lease will lapse.
        if isinstance(error, SprintBoardError):
            note = storable(str(error))
        else:
            logger.error("Job %s failed.", job.pk, exc_info=error)
            note = storable(f"{type(error).__name__}: {error}")
        # A conflict means that another worker wrote first. If it also holds the lease, this does nothing.
        lease.release(state=Job.State.WAITING if isinstance(error, Conflict) else Job.State.ERROR, note=note)

        if isinstance(error, ModelError):
            self._outages_in_a_row += 1
        if isinstance(error, ModelMisconfigured) or self._outages_in_a_row >= MAX_OUTAGES_IN_A_ROW:
            self._stopping.set()
            stop_run(self.run, note)
