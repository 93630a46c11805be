"""Matches the people that a tracker names to a board's members."""

import re
from collections.abc import Mapping

from planning.boards.models import Board, Member
from sprintboard.parsing import TooLarge

MAX_TEAM = 100
MAX_PEOPLE = 10_000
# Quotes and backslashes mean something in a command.
_UNSAFE = re.compile(r"""["“”\\]|(?<!\w)'|'(?!\w)""")


def plain_name(person: str) -> str:
    return " ".join(_UNSAFE.sub("", person[:300]).split())[:100].strip() or "Unnamed"


class People:
    def __init__(self, board: Board, accounts: Mapping[str, str] | None = None) -> None:
        self._board, self._accounts = board, accounts or {}
        self._members = {member.name.casefold(): member for member in board.members.all()}

    def member(self, person: str) -> Member:
        """Adds them if they are new."""
        name = plain_name(person)
        if (member := self._members.get(name.casefold())) is None:
            if len(self._members) >= MAX_PEOPLE:
                raise TooLarge(f"A board has at most {MAX_PEOPLE:,} people. Check the assignee's column.")
            member = self._board.members.create(name=name, account=self._accounts.get(person, person))
            self._members[name.casefold()] = member
        return member
