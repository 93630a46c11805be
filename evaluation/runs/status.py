"""A run's status in one word, which depends on what the workers are doing."""

import os
import socket
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, Self
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from evaluation.models import Job, Run, Worker
from sprintboard.web.jobs import leased

Status = Literal["queued", "no_worker", "running", "open", "stopped", "incomplete", "done"]

WORKER_TIMEOUT = timedelta(seconds=15)
FORGET_WORKER_AFTER = timedelta(hours=1)


def worker_name(process_id: int | None = None) -> str:
    """Of this process, or of another on this machine."""
    return f"{socket.gethostname()}:{process_id or os.getpid()}"


def record_heartbeat(name: str) -> None:
    """It is called far more often than it needs to write."""
    now = timezone.now()
    if not Worker.objects.filter(name=name, seen__gt=now - WORKER_TIMEOUT / 3).exists():
        Worker.objects.filter(seen__lt=now - FORGET_WORKER_AFTER).delete()
        Worker(name=name, seen=now).save()


def live_workers(within: timedelta = WORKER_TIMEOUT) -> QuerySet[Worker]:
    return Worker.objects.filter(seen__gt=timezone.now() - within)


@dataclass(frozen=True, slots=True)
class WorkerActivity:
    """What the workers are doing. Read it once to give the status of any number of runs."""

    runs_being_played: set[UUID]
    any_worker_is_alive: bool

    @classmethod
    def now(cls) -> Self:
        claimed_jobs = Job.objects.filter(leased(), run=OuterRef("pk"), state=Job.State.PLAYING)
        being_played = Run.objects.filter(Exists(claimed_jobs), finished=None)
        return cls(set(being_played.values_list("pk", flat=True)), live_workers().exists())

    def status_of(self, run: Run) -> Status:
        if run.stopped:
            return "stopped"
        if run.finished:
            return "incomplete" if run.summary and run.summary["errors"] else "done"
        if run.is_outside:
            return "open"
        if run.pk in self.runs_being_played:
            return "running"
        return "queued" if self.any_worker_is_alive and not run.local else "no_worker"


def status_of(run: Run) -> Status:
    return WorkerActivity.now().status_of(run)
