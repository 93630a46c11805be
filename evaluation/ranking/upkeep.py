"""Keeps the rankings true through what no service sees: migrations, and runs deleted by a cascade."""

from typing import Any

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from evaluation.models import Listing, Run, Total
from evaluation.ranking import outside, triggers
from evaluation.ranking.listings import relist


@transaction.atomic
def recount() -> None:
    """Rebuilds the totals and the listings from the stored exams and runs."""
    triggers.lock_rankings()
    Total.objects.all().delete()
    triggers.insert_sums_of_stored_exams()
    for run in outside.begun_runs().iterator():
        outside.count_run(run)

    Listing.objects.all().delete()
    on_suites = Run.objects.filter(ranked=True, suite__isnull=False).defer("summary").iterator()
    for run in {(run.suite_id, run.versions, run.config.name): run for run in on_suites}.values():
        relist(run)


def start_counting() -> None:
    """Whatever was written while the triggers were missing is recounted, in the same transaction."""
    if not triggers.are_installed():
        with transaction.atomic():
            triggers.install()
            recount()


def before_migrating(plan: list[Any], **details: object) -> None:
    """SQLite alters a table by replacing it, which would drop its triggers or fail on them."""
    if plan:
        triggers.remove()


def after_migrating(plan: list[Any] | None = None, **details: object) -> None:
    """A flush sends this signal too, with no plan. A database that is only partly migrated is left alone."""
    if plan is not None:
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            start_counting()


def before_deleting_run(instance: Run, **details: object) -> None:
    if instance.ranked and instance.is_outside:
        outside.discount_run(instance)


def after_deleting_run(instance: Run, **details: object) -> None:
    if instance.ranked and instance.is_outside:
        outside.link_latest_run(instance)
    relist(instance)
