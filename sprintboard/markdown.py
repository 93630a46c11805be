"""Parses Markdown from outside at a cost that is linear in its length.

CommonMark pads a table's short rows to its full width, and reads a quotation's lines once for each level,
so a short text can ask for a great deal of work. The parser therefore counts its work as it goes.
"""

from dataclasses import dataclass
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_FREE_WORK = 1_000
# Freeing many more tokens at once would hold up every other thread. 500 items take about half of this.
_MOST_WORK = 40_000
# A rule is asked whether a line ends a block of these kinds. Tables ask as blockquotes do.
_BLOCKS_OF_MANY_LINES = ["paragraph", "reference", "blockquote", "list"]


class TooIntricate(ValueError):
    """The text has far more structure than its length warrants."""


@dataclass(slots=True)
class _Meter:
    """A unit of work is one token made, or one look at a line or at a place in a line."""

    allowance: float

    def charge(self, work: int = 1) -> None:
        self.allowance -= work
        if self.allowance < 0:
            raise TooIntricate


class BoundedParser:
    def __init__(self, markdown: MarkdownIt, work_per_character: float) -> None:
        self._markdown = markdown
        self._work_per_character = work_per_character
        markdown.core.ruler.at("block", _parse_blocks)
        markdown.block.ruler.before("table", "meter", _meter_line, {"alt": _BLOCKS_OF_MANY_LINES})
        markdown.inline.ruler.before("text", "meter", _meter_place)

    def parse(self, text: str) -> list[Token]:
        meter = _Meter(min(_MOST_WORK, _FREE_WORK + self._work_per_character * len(text)))
        return self._markdown.parse(text, {"meter": meter})


class _MeteredBlocks(StateBlock):
    def __init__(self, core: StateCore) -> None:
        super().__init__(core.src, core.md, core.env, core.tokens)
        self._meter: _Meter = core.env["meter"]
        self._cell_tags: dict[str, Token] = {}

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        if ttype in self._cell_tags:
            # Cells' tags are most of a table's tokens. They differ only in alignment, which is not shown.
            self.tokens.append(self._cell_tags[ttype])
            return self._cell_tags[ttype]
        self._meter.charge()
        token = super().push(ttype, tag, nesting)
        if tag in ("td", "th"):
            self._cell_tags[ttype] = token
        return token


def _parse_blocks(core: StateCore) -> None:
    state = _MeteredBlocks(core)
    core.md.block.tokenize(state, state.line, state.lineMax)


def _meter_line(state: StateBlock, start_line: int, end_line: int, silent: bool) -> bool:
    state.env["meter"].charge()
    return False


def _meter_place(state: StateInline, silent: bool) -> bool:
    # What is inside brackets is gone over again for each pair around it.
    state.env["meter"].charge(max(1, state.level))
    return False
