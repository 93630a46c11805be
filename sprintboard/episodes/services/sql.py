"""Plain SQL for starting, stepping and replaying an episode.

Building one ORM query takes longer than playing a step, and would leave the socket slower than an
in-memory OpenEnv server. Everything else uses the ORM.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

_ROW_OF_VALUES = re.compile(r"(?<=VALUES )\([%s, ]+\)")


class Statement(NamedTuple):
    sql: str
    values: Sequence[Any]


def insert_sql(model: type[Model], columns: Sequence[str]) -> str:
    placeholders = ", ".join(["%s"] * len(columns))
    return f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({placeholders})"


def insert(row: Model, *, ignore_conflicts: bool = False) -> Statement:
    """For a row that already has its primary key."""
    model = type(row)
    values = {name: field.pre_save(row, add=True) for name, field in _fields(model).items()}
    sql = insert_sql(model, list(values))
    if ignore_conflicts:
        sql += " ON CONFLICT DO NOTHING"
    return Statement(sql, _database_values(model, values))


def update(row: Model, values: Mapping[str, Any]) -> Statement:
    assignments = ", ".join(f"{name} = %s" for name in values)
    sql = f"UPDATE {row._meta.db_table} SET {assignments} WHERE id = %s"
    return Statement(sql, _database_values(type(row), {**values, "id": row.pk}))


def execute(statements: Sequence[Statement]) -> None:
    """Runs all or none. Statements with the same SQL are sent together, in order of first appearance."""
    database = connections[DEFAULT_DB_ALIAS]
    rows_by_sql = defaultdict(list)
    for sql, values in statements:
        rows_by_sql[sql].append(values)
    with database.cursor() as cursor:
        if len(statements) == 1 and not database.in_atomic_block:
            cursor.execute(*statements[0])
        elif database.vendor == "postgresql":
            # PostgreSQL runs one message as one transaction, so the whole commit is one round trip.
            operations: Any = database.ops
            with transaction.atomic() if database.in_atomic_block else nullcontext():
                cursor.execute(operations.compose_sql(*_as_one_message(rows_by_sql)))
        else:
            with transaction.atomic():
                for sql, rows in rows_by_sql.items():
                    cursor.executemany(sql, rows)


def _as_one_message(rows_by_sql: Mapping[str, Sequence[Sequence[Any]]]) -> Statement:
    """Rows for one table share an INSERT, which the database then plans only once."""
    parts = []
    for sql, rows in rows_by_sql.items():
        if row := _ROW_OF_VALUES.search(sql):
            parts.append(sql.replace(row[0], ", ".join([row[0]] * len(rows))))
        else:
            parts += [sql] * len(rows)
    values = [value for rows in rows_by_sql.values() for row_values in rows for value in row_values]
    return Statement("; ".join(parts), values)


def select_column(sql: str, values: Sequence[Any]) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)
        return [value for (value,) in cursor.fetchall()]


@cache
def _fields(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.fields}


def _database_values(model: type[Model], values: Mapping[str, Any]) -> list[Any]:
    database, fields = connections[DEFAULT_DB_ALIAS], _fields(model)
    return [fields[name].get_db_prep_save(value, database) for name, value in values.items()]
