"""A form for something that teammates may edit while it is open."""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from planning.boards.models import Board
from planning.boards.writing.changing import lock_board
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import TooLarge, find_flaw
from sprintboard.web.errors import Conflict

SEEN_PREFIX = "seen-"


class SharedForm(forms.Form):
    """Saves only the fields that its user changed, and asks before it replaces a teammate's change to one.

    Each field comes back with a digest of the value that it was opened with. `initial` is the value now.
    """

    def __init__(self, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(None if data is None else data.copy(), initial=initial, label_suffix="")

    def seen_inputs(self) -> list[tuple[str, str]]:
        """The names and values of the hidden inputs that hold the digests."""
        return [(SEEN_PREFIX + name, self._seen(name)) for name in self.fields]

    def edits(self) -> dict[str, Any]:
        return {
            name: value for name, value in self.cleaned_data.items() if _digest(value) != self._seen(name)
        }

    def clean(self) -> None:
        for name, value in self.edits().items():
            now = self.initial.get(name)
            if flaw := find_flaw(value):
                self.add_error(name, f"This {flaw}.")
            elif _digest(now) not in (self._seen(name), _digest(value)):
                self.add_error(
                    name, f"Someone has changed this to {self._shown(name)}. Save again to replace it."
                )
                self.data[SEEN_PREFIX + name] = _digest(now)  # type: ignore[index]

    def _seen(self, name: str) -> str:
        return str(self.data.get(SEEN_PREFIX + name) or _digest(self.initial.get(name)))

    def _shown(self, name: str) -> str:
        value = self.initial.get(name)
        label = dict(getattr(self.fields[name], "choices", ())).get(value, value)
        return "nothing" if label in (None, "") else f"“{shorten(label, 300)}”"


def _digest(value: object) -> str:
    """A browser trims and rewrites line breaks, which is no edit."""
    text = "" if value is None else "\n".join(str(value).strip().splitlines())
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def locked_to_post(request: HttpRequest, board: Board) -> AbstractContextManager[None]:
    """A form that is sent must be compared with the board and saved under one lock."""
    return lock_board(board) if request.method == "POST" else nullcontext()


def sent(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def submit(board: Board, form: forms.Form, save: Callable[[], str]) -> str | None:
    """Returns what `save` did, or None once the form shows why nothing was saved."""
    if not form.is_valid():
        return None
    try:
        return save()
    except (InvalidInput, TooLarge, Conflict) as error:
        field = getattr(error, "field", None)
        form.add_error(field if field in form.fields else None, str(error))
        # The database was rolled back, but this object was not.
        board.refresh_from_db()
        return None
