"""Reads the items and headings of a Markdown document, in time linear in its length."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sprintboard.errors import shorten

_KINDS = "EV|NEED|REQ|TECH|COMP|TASK|MS|FIND"
# With a space for the hyphen only capitals count, or "need 3 more" would be an id.
_ID = re.compile(rf"\b(?:(?i:({_KINDS}))[-\u2010-\u2014]?|({_KINDS}) )0{{0,3}}([1-9]\d{{0,3}})\b(?!\.\d)")
_BULLET = re.compile(r"(?:[\s•◦▪·>\u2013\u2014-]|\[[ xX]\]|\d{1,3}[.)]\s){0,12}\[?")
_SEPARATOR = re.compile(r"\]|\s{0,3}[:.(|,\u2013\u2014-]")
_EMPHASIS = re.compile(r"[*`\\]|(?<!\w)_{1,3}|(?<![_\s])_{1,3}(?![^\W_])")
# Emphasis is stripped by hand because inline parsing is the part that hostile text can slow down.
_BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "reference", "code"])


@dataclass(frozen=True)
class Item:
    id: str
    text: str
    cited: tuple[str, ...]

    def cites(self, kind: str) -> list[str]:
        return [other for other in self.cited if other.startswith(f"{kind}-")]

    @cached_property
    def words(self) -> str:
        return _ID.sub(" ", self.text)


@dataclass(frozen=True, slots=True)
class Parsed:
    items: tuple[Item, ...]
    headings: tuple[str, ...]
    defines: tuple[str, ...]
    """The ids of other kinds that it sets out as items."""
    unreadable: tuple[str, ...]


def _id_of(found: re.Match[str]) -> str:
    return f"{(found[1] or found[2]).upper()}-{found[3]}"


def _lines(tokens: list[Token]) -> Iterator[tuple[str, int, str]]:
    """Each line's kind of block, its depth in lists, and its plain text. A table's row is one line."""
    depth, header, row = 0, list[str](), list[str]()
    for before, token in pairwise(tokens):
        depth += token.nesting * token.type.startswith("list_item")
        if token.type == "thead_close":
            header, row = row, []
        elif token.type == "tr_close" and before.type == "td_close":
            first = next((at for at, cell in enumerate(row) if _ID.match(cell)), 0)
            # A cell that is a bare number takes its meaning from its column.
            cells = [
                f"{name} {cell}" if cell[:1].isdigit() else cell
                for name, cell in zip(header, row, strict=False)
            ]
            yield "row", 0, " | ".join([row[first], *cells[:first], *cells[first + 1 :]])
            row = []
        elif token.type == "inline" and before.type in ("th_open", "td_open"):
            row.append(_EMPHASIS.sub("", token.content).strip())
        elif token.type == "inline":
            block = "heading" if before.type == "heading_open" else "item" if depth else "prose"
            for at, line in enumerate(_EMPHASIS.sub("", token.content).splitlines()):
                yield ("more" if at else block), depth, line.strip()


class _Reader:
    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.near_miss = re.compile(rf"(?:{kind}\b|(?i:{kind})[-_#\d])")
        self.texts: dict[str, list[str]] = {}
        self.headings: list[str] = []
        self.defines: list[str] = []
        self.unreadable: list[str] = []
        self._open: list[str] | None = None
        self._opened_by = ("", 0)

    def read(self, block: str, depth: int, line: str) -> None:
        text = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
        if block == "heading":
            self.headings.append(line)
        found = _ID.match(text)
        # A sentence may begin with an id. In prose, only a separator after it makes an item.
        is_item = found and (
            block not in ("prose", "more") or text != line or _SEPARATOR.match(text, found.end())
        )
        if found and is_item and _id_of(found).startswith(f"{self.kind}-"):
            if not self._is_detail(block, depth) or _id_of(found) not in self.texts:
                return self._begin(_id_of(found), text[found.end() :], block, depth)
        elif not found and self.near_miss.match(text) and block != "heading":
            self.unreadable.append(f"'{shorten(line)}' has no readable id. Write one like {self.kind}-1.")
        if self._open is not None and self._is_detail(block, depth):
            self._open.append(line)
            return None
        self._open = None
        if found and is_item:
            self.defines.append(_id_of(found))
        return None

    def _is_detail(self, block: str, depth: int) -> bool:
        """Whether a line goes on with the item before it."""
        opener, level = self._opened_by
        if opener == "heading":
            return block != "heading"
        return block == "more" or (block == "item" and depth > level and opener != "row")

    def _begin(self, item_id: str, text: str, block: str, depth: int) -> None:
        self._open, self._opened_by = [text], (block, depth)
        if item_id in self.texts:
            self.unreadable.append(f"{item_id} is defined twice; only the first counts.")
        else:
            self.texts[item_id] = self._open


@lru_cache(maxsize=128)
def parse(content: str, kind: str) -> Parsed:
    """`kind` is the sort of item that this document defines, such as REQ."""
    reader = _Reader(kind)
    for line in _lines(_BLOCKS.parse(content.removeprefix("\ufeff"))):
        reader.read(*line)
    items = []
    for item_id, lines in reader.texts.items():
        text = " ".join(lines).lstrip(" :.|,]\u2013\u2014-")
        cited = dict.fromkeys(other for found in _ID.finditer(text) if (other := _id_of(found)) != item_id)
        items.append(Item(item_id, text, tuple(cited)))
    return Parsed(tuple(items), tuple(reader.headings), tuple(reader.defines), tuple(reader.unreadable))
