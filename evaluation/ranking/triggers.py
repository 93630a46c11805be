"""The database triggers that carry each change to a ranked exam into its player's `Total`.

An exam is written by plain SQL on the socket, by the grader, and by cascading deletes. A trigger sees them
all, in the writer's own transaction. It reads only the changed row, so no race can mislead it.
"""

from django.db import connection

from evaluation.models.ranking import POINTS_PER_SCORE

_KEY = ("game", "rules_version", "generator_version", "owner_id", "player", "task_id")
_SUMS = ("exams", "points", "squares")
_WATCHED = (*_KEY, "ranked", "outside", "finished", "official_score")
# Each trigger's name, its event, and the versions of the row that the event has.
_TRIGGERS = {
    "total_exam_started": ("INSERT", ("NEW",)),
    "total_exam_changed": (f"UPDATE OF {', '.join(_WATCHED)}", ("OLD", "NEW")),
    "total_exam_deleted": ("DELETE", ("OLD",)),
}
_INSERT = f"INSERT INTO evaluation_total ({', '.join((*_KEY, *_SUMS))})"
_LOCK = "pg_advisory_xact_lock(5966382)"


def lock_rankings() -> None:
    """Writers take turns until their transactions end, so that two batches cannot deadlock on two totals.

    SQLite has one writer anyway.
    """
    if connection.vendor == "postgresql":
        _execute(f"SELECT {_LOCK}")


def are_installed() -> bool:
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM sqlite_master" if is_sqlite else "SELECT tgname FROM pg_trigger")
        return _TRIGGERS.keys() <= {name for (name,) in cursor.fetchall()}


def install() -> None:
    remove()
    for name, (event, rows) in _TRIGGERS.items():
        condition = " OR ".join(map(_is_pooled, rows))
        head = f"CREATE TRIGGER {name} AFTER {event} ON episodes_episode FOR EACH ROW WHEN ({condition})"
        body = " ".join(_subtract_old() if row == "OLD" else _add_new() for row in rows)
        if connection.vendor == "sqlite":
            _execute(f"{head} BEGIN {body} END")
        else:
            function = f"BEGIN PERFORM {_LOCK}; {body} RETURN NULL; END"
            _execute(f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $${function}$$")
            _execute(f"{head} EXECUTE FUNCTION {name}()")


def remove() -> None:
    is_sqlite = connection.vendor == "sqlite"
    for name in _TRIGGERS:
        _execute(f"DROP TRIGGER IF EXISTS {name}" if is_sqlite else f"DROP FUNCTION IF EXISTS {name} CASCADE")


def insert_sums_of_stored_exams() -> None:
    """Fills an empty table with what the triggers would have summed."""
    key, sums = ", ".join(_KEY), ", ".join(f"SUM({share})" for share in _shares("exam"))
    _execute(
        f"{_INSERT} SELECT {key}, {sums} FROM episodes_episode exam WHERE {_is_pooled('exam')} GROUP BY {key}"
    )


def _is_pooled(row: str) -> str:
    return f"({row}.ranked AND {row}.owner_id IS NOT NULL AND ({row}.player = '' OR {row}.outside))"


def _shares(row: str) -> tuple[str, str, str]:
    """What an exam adds to `_SUMS`. Unfinished, it is a 0. Finished with no official score, it is nothing."""
    score = f"COALESCE({row}.official_score, 0)"
    return (
        f"CASE WHEN {row}.finished IS NULL OR {row}.official_score IS NOT NULL THEN 1 ELSE 0 END",
        f"CAST(ROUND({score} * {POINTS_PER_SCORE}) AS BIGINT)",
        f"CAST(ROUND({score} * {score} * {POINTS_PER_SCORE}) AS BIGINT)",
    )


def _add_new() -> str:
    values = ", ".join([*(f"NEW.{column}" for column in _KEY), *_shares("NEW")])
    additions = ", ".join(f"{column} = evaluation_total.{column} + excluded.{column}" for column in _SUMS)
    return (
        f"{_INSERT} SELECT {values} WHERE {_is_pooled('NEW')} "
        f"ON CONFLICT ({', '.join(_KEY)}) DO UPDATE SET {additions};"
    )


def _subtract_old() -> str:
    """It never inserts, since a deleted user's totals may be gone before their exams are."""
    shares = zip(_SUMS, _shares("OLD"), strict=True)
    subtractions = ", ".join(f"{column} = {column} - {share}" for column, share in shares)
    same_key = " AND ".join(f"{column} = OLD.{column}" for column in _KEY)
    return f"UPDATE evaluation_total SET {subtractions} WHERE {same_key} AND {_is_pooled('OLD')};"


def _execute(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
