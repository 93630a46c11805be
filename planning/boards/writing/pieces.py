"""Bulk writes. On SQLite, outside a transaction, they go in pieces that each hold the lock for about 1 ms."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

from planning.boards.batching import in_batches
from sprintboard.web.right_of_way import gives_way

ValueT = TypeVar("ValueT")

ROWS_PER_PIECE = 50
# Django's limit for one statement on SQLite.
VALUES_PER_PIECE = 999
# Nothing queues a writer who finds the lock taken, so it needs a gap. A worker gives way when asked instead.
PAUSE_SECONDS = 0.004


def writes_in_pieces() -> bool:
    return connection.vendor == "sqlite" and not connection.in_atomic_block


def in_pieces(values: Sequence[ValueT], size: int = ROWS_PER_PIECE) -> Iterator[Sequence[ValueT]]:
    """Yields what to write next, and lets other writers in before it yields again."""
    if not writes_in_pieces():
        yield from in_batches(values)
        return
    for start in range(0, len(values), size):
        if start and not gives_way():
            time.sleep(PAUSE_SECONDS)
        yield values[start : start + size]


def insert_rows(rows: Iterable[Model], *, size: int = ROWS_PER_PIECE) -> None:
    """The rows are of one model."""
    _bulk_create(list(rows), size)


def upsert_rows(rows: Iterable[Model], fields: Sequence[str], *, unique: Sequence[str]) -> None:
    """Where a row with these `unique` fields is already stored, its `fields` are set."""
    _bulk_create(
        list(rows), ROWS_PER_PIECE, update_conflicts=True, update_fields=fields, unique_fields=unique
    )


def save_rows(rows: Sequence[Model], fields: Sequence[str]) -> None:
    """Rows that take the same values share a statement, which is far cheaper than `bulk_update`."""
    alike = defaultdict(list)
    for row in rows:
        alike[repr([getattr(row, name) for name in fields])].append(row)
    pieces = [piece for group in alike.values() for piece in in_batches(group, ROWS_PER_PIECE)]
    for some_pieces in in_pieces(pieces, size=1):
        for piece in some_pieces:
            stored = type(piece[0])._base_manager.filter(pk__in=[row.pk for row in piece])
            stored.update(**{name: getattr(piece[0], name) for name in fields})


def update_rows(rows: QuerySet[Any], /, **values: Any) -> None:
    for keys in in_pieces(_keys(rows)):
        rows.model._base_manager.filter(pk__in=keys).update(**values)


def delete_rows(rows: QuerySet[Any], *, size: int = ROWS_PER_PIECE) -> None:
    delete_keys(rows.model, _keys(rows), size=size)


def delete_keys(model: type[Model], keys: Sequence[Any], *, size: int = ROWS_PER_PIECE) -> None:
    for piece in in_pieces(keys, size):
        with _locking_late():
            model._base_manager.filter(pk__in=piece).only("pk").delete()


def _keys(rows: QuerySet[Any]) -> list[Any]:
    return list(rows.order_by().values_list("pk", flat=True))


def _bulk_create(rows: list[Model], size: int, **options: Any) -> None:
    if rows:
        model = type(rows[0])
        for piece in in_pieces(rows, min(size, VALUES_PER_PIECE // len(model._meta.concrete_fields))):
            with _locking_late():
                model._base_manager.bulk_create(piece, **options)


@contextmanager
def _locking_late() -> Iterator[None]:
    """Django begins its transaction and then builds the SQL, which takes longer than running it does.

    Taking the lock only at the first statement is safe if that statement writes.
    """
    if not writes_in_pieces():
        yield
        return
    sqlite: Any = connection
    sqlite.ensure_connection()
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        yield
    finally:
        sqlite.transaction_mode = usual
