"""The pages on which a story is made, read and edited."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from planning.boards import history
from planning.boards.access import board_for
from planning.boards.models import Board, Item
from planning.boards.pages.cards import story_facts
from planning.boards.pages.shared_form import SharedForm, locked_to_post, sent, submit
from planning.boards.planning.board_slice import PRIORITY_OF_URGENCY
from planning.boards.stories import editing
from planning.boards.widgets import PointsInput
from sprintboard.accounts.models import Role
from sprintboard.backlogs.meanings import State, Urgency
from sprintboard.domain.work import MAX_POINTS
from sprintboard.web.endpoints import read
from sprintboard.web.errors import NotFound

BACKLOG, UNOWNED, WITH = "backlog", "sprint", "with "
USUAL_TYPES = ("Story", "Bug", "Task", "Tech debt")
CHANGES_PER_PAGE = 20
MAX_LENGTHS = {"title": editing.MAX_TITLE, "description": editing.MAX_DESCRIPTION, "type": editing.MAX_TYPE}


class StoryForm(SharedForm):
    title = forms.CharField(widget=forms.Textarea({"rows": 2, "data-submit-on-ctrl-enter": True}))
    description = forms.CharField(
        required=False, widget=forms.Textarea({"rows": 8, "data-submit-on-ctrl-enter": True})
    )
    state = forms.ChoiceField(choices=[(state.value, label) for state, label in editing.STATE_LABELS.items()])
    place = forms.ChoiceField(label="Where")
    estimate = forms.FloatField(
        min_value=0, max_value=MAX_POINTS, required=False, label="Points", widget=PointsInput
    )
    urgency = forms.TypedChoiceField(
        coerce=int,
        choices=[
            (urgency.value, f"{urgency.name.capitalize()} ({PRIORITY_OF_URGENCY[urgency]})")
            for urgency in Urgency
        ],
        label="Priority",
    )
    type = forms.CharField(required=False, widget=forms.TextInput({"list": "types"}))

    def __init__(self, data: QueryDict | None, board: Board, item: Item | None) -> None:
        super().__init__(data, _values_of(item) if item else _blank_values())
        names = list(board.members.filter(on_team=True).values_list("name", flat=True))
        if item and item.holder and not item.holder.on_team:
            names.append(item.holder.name)
        self.fields["place"].choices = [  # type: ignore[attr-defined]
            (BACKLOG, "Not in the sprint" if item and not item.is_story else "Backlog"),
            (UNOWNED, "Sprint, no owner"),
            *((WITH + name, f"Sprint, with {name}") for name in names),
        ]

    def clean(self) -> None:
        """An imported text may be longer than one that can be typed, so only edits are measured."""
        for name, text in self.story_fields().items():
            if name in MAX_LENGTHS and len(text) > MAX_LENGTHS[name]:
                self.add_error(
                    name, f"This has {len(text):,} characters, and the limit is {MAX_LENGTHS[name]:,}."
                )
        super().clean()

    def story_fields(self) -> dict[str, Any]:
        """What its user changed, as a `StoryEdit` has it."""
        fields = self.edits()
        if place := fields.pop("place", None):
            fields["in_sprint"] = place != BACKLOG
            if place != BACKLOG:
                fields["owner"] = None if place == UNOWNED else place.removeprefix(WITH)
        if "title" in fields:
            fields["title"] = " ".join(fields["title"].split())
        if "description" in fields:
            fields["description"] = fields["description"].replace("\r\n", "\n")
        return fields


@never_cache
def new_story_page(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id, Role.MEMBER)
    form = StoryForm(sent(request), board, None)
    if summary := submit(
        board, form, lambda: editing.make_story(board, read(editing.NewStory, form.story_fields())).summary
    ):
        messages.success(request, summary)
        return redirect("board-new-story", board.pk) if "another" in request.POST else redirect(board)
    form.fields["title"].widget.attrs["autofocus"] = True
    return render(request, "boards/story.html", _context(board, form))


@never_cache
def story_page(request: HttpRequest, board_id: UUID, item_id: int) -> HttpResponse:
    board = board_for(request, board_id)
    with locked_to_post(request, board):
        item = board.items.filter(pk=item_id).first()
        if item is None:
            raise NotFound("There is no such story. Someone may have removed it.")
        form, key = StoryForm(sent(request), board, item), item.key
        if summary := submit(
            board,
            form,
            lambda: editing.edit_story(board, key, read(editing.StoryEdit, form.story_fields())).summary,
        ):
            messages.success(request, summary)
            return redirect(board)
    details = {
        "item": item,
        "facts": story_facts(item),
        "changes": Paginator(history.changes_to(item), CHANGES_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "boards/story.html", _context(board, form) | details)


def _context(board: Board, form: StoryForm) -> dict[str, Any]:
    return {"board": board, "board_tab": "board", "form": form, "types": USUAL_TYPES}


def _blank_values() -> dict[str, Any]:
    return {"state": State.OPEN.value, "place": BACKLOG, "urgency": Urgency.MEDIUM.value}


def _values_of(item: Item) -> dict[str, Any]:
    place = WITH + item.holder.name if item.holder else UNOWNED if item.in_sprint else BACKLOG
    values = {name: getattr(item, name) for name in ("title", "description", "type", "estimate", "urgency")}
    return values | {"state": item.current_state.value, "place": place}
