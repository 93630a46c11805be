"""Makes many SQLite transactions all or nothing, by the method of https://sqlite.org/undoredo.html.

Temporary triggers, which fire for this connection alone, store the statement that reverses each write, in
the same transaction as the write. So whenever the process stops, the journal leads back to where it began.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.db import connection, transaction
from django.db.models import Model
from django.db.models.deletion import get_candidate_relations_to_delete

from planning.boards.models import Board, CycleCache, JournalEntry
from planning.boards.writing.pieces import delete_rows, in_pieces
from sprintboard.web.jobs import LeasedModel

STATEMENTS_PER_PIECE = 20
ENTRIES_PER_PIECE = 200


@contextmanager
def journaled(board: Board) -> Iterator[None]:
    """Journals what the block writes to boards' tables. Until `complete`, the board is half written."""
    clear(board)
    _count_write(board)
    triggers = {
        f"journal_{event}_{model._meta.db_table}": (event, model._meta.db_table, reversal)
        for model in _journaled_models()
        for event, reversal in _reversals(model).items()
    }
    with connection.cursor() as cursor:
        try:
            for name, (event, table, reversal) in triggers.items():
                cursor.execute(
                    f"CREATE TEMP TRIGGER {name} AFTER {event} ON main.{table} BEGIN "
                    f"INSERT INTO {JournalEntry._meta.db_table} (board_id, statement) "
                    f"VALUES ('{board.pk.hex}', {reversal}); END"
                )
            yield
        finally:
            for name in triggers:
                cursor.execute(f"DROP TRIGGER IF EXISTS temp.{name}")


def complete(board: Board) -> None:
    """Call this in the change's last transaction."""
    _count_write(board)


def roll_back(board: Board) -> None:
    """Takes back a change that was not completed, if there is one. If it is stopped, it can be run again."""
    board.refresh_from_db()
    if not board.is_half_written:
        return
    for ids in in_pieces(
        list(board.journal.order_by("-pk").values_list("pk", flat=True)), STATEMENTS_PER_PIECE
    ):
        entries = JournalEntry.objects.filter(pk__in=ids)
        statements = list(entries.order_by("-pk").values_list("statement", flat=True))
        with transaction.atomic(), connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
            entries.delete()
    CycleCache.objects.filter(board=board).delete()
    _count_write(board)
    board.refresh_from_db()


def clear(board: Board) -> None:
    """Drops the journal of a change that is complete."""
    delete_rows(board.journal.all(), size=ENTRIES_PER_PIECE)


def _count_write(board: Board) -> None:
    board.large_writes += 1
    Board.with_hidden.filter(pk=board.pk).update(large_writes=board.large_writes)


@cache
def _journaled_models() -> list[type[Model]]:
    """A board and all that hangs from it, in any app, less the tables that others write meanwhile."""
    found: list[type[Model]] = [Board]
    for model in found:
        for relation in get_candidate_relations_to_delete(model._meta):
            child = relation.related_model
            if isinstance(child, type) and not issubclass(
                child, (JournalEntry, CycleCache, LeasedModel, *found[1:])
            ):
                found.append(child)
    return found


def _reversals(model: type[Model]) -> dict[str, str]:
    """For each event, an SQL expression whose value is the statement that reverses it."""
    table, key = model._meta.db_table, f'"{model._meta.pk.column}"'
    columns = [f'"{field.column}"' for field in model._meta.concrete_fields]
    old_values = " || ', ' || ".join(f"quote(old.{column})" for column in columns)
    altered = " || ".join(
        f"CASE WHEN old.{column} IS new.{column} THEN '' ELSE ', {column} = ' || quote(old.{column}) END"
        for column in columns
    )
    this_row = f"' WHERE {key} = ' || quote(new.{key})"
    return {
        "INSERT": f"'DELETE FROM {table}' || {this_row}",
        "UPDATE": f"'UPDATE {table} SET {key} = {key}' || {altered} || {this_row}",
        "DELETE": f"'INSERT INTO {table} ({', '.join(columns)}) VALUES (' || {old_values} || ')'",
    }
