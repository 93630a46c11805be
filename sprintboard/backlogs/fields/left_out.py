"""Names the unused columns that look as if they matter."""

import re
from itertools import islice

from sprintboard.backlogs.allowance import GLANCED_AT
from sprintboard.backlogs.headings import LOOSE_POINTS, link_heading, match_heading
from sprintboard.backlogs.reading import Reading
from sprintboard.backlogs.table import Column
from sprintboard.backlogs.values import ISSUE_KEY, NUMBER, is_blank, quote_some, split_list

_CELLS_SAMPLED = 200
_DATE = re.compile(r"\d{1,4}[-/.]\w{1,9}\.?[-/.]\d{2}|(?:\w{3},? )?(?:\w{3,9} \d\d?,?|\d\d? \w{3,9}) \d{4}")
_ZERO = re.compile(r"0+(?:[.,]0+)?")
# What trackers write about every item, and no plan depends on.
_BOOKKEEPING = re.compile(
    r"\b(?:ids?|votes|votos|stimmen|watchers|watches|comments?|comentar|comentario|attachments?|log work"
    r"|updated|updatedat|modified|changed|viewed|lastviewed|actualizada|atualizado|aktualisiert|vista"
    r"|visualizacao|work ?ratio|first response|epic status|^number$|^user$|author|reporter|creator|versions?"
    r"|(?:cycle|iteration) (?:start|end)|column \d+)\b"
)
_PEOPLE_HEADING = re.compile(
    r"\b(?:who|wer|qui|quien|quem|person\w*|people|dev|developer|engineer|entwickler\w*|mitarbeiter\w*"
    r"|assign\w*|owner|respons\w*|zustandig\w*|verantwort\w*)\b"
)
# People who are named on an item without holding it.
_BYSTANDERS = re.compile(
    r"\b(?:by|por|par|von|autor|auteur|ersteller|melder|creador|criador|createur|informador|relator"
    r"|rapporteur|project|projekt|proyecto|projeto|projet)\b"
)
_NAME_WORD = r"(?:[^\W\d_]|['.-])+"
_FULL_NAME = re.compile(rf"{_NAME_WORD},? {_NAME_WORD}")
_ADDRESS = re.compile(r"[\w.+-]*@[\w.-]+")


def name_what_was_left_out(reading: Reading) -> None:
    headings_by_content: dict[str, list[str]] = {
        content: [] for content in ("people", "numbers", "sizes", "keys", "dates")
    }
    keys = {item.key for item in reading.items.values()}
    for column in reading.unused_columns():
        if column.cells and (content := _content_of(reading, column, keys)):
            headings_by_content[content].append(column.heading)
    for content, headings in headings_by_content.items():
        if headings:
            reading.left_out.append(
                f"These columns hold {content} and were left out: {quote_some(headings)}. "
                "Map any that matters."
            )


def _content_of(reading: Reading, column: Column, keys: set[str]) -> str:
    name = match_heading(column.heading).name
    if _BOOKKEEPING.search(name) or link_heading(column.heading):
        return ""
    beginnings = (cell[:GLANCED_AT] for cell in column.cells)
    values = [cell for cell in beginnings if not _ZERO.fullmatch(cell)][:_CELLS_SAMPLED]
    values = [cell for cell in values if not is_blank(cell)]
    if _names_other_items(reading, column, keys):
        return "keys"
    counts = {
        "numbers": sum(bool(NUMBER.fullmatch(cell)) for cell in values),
        "keys": sum(all(map(ISSUE_KEY.fullmatch, split_list(cell))) for cell in values),
        "dates": sum(bool(_DATE.match(cell)) for cell in values),
    }
    for content, count in counts.items():
        if count > len(values) / 2:
            return content
    if values and name in LOOSE_POINTS:
        return "sizes"
    has_owners = any(found.cells for found in reading.columns.get("assignees", ()))
    return "people" if values and not has_owners and _names_people(name, values) else ""


def _names_other_items(reading: Reading, column: Column, keys: set[str]) -> bool:
    """Whether it lists the file's own keys. A column of lone numbers is reported as numbers."""
    beginnings = ((row, cell[:GLANCED_AT]) for row, cell in islice(column, _CELLS_SAMPLED))
    cells = [(row, cell) for row, cell in beginnings if not is_blank(cell)]
    if all(NUMBER.fullmatch(cell) for _, cell in cells):
        return False
    links = 0
    for row, cell in cells:
        named = {part.removeprefix("#") for part in split_list(cell)} & keys
        links += row in reading.items and bool(named - {reading.items[row].key})
    return links > len(cells) / 2


def _names_people(heading: str, values: list[str]) -> bool:
    if _BYSTANDERS.search(heading):
        return False
    if _PEOPLE_HEADING.search(heading):
        return True
    people = sum(bool(_ADDRESS.fullmatch(cell)) or _is_full_name(cell) for cell in values)
    return people > len(values) / 2


def _is_full_name(cell: str) -> bool:
    return cell.istitle() and bool(_FULL_NAME.fullmatch(cell))
