"""A board's smaller pages: its team, export, moving and deletion."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from planning.boards.access import board_for
from planning.boards.moving import move_board
from planning.boards.pages.export import export_context
from planning.boards.planning.pace import past_pace
from planning.boards.team.forms import TeamForm, sprint_names
from planning.boards.team.setup import set_team
from planning.boards.writing.deleting import delete_board
from sprintboard.accounts.access import changeable_workspaces, find_destination
from sprintboard.accounts.callers import caller_of
from sprintboard.accounts.models import Role
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import Conflict


def team_page(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    form = TeamForm(board, request.POST or None)
    context: dict[str, Any] = {"board": board, "sprint_names": sprint_names(board)}
    if form.is_valid():
        try:
            set_team(board, form.team(), expected_version=form.cleaned_data["version"] or None)
            return redirect(board)
        except InvalidInput as error:
            form.add_error(None, str(error))
        except Conflict as error:
            board.refresh_from_db()
            form, their_changes = form.reopened()
            context |= {"conflict": str(error), "their_changes": their_changes}
    if not board.team_is_set:
        context["pace"] = past_pace(board)
    status = HTTPStatus.CONFLICT if "conflict" in context else HTTPStatus.OK
    return render(request, "boards/team.html", context | {"form": form}, status=status)


def share_page(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    others = changeable_workspaces(board.actor).exclude(pk=board.workspace_id) if board.actor else None
    context = {"board": board, "other_workspaces": others, **export_context(board)}
    return render(request, "boards/share.html", context)


@require_POST
def move(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id, Role.OWNER)
    try:
        move_board(board, find_destination(caller_of(request), request.POST.get("workspace", "")))
        messages.success(request, f"The board is now in '{board.workspace.name}'.")
    except (InvalidInput, Conflict) as error:
        messages.error(request, str(error))
    return redirect("board-share", board.pk)


@require_POST
def delete(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id, Role.OWNER)
    delete_board(board)
    messages.success(request, f"The board '{board.name}' is deleted.")
    return redirect("boards")
