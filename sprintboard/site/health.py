"""Liveness and readiness, for whatever supervises the server."""

from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from kombu.exceptions import OperationalError

from sprintboard.site.celery import app


def health(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "healthy"})


def ready(request: HttpRequest) -> JsonResponse:
    checks = {"database": _database_answers(), "broker": _broker_answers()}
    is_ready = all(checks.values())
    return JsonResponse(
        {"status": "ready" if is_ready else "unready", **checks}, status=200 if is_ready else 503
    )


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True


def _broker_answers() -> bool:
    try:
        with app.connection_for_write(connect_timeout=2) as broker:
            broker.ensure_connection(max_retries=0)
    except (OperationalError, OSError):
        return False
    return True
