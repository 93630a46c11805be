"""Reads a column of dates. One cell can be ambiguous, so the whole column chooses the format."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from sprintboard.backlogs.headings import plain

# English, Spanish, German and French, by their first letters.
_MONTHS = {
    start: number
    for number, starts in enumerate(
        ("jan ene", "feb fev", "mar mrz", "apr abr avr", "may mai", "jun juin", "jul juil", "aug ago aou",
         "sep set", "oct okt", "nov", "dec dic dez"),
        start=1,
    )
    for start in starts.split()
}  # fmt: skip
_TIME = r"(?:[ T,]+(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d))?\s*(?P<half>[ap](?=\.?\s?m))?.*)?"
_YEAR, _NAME = r"(?P<year>\d{4}|\d\d)", r"(?P<month>[^\W\d]{3,10})\.?"
_FORMATS = {
    name: re.compile(date + _TIME, re.IGNORECASE)
    for name, date in {
        "year first": r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        "Jira": rf"(?P<day>\d\d?)[-/. ]+{_NAME}[-/ ]{_YEAR}",
        "JavaScript": rf"(?:\w{{3}},? )?{_NAME} (?P<day>\d\d?),? {_YEAR}",
        "month first": rf"(?P<month>\d\d?)/(?P<day>\d\d?)/{_YEAR}",
        "day first": rf"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.]{_YEAR}",
    }.items()
}
# A spreadsheet shows a date that has lost its format as the days since this one.
_SERIAL_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_FORMATS["serial"] = re.compile(r"(?P<days>[3-6]\d{4}(?:[.,]\d+)?)")


def _read(cell: str, pattern: re.Pattern[str]) -> datetime | None:
    if not (found := pattern.fullmatch(cell)):
        return None
    if days := found.groupdict().get("days"):
        return _SERIAL_ZERO + timedelta(seconds=round(float(days.replace(",", ".")) * 86_400))
    name, year, hour = plain(found["month"]), int(found["year"]), int(found["hour"] or 0)
    month = int(name) if name.isdecimal() else _MONTHS.get(name[:4]) or _MONTHS.get(name[:3], 0)
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"].lower() == "p")
    clock = (hour, int(found["minute"] or 0), int(found["second"] or 0))
    try:
        date = datetime(year + 2000 * (year < 100), month, int(found["day"]), *clock, tzinfo=UTC)
    except ValueError:
        return None
    return date if 1970 <= date.year < 9999 else None


def read_dates(cells: Sequence[str], warnings: list[str]) -> list[datetime | None]:
    """Dates only put issues in order, so time zones are ignored and a bad one is a warning."""
    readings = {
        name: [_read(cell[:100], pattern) for cell in cells] if any(map(pattern.match, cells)) else []
        for name, pattern in _FORMATS.items()
    }
    counts = {name: sum(map(bool, dates)) for name, dates in readings.items()}
    best = max(counts, key=lambda name: counts[name])
    if best == "month first" and counts[best] == counts["day first"]:
        warnings.append("The dates could be day first or month first. They were read as month first.")
    if unread := sum(map(bool, cells)) - counts[best]:
        warnings.append(f"{unread} of the creation dates could not be read, and were left empty.")
    return readings[best] or [None] * len(cells)
