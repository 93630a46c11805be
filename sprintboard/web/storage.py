"""Tells a full disk from the database's other failures."""

import errno
import sqlite3
import threading

_SYSTEM_CODES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite reports a quota, a limit on file size or no room for its shared memory as one of the last two.
_SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRES_DISK_FULL = "53100"

# Set when a write in this process has found no room, and cleared when `/ready` finds some again.
ran_out_of_room = threading.Event()


def is_storage_full(error: BaseException | None) -> bool:
    """Django wraps the driver's error, and a failed rollback may wrap that again."""
    while error is not None:
        if (
            (isinstance(error, OSError) and error.errno in _SYSTEM_CODES)
            or getattr(error, "sqlite_errorcode", None) in _SQLITE_CODES
            or getattr(error, "sqlstate", None) == _POSTGRES_DISK_FULL
        ):
            return True
        error = error.__cause__ or error.__context__
    return False
