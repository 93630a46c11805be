"""Brings the database up to date before a command uses it."""

import fcntl
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from evaluation.ranking.upkeep import start_counting
from sprintboard.episodes.services.scenarios import seed_built_ins

_ADVISORY_LOCK = 0x5B0A2D


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Web processes and workers may all start at once, and on PostgreSQL from several machines."""
    if connection.vendor != "postgresql":
        with (settings.HOME / "startup.lock").open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])


def prepare_database() -> None:
    with one_at_a_time():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
        # Migrating ends with this, unless it was killed first.
        start_counting()
        seed_built_ins()


def create_first_admin() -> str | None:
    """The new admin's password, or None when an admin already exists."""
    if User.objects.filter(is_superuser=True).exists() or User.objects.filter(username="admin").exists():
        return None
    password = secrets.token_urlsafe(12)
    User.objects.create_superuser("admin", password=password)
    return password


def sign_in_notice(password: str) -> str:
    return f"Sign in as admin with the password {password} (shown only this once)."
