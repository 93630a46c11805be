"""The list of boards, and the pages of an import."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from planning.boards.access import boards_of, find_upload, uploads_of
from planning.boards.importing import uploads
from planning.boards.importing.files import delete_upload
from planning.boards.importing.report import MergeChoices, MergeReport
from planning.boards.importing.worker import place_of
from planning.boards.models import Board, Upload
from planning.boards.removal import name_some
from sprintboard.accounts.access import changeable_workspaces, find_destination, workspaces_of
from sprintboard.accounts.callers import caller_of
from sprintboard.accounts.models import Role
from sprintboard.backlogs.headings import FIELDS
from sprintboard.episodes.pages.htmx import HtmxHttpRequest
from sprintboard.errors import InvalidInput
from sprintboard.web.endpoints import read_storable
from sprintboard.web.errors import Conflict
from sprintboard.words import counted

UPLOADS_PER_PAGE = 10
MAX_WARNINGS_SHOWN = 50
MAX_CONFLICTS_SHOWN = 200
ANNOUNCEMENTS_REMEMBERED = 20
_ANNOUNCED = "announced_imports"
# A second column for one of these adds to the first. For any other field, it replaces the guess.
_FIELDS_THAT_ADD_UP = {"labels", "blocks", "blocked_by"}


def board_list(request: HttpRequest) -> HttpResponse:
    owner = caller_of(request).require_user()
    unfinished = (
        uploads_of(owner).exclude(state=Upload.State.DONE).filter(role__in=(Role.MEMBER, Role.OWNER))  # type: ignore[misc]
    )
    page = Paginator(unfinished.defer("summary"), UPLOADS_PER_PAGE).get_page(request.GET.get("page"))
    destinations = changeable_workspaces(owner)
    boards = list(boards_of(owner).annotate(size=Count("items")).order_by("name"))
    home, others = destinations.filter(home_of=owner).first(), list(destinations.exclude(home_of=owner))
    # Someone who keeps no boards of their own most likely means their team's workspace.
    has_own_boards = home and any(board.workspace_id == home.pk for board in boards)
    usual_destination = str(others[0].pk) if len(others) == 1 and not has_own_boards else ""
    context = {
        "home": home,
        "workspaces": [
            (workspace, [board for board in boards if board.workspace_id == workspace.pk])
            for workspace in workspaces_of(owner)
        ],
        "other_destinations": others,
        "chosen_destination": request.GET.get("workspace", usual_destination),
        "uploads": [(upload, uploads.status_of(upload)) for upload in page],
        "page": page,
    }
    return render(request, "boards/list.html", context)


@require_POST
def create_upload(request: HttpRequest) -> HttpResponse:
    caller, form = caller_of(request), request.POST
    owner = caller.require_user()
    try:
        workspace = find_destination(caller, form["workspace"]) if form.get("workspace") else None
        upload = uploads.create_upload(
            owner, request.FILES.get("file"), form.get("board", ""), workspace=workspace
        )
    except InvalidInput as error:
        messages.error(request, f"Nothing was imported. {error}")
        return redirect("boards")
    return redirect(upload)


@never_cache
@vary_on_headers("HX-Request")
def upload_page(request: HtmxHttpRequest, upload_id: UUID) -> HttpResponse:
    """The preview, and then the progress, which polls this view until the board is ready."""
    caller = caller_of(request)
    upload = find_upload(caller, upload_id)
    if request.method == "POST":
        return _submit_preview(request, upload)
    if upload.board and upload.summary:
        announced = request.session.get(_ANNOUNCED, [])
        if str(upload.pk) not in announced:
            request.session[_ANNOUNCED] = [str(upload.pk), *announced[:ANNOUNCEMENTS_REMEMBERED]]
            _announce_import(request, upload, upload.board)
            return _open_board(request, upload.board)
        # The user has come back, and sending them on again would make the Back button useless.
        if request.htmx:
            return HttpResponseClientRefresh()
    uploads.refresh_preview(upload)
    summary = upload.summary or {}
    questions = summary.get("questions", [])
    # An open question is also a warning, and the page asks it once.
    asked = {question["text"] for question in questions}
    warnings = [warning for warning in summary.get("warnings", []) if warning not in asked]
    conflicts = upload.merge["conflicts"] if upload.merge else []
    context = {
        "upload": upload,
        "status": uploads.status_of(upload),
        "place": place_of(upload),
        "columns": [(index, heading, field) for index, (heading, field) in enumerate(upload.columns)],
        "fields": FIELDS,
        "names": list(upload.workspace.boards.values_list("name", flat=True)),
        "warnings": warnings[:MAX_WARNINGS_SHOWN],
        "more_warnings": max(0, len(warnings) - MAX_WARNINGS_SHOWN),
        "questions": questions,
        "conflicts": conflicts[:MAX_CONFLICTS_SHOWN],
        "more_conflicts": max(0, len(conflicts) - MAX_CONFLICTS_SHOWN),
    }
    return render(request, "boards/upload.html", context)


def _submit_preview(request: HttpRequest, upload: Upload) -> HttpResponse:
    form = request.POST
    if "discard" in form:
        delete_upload(upload)
        return redirect("boards")
    previewed = (upload.board_name, uploads.given_options(upload))
    try:
        uploads.revise_upload(
            upload,
            mapping=_changed_columns(upload, form),
            answers=_changed_answers(upload, form),
            encoding=form.get("encoding"),
            board_name=form.get("board"),
            choices=_merge_choices(form),
        )
        if "start" in form and not upload.error:
            is_as_previewed = previewed == (upload.board_name, uploads.given_options(upload))
            # A board that exists is changed only in the way that the user has just seen.
            if upload.merge is None or (
                is_as_previewed and form.get("revision") == str(upload.merge["revision"])
            ):
                uploads.queue_upload(upload)
            else:
                messages.warning(
                    request, "Nothing is imported yet. This is what it would now do to the board."
                )
    except (InvalidInput, Conflict) as error:
        messages.error(request, str(error))
    return redirect(upload)


def _changed_columns(upload: Upload, form: QueryDict) -> dict[str, str]:
    """The form sends every column. Only those that the user changed are theirs, and replace a guess."""
    chosen = {
        heading: form.get(f"column-{index}", field) for index, (heading, field) in enumerate(upload.columns)
    }
    changed = {heading: chosen[heading] for heading, field in upload.columns if chosen[heading] != field}
    added_to = _FIELDS_THAT_ADD_UP.intersection(changed.values())
    return changed | {heading: field for heading, field in chosen.items() if field in added_to}


def _changed_answers(upload: Upload, form: QueryDict) -> dict[str, str]:
    answers = {}
    for index, question in enumerate((upload.summary or {}).get("questions", [])):
        answer = form.get(f"answer-{index}", "")
        if answer in question["choices"] and answer != question["answer"]:
            answers[question["id"]] = answer
    return answers


def _merge_choices(form: QueryDict) -> MergeChoices:
    winners = {name.removeprefix("conflict-"): form[name] for name in form if name.startswith("conflict-")}
    fields = {
        "prefer": form.get("prefer"),
        "conflicts": winners,
        "remove_absent_items": "remove_absent_items" in form,
        "remove_absent_links": "remove_absent_links" in form,
    }
    return read_storable(MergeChoices, fields)


def _announce_import(request: HttpRequest, upload: Upload, board: Board) -> None:
    counts = upload.summary or {}
    added = counted(counts["added"], "item was", "items were")
    messages.success(request, f"{added} added and {counts['updated']:,} updated.")
    if upload.merge is None:
        return
    report, choices = MergeReport.model_validate(upload.merge), uploads.choices_of(upload)
    items = [item.key for item in report.absent_items]
    links = [f"the link from {link.blocker} to {link.blocked}" for link in report.absent_links]
    removed: list[str] = []
    kept: list[str] = []
    if items:
        (removed if choices.remove_absent_items else kept).append(name_some(items, report.absent))
    if links:
        (removed if choices.remove_absent_links else kept).append(name_some(links, report.links_absent))
    if removed:
        messages.success(request, f"Removed {'; and '.join(removed)}.")
    if kept:
        text = 'The file lacks {}. They are kept, unless you <a href="{}">choose what to remove</a>.'
        messages.warning(
            request, format_html(text, "; and ".join(kept), reverse("board-remove", args=[board.pk]))
        )


def _open_board(request: HtmxHttpRequest, board: Board) -> HttpResponse:
    """A board whose team is still a guess opens at its Team page."""
    url = reverse("board" if board.team_is_set else "board-team", args=[board.pk])
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
