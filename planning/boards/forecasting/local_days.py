"""The local day of each of a large board's times, with no date arithmetic for each one."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, tzinfo
from functools import cache


def day_reader(zone: tzinfo) -> Callable[[str | None], date | None]:
    """Reads a time as SQLite and PostgreSQL both write it: in UTC, beginning 'YYYY-MM-DD hh:mm'."""

    @cache
    def midnight_in(utc_day: str) -> tuple[date, str, date]:
        """The local day before it, its time, and the day after. A named tuple is slower to unpack."""
        before, after = (
            datetime.combine(date.fromisoformat(utc_day), edge, UTC).astimezone(zone).date()
            for edge in (time.min, time.max)
        )
        at = datetime.combine(after, time.min, zone).astimezone(UTC)
        return before, at.isoformat(" ")[:16], after

    def day_of(stored: str | None) -> date | None:
        if not stored:
            return None
        before, at, after = midnight_in(stored[:10])
        return before if stored < at else after

    return day_of
