"""Which item blocks which, and which are duplicates."""

import re
from collections import defaultdict

from sprintboard.backlogs.fields.references import References
from sprintboard.backlogs.headings import link_heading, match_heading
from sprintboard.backlogs.items import MAX_KEY
from sprintboard.backlogs.meanings import State
from sprintboard.backlogs.reading import Reading
from sprintboard.backlogs.table import Column
from sprintboard.backlogs.values import is_blank, is_no, quote_some, split_list, words_of
from sprintboard.errors import shorten

# Of one item. Each duplicate has a link of its own too, so the rest are not lost.
MAX_DUPLICATES = 100

# Link types that put no work in order.
_NOT_DEPENDENCIES = re.compile(r"relat|relacion|clon|problem incident|polaris|split|test|review")
# Redmine writes "Blocks #12" and "Follows #7 (2 days)".
_RELATION = re.compile(r"([^#]{0,40})#(\d+)")
_BLOCKS, _BLOCKED_BY = ("blocks", "precedes"), ("blocked by", "blocked", "follows")
_STORY_REFERENCE = re.compile(r"(?:#|/story/show/)(\d+)")


def read_links(reading: Reading) -> None:
    _ask_about_link_types(reading)
    references = References(reading)
    for field in ("blocks", "blocked_by"):
        for row, _, cell in reading.cells(field):
            if is_no(cell) and not cell.isdecimal():
                continue
            for other in references.keys_in(cell):
                _add_link(reading, row, other, blocks=field == "blocks")
    for row, _, cell in reading.cells("duplicates"):
        _add_duplicates(reading, row, references.keys_in(cell))
    _read_relations(reading)
    _read_blockers(reading)


def _add_link(reading: Reading, row: int, other: str, *, blocks: bool) -> None:
    key = reading.items[row].key
    blocker, blocked = (key, other) if blocks else (other, key)
    if other != key and 0 < len(other) <= MAX_KEY:
        reading.backlog.add_link(blocker, blocked)
    else:
        reading.warn(f"The link from '{shorten(blocker)}' to '{shorten(blocked)}' does not join two items.")


def _add_duplicates(reading: Reading, row: int, keys: list[str]) -> None:
    item = reading.items[row]
    distinct = dict.fromkeys(key for key in (*item.duplicates, *keys) if len(key) <= MAX_KEY)
    item.duplicates = tuple(distinct)[:MAX_DUPLICATES]


def _ask_about_link_types(reading: Reading) -> None:
    """A Jira project can name its own link types, and the export does not say which way they run."""
    types: defaultdict[str, dict[bool, Column]] = defaultdict(dict)
    for column in reading.unused_columns():
        link = link_heading(column.heading)
        if link and not match_heading(column.heading).field:
            types[link.type][link.is_outward] = column
    left_out = []
    for link_type, columns in types.items():
        if all(is_blank(cell) for column in columns.values() for cell in set(column.cells)):
            continue
        if _NOT_DEPENDENCIES.search(words_of(link_type)):
            left_out.append(link_type)
            continue
        answer = _ask_which_way(reading, link_type, columns)
        if answer in ("blocks", "blocked_by"):
            for is_outward, column in columns.items():
                reading.use(column, "blocks" if is_outward == (answer == "blocks") else "blocked_by")
    _name_other_links(reading, left_out)


def _ask_which_way(reading: Reading, link_type: str, columns: dict[bool, Column]) -> str:
    is_outward, column = next((is_outward, column) for is_outward, column in columns.items() if column.cells)
    own, other = shorten(reading.items[column.rows[0]].key), shorten(column.cells[0])
    source, target = (own, other) if is_outward else (other, own)
    return reading.ask(
        f"link:{link_type}",
        f"Which way does the link type '{shorten(link_type)}' run? It goes from {source} to {target}. "
        "Until you say, these links are left out.",
        {
            "blocks": f"{source} blocks {target}",
            "blocked_by": f"{source} is blocked by {target}",
            "none": "Neither waits for the other",
        },
    )


def _read_relations(reading: Reading) -> None:
    left_out = []
    for row, heading, cell in reading.cells("relations"):
        for relation in split_list(cell):
            found = _RELATION.match(relation)
            link_type = found[1].strip() if found else ""
            if found and words_of(link_type) in _BLOCKS + _BLOCKED_BY:
                _add_link(reading, row, found[2], blocks=words_of(link_type) in _BLOCKS)
            elif found and "duplicate" in words_of(link_type):
                _add_duplicates(reading, row, [found[2]])
            else:
                left_out.append(link_type or heading)
    _name_other_links(reading, left_out)


def _read_blockers(reading: Reading) -> None:
    """A blocker in Pivotal is free text, which may name a story. Each has a status beside it."""
    statuses = reading.all_values("blocker_status")
    for row, blockers in reading.all_values("blocker").items():
        item = reading.items[row]
        resolved = {
            place for place, status in enumerate(statuses.get(row, ())) if words_of(status) == "resolved"
        }
        for place, blocker in enumerate(blockers):
            if place in resolved or is_no(blocker):
                continue
            stories = _STORY_REFERENCE.findall(blocker)
            for story in stories:
                _add_link(reading, row, story, blocks=False)
            if not stories and item.state is not State.FINISHED:
                item.impediment = blocker


def _name_other_links(reading: Reading, link_types: list[str]) -> None:
    if link_types:
        reading.left_out.append(
            f"Links of these types are not read as dependencies: {quote_some(link_types)}."
        )
