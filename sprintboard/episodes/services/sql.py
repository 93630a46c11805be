"""Plain SQL for starting and stepping an episode, which is all that a socket writes.

Building one ORM query takes longer than playing a step, and would leave the socket slower than an
in-memory OpenEnv server. Everything else uses the ORM.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

from sprintboard.web.right_of_way import right_of_way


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
    with right_of_way(), database.cursor() as cursor:
        if len(statements) == 1 and not database.in_atomic_block:
            cursor.execute(*statements[0])
            return
        rows_by_sql = defaultdict(list)
        for sql, values in statements:
            rows_by_sql[sql].append(values)
        with transaction.atomic():
            for sql, rows in rows_by_sql.items():
                cursor.executemany(sql, rows)


@cache
def _fields(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.fields}


def _database_values(model: type[Model], values: Mapping[str, Any]) -> list[Any]:
    database, fields = connections[DEFAULT_DB_ALIAS], _fields(model)
    return [fields[name].get_db_prep_save(value, database) for name, value in values.items()]
