"""Merges the title, description, type and state of an item on which the team has edited them."""

from collections.abc import Callable
from typing import NamedTuple

from planning.boards.importing.report import Side
from planning.boards.models import Board, Item
from planning.boards.stories import edits
from sprintboard.backlogs.meanings import State


class Disagreement(NamedTuple):
    field: str
    last_import: str
    board: str
    tracker: str

    @property
    def default_winner(self) -> Side:
        """Of two states, the one that is further on is the later news."""
        order = [state.value for state in State]
        is_ahead = self.field == "state" and order.index(self.tracker) > order.index(self.board)
        return "tracker" if is_ahead else "board"


class LiftedEdits:
    """Takes the team's edits off an item, so that a new import can be compared with the last one."""

    def __init__(self, item: Item, board: Board) -> None:
        self._item, self._board = item, board
        self._finished_in_id = item.finished_in_id
        fields = edits.edited_fields(item)
        self._teams = {field: self._value(field) for field in fields}
        self._edits = {field: edits.withdraw_edit(item, field) for field in fields}
        if fields:
            edits.derive_meaning(item, board)
        self._last_imports = {field: self._value(field) for field in fields}

    def put_back(self, team_wins: Callable[[Disagreement], bool]) -> None:
        """An edit ends once the tracker agrees with it. `team_wins` is asked where both changed a field."""
        item = self._item
        for field, edit in self._edits.items():
            sides = Disagreement(field, self._last_imports[field], self._teams[field], self._value(field))
            if sides.tracker == sides.board:
                if field == "state":
                    item.started, item.finished = (
                        item.started or edit["started"],
                        item.finished or edit["finished"],
                    )
            elif sides.tracker == sides.last_import or team_wins(sides):
                edits.apply_edit(item, edit)
        if self._edits:
            item.finished_in_id = self._finished_in_id
            edits.derive_meaning(item, self._board)

    def _value(self, field: str) -> str:
        return self._item.current_state.value if field == "state" else str(getattr(self._item, field))
