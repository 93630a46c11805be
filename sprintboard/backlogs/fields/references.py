"""Finds the item that a cell names: by its key, by its internal id, or as Asana does, by its title."""

import re
from functools import cached_property

from sprintboard.backlogs.reading import Reading
from sprintboard.backlogs.values import ISSUE_KEY, split_list

# Redmine writes "Feature #12: Add export".
_NUMBER_IN_TEXT = re.compile(r"[^#]{0,40}#(\d+)(?::.*)?", re.DOTALL)
_WITH_POINT_ZERO = re.compile(r"(\d+)\.0")


class References:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._items = reading, reading.items

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {item.key.casefold(): item.key for item in self._items.values()}

    @cached_property
    def _by_id(self) -> dict[str, str]:
        return {text: self._items[row].key for row, text in self._reading.values("internal_id").items()}

    @cached_property
    def _by_title(self) -> dict[str, str]:
        return {item.title: item.key for item in reversed(self._items.values())}

    def key_of(self, text: str) -> str:
        """An item that is not in the file keeps the name that the cell gives it."""
        name = text.removeprefix("#")
        if key := self._by_key.get(name.casefold()) or self._by_id.get(name) or self._by_title.get(text):
            return key
        if whole := _WITH_POINT_ZERO.fullmatch(name):
            return self._by_key.get(whole[1], name)
        numbered = _NUMBER_IN_TEXT.fullmatch(text)
        return numbered[1] if numbered and "/" not in text.partition("#")[0] else name

    def keys_in(self, cell: str) -> list[str]:
        """For a cell that may hold a list."""
        if cell in self._by_title:
            return [self.key_of(cell)]
        keys: list[str] = []
        for part in split_list(cell):
            words = part.split()
            keys += map(self.key_of, words if all(map(ISSUE_KEY.fullmatch, words)) else [part])
        return keys
