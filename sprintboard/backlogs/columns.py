"""Chooses the columns for each field, by their headings, by what is in them, and by the user's mapping."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sprintboard.backlogs.fields.points import POINTS
from sprintboard.backlogs.headings import FIELDS, LOOSE_POINTS, RELEASES, Match, match_heading
from sprintboard.backlogs.table import Column, Table
from sprintboard.backlogs.values import is_blank, is_no, is_yes, normalise
from sprintboard.errors import InvalidInput, shorten

# Each row takes these from the best column that it fills.
_CHOSEN_BY_ROW = ("points", "sprints", "parent", "finished")
# Every column adds to these, and an empty one says that there are none.
_LINKS = ("blocks", "blocked_by", "duplicates")
# Beside a better column of their own field, these headings mean another.
_SECOND_MEANINGS = {"issue id": "internal_id", "assignee username": "account"}


class _Candidate(NamedTuple):
    match: Match
    column: Column


def choose_columns(table: Table, mapping: Mapping[str, str]) -> dict[str, list[Column]]:
    """The columns of each field, best first. A field that the user gave to a column is not guessed."""
    mapped = _check_mapping(table, mapping)
    candidates: defaultdict[str, list[_Candidate]] = defaultdict(list)
    for heading, column in table.columns.items():
        if heading not in mapped and (match := _match(table, column)).field:
            candidates[match.field].append(_Candidate(match, column))
    has_title = "title" in candidates or "title" in mapped.values()
    if table.format == "spreadsheet" and not has_title and {"key", "description"} <= candidates.keys():
        # A sheet may call its only column of text the description.
        candidates["title"] = candidates.pop("description")

    chosen = {field: _best_columns(field, found) for field, found in candidates.items()}
    for field, found in candidates.items():
        for match, column in found:
            if match.name in _SECOND_MEANINGS and column is not chosen[field][0]:
                chosen.setdefault(_SECOND_MEANINGS[match.name], [column])

    by_user: defaultdict[str, list[Column]] = defaultdict(list)
    for heading, column in table.columns.items():
        if mapped.get(heading):
            by_user[mapped[heading]].append(column)
    return chosen | by_user


def _check_mapping(table: Table, mapping: Mapping[str, str]) -> dict[str, str]:
    """The mapping, by the file's own spelling of each heading."""
    mapped: dict[str, str] = {}
    for name, field in mapping.items():
        if name in table.columns:
            headings = [name]
        else:
            headings = [heading for heading in table.columns if normalise(heading) == normalise(name)]
        if not headings:
            raise InvalidInput(f"The file has no column '{shorten(name)}'.")
        if field not in (*FIELDS, ""):
            raise InvalidInput(f"There is no field '{shorten(field)}'. Choose from: {', '.join(FIELDS)}.")
        mapped |= dict.fromkeys(headings, field)
    return mapped


def _match(table: Table, column: Column) -> Match:
    """What its heading suggests, unless its cells say otherwise."""
    match = match_heading(column.heading)
    if column.heading in table.fields:
        return Match(table.fields[column.heading], -1, "")
    if match.field in ("finished", "done"):
        values = _values(column)
        if values and all(is_yes(cell) or is_no(cell) for cell in values):
            return match._replace(field="done")
        if values:
            return match._replace(field="" if "%" in column.heading else "finished")
    if match.name in LOOSE_POINTS:
        values = _values(column)
        if values and not any(POINTS.fullmatch(cell) for cell in values):
            return match._replace(field="")
    if match.name in RELEASES and table.format == "linear":
        return match._replace(field="")
    return match


def _best_columns(field: str, candidates: list[_Candidate]) -> list[Column]:
    ranked = sorted(candidates, key=lambda candidate: candidate.match.rank)
    if field in _LINKS:
        return [column for _, column in ranked]
    filled = [candidate for candidate in ranked if not all(map(is_blank, set(candidate.column.cells)))]
    best, *others = filled or ranked[:1]
    equals = [column for match, column in others if match.rank == best.match.rank]
    lesser = [other for other in others if other.match.rank != best.match.rank]
    return [best.column, *equals, *(other.column for other in lesser if _fills_gaps(field, other))]


def _fills_gaps(field: str, candidate: _Candidate) -> bool:
    """Whether a row that the best column leaves empty may take this one's cell."""
    if candidate.match.name in LOOSE_POINTS:
        return all(POINTS.fullmatch(cell) for cell in _values(candidate.column))
    return field in _CHOSEN_BY_ROW and candidate.match.name not in RELEASES


def _values(column: Column) -> set[str]:
    return {cell for cell in set(column.cells) if not is_blank(cell)}
