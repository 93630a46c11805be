"""When items were created, started and finished. A date keeps its offset, and one with none is in UTC."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

from dateutil import parser

from sprintboard.backlogs.reading import Reading
from sprintboard.backlogs.values import quote_some

_FIELDS = ("created", "started", "finished", "state_changed")
_MAX_LENGTH = 100
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*(?:Z|[+-][\d:]+)?)?")
_DAY_AND_CLOCK = re.compile(r"(\S+) (\d\d?:\d\d(?: [AP]M)?)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)[-/.]\d\d")
# A spreadsheet shows a date that has lost its format as the days since its epoch.
_SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
_SERIAL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_SECONDS_PER_DAY = 86_400
# dateutil reads JavaScript's "GMT+0100 (CET)" as POSIX would, an hour west.
# It also trips on the stops in "ene." and "p. m.".
_NOISE = re.compile(r"(?:GMT|UTC)(?=[+-])|\([^()]*\)$|(?<=[^\W\d]{3})\.|(?<=\b[ap])\.\s?(?=m\b)")
# What is taken for a part that a cell lacks. With this year, such a cell is no date.
_MISSING = datetime.min  # noqa: DTZ901
_HOURS_BY_ZONE = {
    "CET": 1, "CEST": 2, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6,
    "PST": -8, "PDT": -7,
}  # fmt: skip
# In Spanish, Portuguese, German and French.
_OTHER_MONTH_NAMES = (
    "ene enero janeiro januar janv janvier",
    "fev fév févr febrero fevereiro februar février",
    "mär mrz märz marzo março mars",
    "abr avr abril avril",
    "mai mayo maio",
    "junio junho juni juin",
    "julio julho juli juil juillet",
    "ago agosto aoû août",
    "set septiembre setembro septembre",
    "out okt octubre outubro oktober octobre",
    "noviembre novembro novembre",
    "dic dez déc diciembre dezembro dezember décembre",
)


class _Languages(parser.parserinfo):  # type: ignore[misc]  # dateutil has no types.
    JUMP = [*parser.parserinfo.JUMP, "de"]
    MONTHS = [
        (*english, *others.split())
        for english, others in zip(parser.parserinfo.MONTHS, _OTHER_MONTH_NAMES, strict=True)
    ]


_PARSER = parser.parser(_Languages())


def read_dates(reading: Reading) -> dict[str, dict[int, datetime]]:
    """The dates of each field, by row."""
    cells_by_field = {field: reading.values(field) for field in _FIELDS}
    texts = dict.fromkeys(text for cells in cells_by_field.values() for text in cells.values())
    day_first = _is_day_first(reading, texts)
    dates = {text: _to_date(text, day_first=day_first) for text in texts}
    dates_by_field = {}
    for field, cells in cells_by_field.items():
        dates_by_field[field] = {row: date for row, text in cells.items() if (date := dates[text])}
        if unread := [text for text in cells.values() if not dates[text]]:
            headings = quote_some(column.heading for column in reading.columns[field])
            reading.left_out.append(
                f"{len(unread)} of the dates in {headings} could not be read, "
                f"and {'was' if len(unread) == 1 else 'were'} left empty: {quote_some(unread[:3])}."
            )
    return dates_by_field


def _to_date(text: str, *, day_first: bool = False) -> datetime | None:
    if len(text) > _MAX_LENGTH:
        return None
    if _SERIAL.fullmatch(text):
        return _SERIAL_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * _SECONDS_PER_DAY))
    try:
        if _ISO.fullmatch(text):
            date = parser.isoparse(text)
        elif parts := _DAY_AND_CLOCK.fullmatch(text):
            # Parsing is slow. Apart, days and times of day repeat, and so come from the cache.
            date = datetime.combine(_parse(parts[1], day_first), _parse(parts[2], day_first).timetz())
        else:
            date = _parse(text, day_first)
        offset = timezone(date.utcoffset() or timedelta())
    except (ValueError, ArithmeticError):
        return None
    return date.replace(tzinfo=offset) if 1970 <= date.year < 9999 else None


@lru_cache(maxsize=8_192)
def _parse(text: str, day_first: bool) -> datetime:
    # dateutil would also put the day first in 2026/03/04.
    day_first = day_first and bool(_YEAR_LAST.match(text))
    date: datetime = _PARSER.parse(_NOISE.sub("", text), _MISSING, dayfirst=day_first, tzinfos=_zone)
    return date


def _zone(name: str | None, seconds: int | None) -> tzinfo:
    if seconds is None and name and name not in _HOURS_BY_ZONE:
        raise ValueError(f"{name} is not a time zone that we know.")
    return timezone(
        timedelta(seconds=seconds) if seconds else timedelta(hours=_HOURS_BY_ZONE.get(name or "", 0))
    )


def _is_day_first(reading: Reading, texts: Iterable[str]) -> bool:
    """One cell can be ambiguous, so all the file's dates decide, with those in columns that are not used."""
    ambiguous = [found for found in map(_YEAR_LAST.match, texts) if found and int(found[1]) != int(found[3])]
    if not ambiguous:
        return False
    unused = (_YEAR_LAST.match(cell) for column in reading.unused_columns() for cell in column.cells)
    evidence = [*ambiguous, *filter(None, unused)]
    has_day_first = any(int(found[1]) > 12 for found in evidence)
    has_month_first = any(int(found[3]) > 12 for found in evidence)
    if has_day_first != has_month_first:
        return has_day_first
    example = ambiguous[0]
    if example[2] == "." and not has_month_first:
        return True
    usual = "month" if example[2] == "/" else "day"
    answer = reading.ask(
        "dates",
        f"Are dates such as {quote_some([example.string])} day first or month first? "
        f"Until you say, they are {usual} first.",
        {"day": "Day first", "month": "Month first"},
    )
    return (answer or usual) == "day"
