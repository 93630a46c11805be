"""The list of a board's sprints, and the pages on which one is planned, started and closed."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from planning.boards.access import board_for
from planning.boards.models import MAX_SPRINT_NAME, Board, Sprint
from planning.boards.owners import owner_name
from planning.boards.pages.shared_form import SharedForm, locked_to_post, sent, submit
from planning.boards.planning.audit import CurrentSprint
from planning.boards.sprints import lifecycle, selectors
from sprintboard.accounts.models import Role
from sprintboard.web.endpoints import read, read_storable
from sprintboard.web.errors import Conflict

SPRINTS_PER_PAGE = 25
STORIES_PER_PAGE = 100


def day_field(label: str, *, required: bool = False) -> forms.DateField:
    limits = {"min": f"{lifecycle.YEARS[0]}-01-01", "max": f"{lifecycle.YEARS[-1]}-12-31"}
    widget = forms.DateInput({"type": "date", **limits}, format="%Y-%m-%d")
    return forms.DateField(label=label, required=required, widget=widget)


class SprintForm(SharedForm):
    goal = forms.CharField(
        max_length=lifecycle.MAX_GOAL,
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="What this sprint is for, in a sentence.",
    )
    name = forms.CharField(max_length=MAX_SPRINT_NAME)
    starts_on = day_field("First day")
    ends_on = day_field("Last day")

    def __init__(self, data: QueryDict | None, sprint: Sprint) -> None:
        super().__init__(data, {name: getattr(sprint, name) for name in self.base_fields})

    def details(self, *always: str) -> lifecycle.SprintDetails:
        """What its user changed, and the fields that are named."""
        return read(
            lifecycle.SprintDetails, self.edits() | {name: self.cleaned_data[name] for name in always}
        )


class ClosingForm(forms.Form):
    next_sprint = forms.CharField(
        max_length=MAX_SPRINT_NAME,
        widget=forms.TextInput({"list": "later-sprints"}),
        help_text="Use the name that your tracker will give it.",
    )
    ends_on = day_field("Last day of this sprint", required=True)


@never_cache
def sprints_page(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    newest_first = selectors.closed_sprints(board).reverse()
    context = {
        "board": board,
        "sprint": selectors.current_sprint(board),
        "tally": selectors.tally(board),
        "later": selectors.later_sprints(board),
        "page": Paginator(newest_first, SPRINTS_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "boards/sprints/list.html", context)


@never_cache
def new_sprint_page(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id, Role.MEMBER)
    form = SprintForm(sent(request), Sprint())
    form.fields["name"].initial = lifecycle.unused_name(board)
    del form.initial["name"]
    if summary := submit(board, form, lambda: lifecycle.plan_sprint(board, form.details("name")).summary):
        return _done(request, summary, "board-sprints", board)
    return _render(request, "form", board, form=form, heading="Plan a later sprint", action="Add the sprint")


@never_cache
def sprint_page(request: HttpRequest, board_id: UUID, sprint_id: int) -> HttpResponse:
    """Edits a sprint, or shows what a closed one finished."""
    board = board_for(request, board_id)
    with locked_to_post(request, board):
        sprint = selectors.find_sprint(board, sprint_id)
        form = SprintForm(sent(request), sprint)
        if "remove" in request.POST:
            try:
                return _done(request, lifecycle.remove_sprint(board, sprint_id), "board-sprints", board)
            except Conflict as error:
                return _too_late(request, error, board)
        is_later = selectors.later_sprints(board).contains(sprint)
        if summary := submit(
            board, form, lambda: lifecycle.edit_sprint(board, sprint_id, form.details()).summary
        ):
            return _done(request, summary, "board-sprints" if is_later else "board", board)
    if sprint.state == Sprint.State.CLOSED and not form.is_bound:
        stories = [(item, owner_name(item)) for item in selectors.finished_in(sprint)]
        page = Paginator(stories, STORIES_PER_PAGE).get_page(request.GET.get("page"))
        return _render(request, "closed", board, sprint=sprint, page=page)
    return _render(request, "form", board, form=form, heading=sprint.name, action="Save", can_remove=is_later)


@never_cache
def start_page(request: HttpRequest, board_id: UUID, sprint_id: int) -> HttpResponse:
    board = board_for(request, board_id, Role.MEMBER)
    with locked_to_post(request, board):
        sprint = selectors.find_sprint(board, sprint_id)
        try:
            lifecycle.require_startable(board, sprint)
        except Conflict as error:
            return _too_late(request, error, board)
        sprint.starts_on, sprint.ends_on = lifecycle.usual_dates(board, sprint)
        form = SprintForm(sent(request), sprint)
        if summary := submit(
            board,
            form,
            lambda: lifecycle.start_sprint(board, sprint_id, form.details("starts_on", "ends_on")).summary,
        ):
            return _done(request, summary, "board", board)
    findings = CurrentSprint(board).findings()
    return _render(
        request, "start", board, form=form, sprint=sprint, tally=selectors.tally(board), findings=findings
    )


@never_cache
def close_page(request: HttpRequest, board_id: UUID, sprint_id: int) -> HttpResponse:
    board = board_for(request, board_id, Role.MEMBER)
    with locked_to_post(request, board):
        sprint = selectors.find_sprint(board, sprint_id)
        try:
            lifecycle.require_closable(sprint)
        except Conflict as error:
            return _too_late(request, error, board)
        initial = {"next_sprint": lifecycle.next_name(board), "ends_on": timezone.localdate()}
        form = ClosingForm(sent(request), initial=initial, label_suffix="")
        current = CurrentSprint(board)
        # A subtask goes where its parent does.
        holders, parents = current.plan.holders, current.sprint.progress.parents
        keys = [key for key in holders if parents.get(key) not in holders]
        # A teammate may have finished or moved a ticked story since the page was opened.
        to_backlog = sorted(set(request.POST.getlist("to_backlog")).intersection(keys))

        def close() -> str:
            closing = read_storable(lifecycle.Closing, form.cleaned_data | {"to_backlog": to_backlog})
            return lifecycle.close_sprint(board, sprint_id, closing).summary

        if summary := submit(board, form, close):
            return _done(request, summary, "board", board)
    return _render(
        request,
        "close",
        board,
        form=form,
        sprint=sprint,
        tally=selectors.tally(board),
        unfinished=[(current.items[key], holders[key], current.sprint.stories[key].estimate) for key in keys],
        to_backlog=to_backlog,
        later_names=selectors.later_sprints(board).values_list("name", flat=True),
    )


def _render(request: HttpRequest, template: str, board: Board, **context: Any) -> HttpResponse:
    return render(
        request, f"boards/sprints/{template}.html", {"board": board, "board_tab": "board-sprints", **context}
    )


def _done(request: HttpRequest, summary: str, route: str, board: Board) -> HttpResponse:
    messages.success(request, summary)
    return redirect(route, board.pk)


def _too_late(request: HttpRequest, error: Conflict, board: Board) -> HttpResponse:
    """A teammate, or a second click, has got there first."""
    messages.warning(request, str(error))
    return redirect(board)
