"""Splits a Markdown document into entries: list entries, table rows and headings that begin with an id."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

from sprintboard.games.core.match import BadMove
from sprintboard.games.product.items import ID_PATTERN, id_of, prefix_of
from sprintboard.games.product.reading.brackets import has_brackets
from sprintboard.markdown import BoundedParser, TooIntricate
from sprintboard.offloading import offloaded

_BULLET = re.compile(r"(?:[\s•◦▪·>\u2013\u2014-]|\[[ xX]\]|\d{1,3}[.)]\s){0,12}\[?")
_SEPARATOR = re.compile(r"\]|\s{0,3}[:.(|,\u2013\u2014-]")
_EMPHASIS = re.compile(r"[*`\\]|(?<!\w)_{1,3}|(?<![_\s])_{1,3}(?![^\W_])")
# Emphasis is stripped with a pattern, because inline parsing is the part that hostile text can slow down.
# A list of items takes 0.25 units of work for each character, and a grid of ticks or a nested list 0.6.
_BLOCK_PARSER = BoundedParser(
    MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "reference", "code"]),
    work_per_character=0.7,
)

Block = Literal["heading", "list_entry", "row", "paragraph", "continuation"]


class Line(NamedTuple):
    block: Block
    text: str
    list_depth: int = 0
    heading_level: int = 0


@dataclass(slots=True)
class Entry:
    """A line that begins with an id, and the lines that stand under it."""

    id: str
    opener: Line
    lines: list[str] = field(default_factory=list)
    has_brackets: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.lines).lstrip(" :.|,]\u2013\u2014-")


@dataclass(slots=True)
class Outline:
    uses_brackets: bool
    entries: list[Entry] = field(default_factory=list)
    loose_lines: list[str] = field(default_factory=list)
    """The lines that are in no entry, without their bullets."""


@lru_cache(maxsize=32)
def _lines_of(content: str) -> tuple[Line, ...]:
    try:
        return offloaded(_read_lines, content)
    except TooIntricate:
        raise BadMove(
            "The document has too much structure for its length. Give each table row all of its cells, "
            "nest quotations and lists less deeply, and join very short lines."
        ) from None


def _read_lines(content: str) -> tuple[Line, ...]:
    return tuple(_parse_lines(content))


def _parse_lines(content: str) -> Iterator[Line]:
    list_depth, starts_list_entry = 0, False
    header: list[str] = []
    cells: list[str] = []
    for parent, token in pairwise(_BLOCK_PARSER.parse(content.removeprefix("\ufeff"))):
        if token.type.startswith("list_item"):
            list_depth += token.nesting
            starts_list_entry = token.nesting == 1
        elif token.type == "thead_close":
            header, cells = cells, []
        elif token.type == "tr_close" and parent.type == "td_close":
            yield Line("row", _row_as_line(header, cells), list_depth)
            cells = []
        elif token.type == "inline" and parent.type in ("th_open", "td_open"):
            cells.append(_EMPHASIS.sub("", token.content).strip())
        elif token.type == "inline":
            first, *others = _EMPHASIS.sub("", token.content).splitlines() or [""]
            if parent.type == "heading_open":
                yield Line("heading", first.strip(), list_depth, heading_level=int(parent.tag[1]))
            else:
                yield Line("list_entry" if starts_list_entry else "paragraph", first.strip(), list_depth)
            yield from (Line("continuation", text.strip(), list_depth) for text in others)
            starts_list_entry = False


def _row_as_line(header: list[str], cells: list[str]) -> str:
    """The cell with the id goes first, and a bare number is labelled with its column."""
    labelled = [
        f"{column} {cell}" if cell[:1].isdigit() else cell
        for column, cell in zip(header, cells, strict=False)
    ]
    with_ids = [index for index, cell in enumerate(cells) if ID_PATTERN.match(cell)]
    if has_brackets(" ".join(cells)):
        # Citations are in the brackets, so a cell that holds only an id is the row's own.
        with_ids.sort(key=lambda index: not ID_PATTERN.fullmatch(cells[index]))
    first = with_ids[0] if with_ids else 0
    return " | ".join([cells[first], *labelled[:first], *labelled[first + 1 :]])


def headings_of(content: str) -> list[str]:
    return [line.text for line in _lines_of(content) if line.block == "heading"]


def outline_of(content: str, prefix: str) -> Outline:
    """`prefix` is the sort of item that this document defines, such as REQ."""
    lines = _lines_of(content)
    builder = _OutlineBuilder(prefix, uses_brackets=any(has_brackets(line.text) for line in lines))
    for line in lines:
        builder.add(line)
    return builder.outline


class _OutlineBuilder:
    def __init__(self, prefix: str, *, uses_brackets: bool) -> None:
        self.prefix = prefix
        self.outline = Outline(uses_brackets)
        self._open: list[Entry] = []  # outermost first
        self._defined: set[str] = set()

    def add(self, line: Line) -> None:
        while self._open and not self._contains(self._open[-1], line):
            self._open.pop()
        bullet = _BULLET.match(line.text)
        unbulleted = line.text[bullet.end() :] if bullet else line.text
        leading_id = ID_PATTERN.match(unbulleted)
        if leading_id and self._starts_entry(line, leading_id):
            if self._open and self._open[-1].opener.block in ("paragraph", "continuation"):
                self._open.pop()
            self._open.append(Entry(id_of(leading_id), line))
            self.outline.entries.append(self._open[-1])
            self._append(unbulleted[leading_id.end() :])
        elif self._open:
            self._append(line.text)
        else:
            self.outline.loose_lines.append(line.text if has_brackets(line.text) else unbulleted)

    def _append(self, text: str) -> None:
        entry = self._open[-1]
        entry.lines.append(text)
        entry.has_brackets |= has_brackets(text)
        if entry.has_brackets or not self.outline.uses_brackets:
            self._defined.add(entry.id)

    def _contains(self, entry: Entry, line: Line) -> bool:
        opener = entry.opener
        if opener.block == "heading":
            return line.block != "heading" or line.heading_level > opener.heading_level
        if opener.block == "list_entry":
            is_same_entry = line.list_depth == opener.list_depth and line.block != "list_entry"
            return is_same_entry or line.list_depth > opener.list_depth
        if opener.block == "row":
            return False
        # A paragraph has no clear end. Brackets are explicit enough to be taken from the lines after it.
        return line.block != "heading" if self.outline.uses_brackets else line.block == "continuation"

    def _starts_entry(self, line: Line, leading_id: re.Match[str]) -> bool:
        """A sentence may begin with an id too, so this goes by where the line stands and what follows."""
        item_id, rest = id_of(leading_id), leading_id.string[leading_id.end() :]
        parent = self._open[-1] if self._open and prefix_of(self._open[-1].id) == self.prefix else None
        if parent and (prefix_of(item_id) != self.prefix or item_id in self._defined):
            return False
        if line.block not in ("paragraph", "continuation"):
            return True
        has_own_bullet = leading_id.string != line.text
        if parent and self.outline.uses_brackets:
            parent_is_complete = parent.has_brackets or parent.opener.block in ("paragraph", "continuation")
            return parent_is_complete and (has_own_bullet or rest.startswith(":") or self._repeats(rest))
        return has_own_bullet or bool(_SEPARATOR.match(rest)) or has_brackets(rest)

    def _repeats(self, rest: str) -> bool:
        """Whether a line gives a decision that the open entry has, and so must be about another item."""
        return any(f"[{key}" in rest and f"[{key}" in self._open[-1].lines[0] for key in ("cites", "about"))
