"""Parses Markdown from outside at a cost that is linear in its length.

CommonMark pads a table's short rows to its full width, and reads a quotation's lines once for each level,
so a short text can ask for a great deal of work. The parser therefore counts its work as it goes.
"""

from dataclasses import dataclass
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_FREE_WORK = 1_000
# Freeing many more tokens at once would hold up every other thread. 500 items take about half of this.
_MOST_WORK = 40_000
# These rules match only a line that begins with one of these marks, so they are tried on no other.
_FIRST_MARKS = {
    "fence": "`~",
    "blockquote": ">",
    "hr": "*-_",
    "list": "*-+0123456789",
    "reference": "[",
    "html_block": "<",
    "heading": "#",
}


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
        markdown.block.ruler = _MeteredRuler(markdown.block.ruler)
        markdown.inline.ruler.before("text", "meter", _meter_place)

    def parse(self, text: str) -> list[Token]:
        meter = _Meter(min(_MOST_WORK, _FREE_WORK + self._work_per_character * len(text)))
        return self._markdown.parse(text, {"meter": meter})


class _MeteredRuler(Ruler[RuleFuncBlockType]):
    """Gives each chain of block rules as one rule, which counts the look and tries those that may fit."""

    def __init__(self, ruler: Ruler[RuleFuncBlockType]) -> None:
        super().__init__()
        self.__rules__ = ruler.__rules__
        self._chains: dict[str, list[RuleFuncBlockType]] = {}

    def getRules(self, chainName: str = "") -> list[RuleFuncBlockType]:  # noqa: N802, N803
        if chainName not in self._chains:
            names = {rule.fn: rule.name for rule in self.__rules__}
            self._chains[chainName] = [_one_rule({names[rule]: rule for rule in super().getRules(chainName)})]
        return self._chains[chainName]


def _one_rule(rules: dict[str, RuleFuncBlockType]) -> RuleFuncBlockType:
    for_any_line = [rule for name, rule in rules.items() if name not in _FIRST_MARKS]
    by_first_mark = {
        mark: [rule for name, rule in rules.items() if mark in _FIRST_MARKS.get(name, mark)]
        for mark in "".join(_FIRST_MARKS.values())
    }

    def try_in_turn(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
        state.env["meter"].charge()
        start = state.bMarks[line] + state.tShift[line]
        for rule in by_first_mark.get(state.src[start : start + 1], for_any_line):
            if rule(state, line, end_line, silent):
                return True
        return False

    return try_in_turn


class _BlockToken(Token):
    """Making tokens is a third of the cost of a text of short lines, so this sets only what differs."""

    map = children = None
    content = markup = info = ""
    block, hidden = True, False

    def __init__(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1], level: int) -> None:
        self.type, self.tag, self.nesting, self.level = ttype, tag, nesting, level
        self.attrs, self.meta = {}, {}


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
        token = _BlockToken(ttype, tag, nesting, self.level + min(nesting, 0))
        self.level += nesting
        self.tokens.append(token)
        if tag in ("td", "th"):
            self._cell_tags[ttype] = token
        return token


def _parse_blocks(core: StateCore) -> None:
    state = _MeteredBlocks(core)
    core.md.block.tokenize(state, state.line, state.lineMax)


def _meter_place(state: StateInline, silent: bool) -> bool:
    # What is inside brackets is gone over again for each pair around it.
    state.env["meter"].charge(max(1, state.level))
    return False
