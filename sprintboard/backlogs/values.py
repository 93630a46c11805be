"""How people and trackers spell words, numbers and "no value"."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from sprintboard.errors import shorten

MAX_NAMED = 8

NUMBER = re.compile(r"-?\d{1,18}(?:[.,]\d{1,18})?")
ISSUE_KEY = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,30}-\d{1,12}|#\d{1,18}")

_WORD = re.compile(r"[^\W_]+")
_LONGEST_TIDIED = 1_000
_FULL_WIDTH_NUMBER = re.compile("[\uff10-\uff19\uff0e\uff0c]+")
_FORMATTED_WHOLE_NUMBER = re.compile(r"([1-9]\d{0,2}(?:[,.\s]\d{3})+|\d+)(?:[.,]00?)?")
_PLACEHOLDER_MARKS = " -\u2013\u2014\u2212_.?/()[]{}<>"
# All these words are as `normalise` spells them.
_NO_VALUE = frozenset({
    "n a", "na", "n d", "k a", "nan", "none", "null", "nil", "empty", "blank", "unknown", "undefined",
    "unset", "not set", "not applicable", "tbd", "tba", "tbc", "t b d", "to be determined", "to be decided",
    "unassigned", "not assigned", "nobody", "no one", "no assignee", "no assignees", "no owner",
    "unestimated", "not estimated", "no estimate", "no priority", "unprioritized", "unprioritised",
    "no sprint", "no iteration", "no cycle", "no milestone", "no epic", "no parent", "no label", "no labels",
    "no status", "ninguno", "ninguna", "sin asignar", "no asignado", "por definir", "nenhum", "nenhuma",
    "nao atribuido", "sem responsavel", "a definir", "keine", "keiner", "nicht zugewiesen", "aucun", "aucune",
    "non assigne", "non attribue",
})  # fmt: skip
_YES = frozenset(
    {"yes", "y", "true", "1", "x", "si", "sim", "ja", "oui", "wahr", "vrai", "verdadero", "verdadeiro"}
)
_NO = frozenset({"no", "n", "false", "0", "nao", "nein", "non", "falsch", "faux", "falso"})
_TICKS = frozenset("\u2713\u2714\u2705\u2611")


def normalise(text: str) -> str:
    """Its beginning in lower case, with no accents and no punctuation."""
    text = text[:_LONGEST_TIDIED].casefold()
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(character for character in decomposed if not unicodedata.combining(character))
    return " ".join(_WORD.findall(text))


# An export repeats the same few words on every row.
_cached_normalise = lru_cache(maxsize=4_096)(normalise)


def words_of(cell: str) -> str:
    """`normalise` for a cell that should be a few words, and whose end does not matter if it is not."""
    return _cached_normalise(cell[:100])


def tidy(cell: str) -> str:
    """One spelling for what looks the same: accents, no-break spaces and full-width numbers."""
    # Normalising takes quadratic time at worst.
    if cell.isascii() or len(cell) > _LONGEST_TIDIED:
        return cell
    form: Literal["NFC", "NFKC"] = "NFKC" if _FULL_WIDTH_NUMBER.fullmatch(cell) else "NFC"
    return unicodedata.normalize(form, cell).replace("\xa0", " ")


def whole_numbers(cells: list[str]) -> list[str]:
    """Ids that a spreadsheet has formatted as quantities, such as 7.0 or 1,003, as they were before.

    Unless all the cells are such, they stay as they are: 1.0 and 1.1 number the parts of an outline.
    """
    found = [_FORMATTED_WHOLE_NUMBER.fullmatch(cell) for cell in set(cells) if not is_blank(cell)]
    if not all(found):
        return cells
    plain = {
        number[0]: re.sub(r"\D", "", number[1]) for number in found if number and not number[0].isdecimal()
    }
    return [plain.get(cell, cell) for cell in cells]


def is_blank(cell: str) -> bool:
    """Whether it only says that there is no value. 'Na' is someone's name."""
    if not cell.strip(_PLACEHOLDER_MARKS):
        return True
    # Keys and dates end in a digit, and are too many to be worth normalising.
    may_be_placeholder = len(cell) < 25 and not cell[-1].isdigit() and cell != "Na"
    return may_be_placeholder and words_of(cell) in _NO_VALUE


def is_yes(cell: str) -> bool:
    return words_of(cell) in _YES or cell[:1] in _TICKS


def is_no(cell: str) -> bool:
    return words_of(cell) in _NO


def split_list(cell: str) -> list[str]:
    parts = (part.strip() for part in re.split(r"[,;\n]", cell))
    return [part for part in parts if not is_blank(part)]


def quote_some(values: Iterable[str]) -> str:
    """The first few, for a message."""
    distinct = list(dict.fromkeys(values))
    named = ", ".join(f"'{shorten(value)}'" for value in distinct[:MAX_NAMED])
    return named if len(distinct) <= MAX_NAMED else f"{named} and {len(distinct) - MAX_NAMED:,} more"
