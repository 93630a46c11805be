"""Liveness and readiness, for whatever supervises the server."""

import secrets
import shutil
from datetime import timedelta
from pathlib import Path

from django.contrib.sessions.models import Session
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from kombu.exceptions import OperationalError

from evaluation.runs.status import live_workers, worker_name
from sprintboard.site.celery import app
from sprintboard.site.supervisor import embedded_worker
from sprintboard.web.storage import ran_out_of_room

MIN_FREE_BYTES = 16 * 1024 * 1024
# Far more than a step or an episode takes, so that a few pages left over do not pass for room.
TRIAL_BYTES = 256 * 1024
# Far longer than between heartbeats, since a worker gives way to everything else on a busy machine.
LONGEST_SILENCE = timedelta(seconds=60)


def health(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "healthy"})


def ready(request: HttpRequest) -> JsonResponse:
    checks = {
        "database": _database_is_writable(),
        "broker": _broker_answers(),
        "storage": _disk_has_room() and _writes_find_room(),
        # None where the workers run apart. Play goes on without them, so they do not count here.
        "worker": embedded_worker.is_alive and not _worker_is_hung(),
    }
    is_ready = False not in checks.values()
    return JsonResponse(
        {"status": "ready" if is_ready else "unready", **checks}, status=200 if is_ready else 503
    )


def _worker_is_hung() -> bool:
    if embedded_worker.seconds_since_launch < LONGEST_SILENCE.total_seconds():
        return False
    try:
        return not live_workers(LONGEST_SILENCE).filter(name=worker_name(embedded_worker.process_id)).exists()
    except Error:
        return True  # It can do nothing without its database.


def _database_is_writable() -> bool:
    """The update matches no row, but a database that is read-only or stays locked refuses it."""
    try:
        Session.objects.filter(pk="").update(session_data="")
    except Error:
        return False
    return True


def _disk_has_room() -> bool:
    """PostgreSQL's disk cannot be seen from here."""
    if connection.vendor != "sqlite":
        return True
    return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free >= MIN_FREE_BYTES


def _writes_find_room() -> bool:
    """After a write has found no room, only a trial write shows that there is some again."""
    if ran_out_of_room.is_set():
        # An expired session is harmless if it is left behind. Random text cannot be compressed.
        trial = Session(secrets.token_hex(16), secrets.token_urlsafe(TRIAL_BYTES), timezone.now())
        try:
            trial.save(force_insert=True)
            trial.delete()
        except Error:
            return False
        ran_out_of_room.clear()
    return True


def _broker_answers() -> bool:
    try:
        with app.connection_for_write(connect_timeout=2) as broker:
            broker.ensure_connection(max_retries=0)
    except (OperationalError, OSError):
        return False
    return True
