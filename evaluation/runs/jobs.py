"""Lays out a new run's jobs, and stores them."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection

from evaluation.models import Job, Run, Suite
from planning.boards.writing.pieces import delete_rows, in_pieces
from sprintboard.episodes.services.starting import SECRET_SEED_BITS
from sprintboard.games.core.seeding import derive_rng

# They hold SQLite's write lock for about 2 ms.
JOBS_PER_PIECE = 200


class Slot(NamedTuple):
    """All that differs between a run's new jobs."""

    task_id: str
    seed: str
    trial: int


def suite_seed(suite: Suite, task_id: str, index: int, options: dict[str, Any]) -> int:
    # Options can carry a user's text to the model, which could be told to signal the board through its
    # public scores. With the options in the hash, such a run never plays a ranked board.
    rng = derive_rng(suite.salt, task_id, index, json.dumps(options, sort_keys=True))
    return rng.getrandbits(SECRET_SEED_BITS)


def store_jobs(run: Run, slots: Sequence[Slot]) -> None:
    """The database copies the first job's other columns to the rest. `bulk_create` would take seconds."""
    first = Job.objects.create(run=run, **slots[0]._asdict())
    table, quote = Job._meta.db_table, connection.ops.quote_name
    fields = (field for field in Job._meta.fields if not field.primary_key and field.name not in Slot._fields)
    copied = ", ".join(quote(str(field.column)) for field in fields)
    with connection.cursor() as cursor:
        for batch in in_pieces(slots[1:], JOBS_PER_PIECE):
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(Slot._fields)}, {copied}) "
                f"SELECT column1, column2, column3, {copied} "
                f"FROM (VALUES {', '.join(['(%s, %s, %s)'] * len(batch))}) AS slots, {table} WHERE id = %s",
                [*(value for slot in batch for value in slot), first.pk],
            )


def discard_unopened(run: Run) -> None:
    if Run.with_unopened.filter(pk=run.pk, opening_since__isnull=False).exists():
        delete_rows(run.jobs.all(), size=JOBS_PER_PIECE)
        run.delete()
