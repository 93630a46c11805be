"""Which boards and imports a caller may read or change. Every way in finds its board here."""

from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import F, QuerySet
from django.http import HttpRequest

from planning.boards.models import Board, Upload
from planning.boards.writing.reading import begin_reading
from sprintboard.accounts.access import require_role, role_needed_for
from sprintboard.accounts.callers import Caller, caller_of
from sprintboard.accounts.models import Role
from sprintboard.web.errors import NotFound

_CALLERS_ROLE = F("workspace__memberships__role")


def boards_of(user: User) -> QuerySet[Board]:
    """The boards of the user's workspaces, each with their `role`. Staff are no exception."""
    boards = Board.objects.filter(workspace__memberships__user=user)
    return boards.annotate(role=_CALLERS_ROLE)  # type: ignore[no-redef]


def find_board(caller: Caller, board_id: UUID, needed: Role) -> Board:
    """Raises `NotFound` for an outsider, and `Forbidden` for someone with a lesser role."""
    own = boards_of(caller.user) if caller.user else Board.objects.none()
    board = own.select_related("workspace").filter(pk=board_id).first() or _guest_demo(board_id)
    if board is None:
        caller.require_user()
        raise NotFound("There is no such board.")
    require_role(board.role, needed)
    begin_reading(board)
    board.actor = caller.user
    return board


def _guest_demo(board_id: UUID) -> Board | None:
    """As with a guest's episode, its id is its key."""
    demos = Board.objects.filter(workspace__guest_demo__isnull=False).select_related("workspace")
    board = demos.filter(pk=board_id).first() if settings.GUEST_PLAY else None
    if board is not None:
        board.role, board.is_guest_demo = Role.MEMBER, True
    return board


def board_for(request: HttpRequest, board_id: UUID, needed: Role | None = None) -> Board:
    """The board of a view. Unless a role is named, a viewer may GET it, and a member may change it."""
    return find_board(caller_of(request), board_id, needed or role_needed_for(request))


def uploads_of(user: User) -> QuerySet[Upload]:
    """The imports of the user's workspaces, each with their `role`."""
    uploads = Upload.objects.filter(workspace__memberships__user=user).exclude(state=Upload.State.HIDDEN)
    return uploads.annotate(role=_CALLERS_ROLE)  # type: ignore[no-redef]


def find_upload(caller: Caller, upload_id: UUID) -> Upload:
    """An import is a change in the making, so it opens to members but not to viewers."""
    upload = uploads_of(caller.require_user()).filter(pk=upload_id).first()
    if upload is None:
        raise NotFound("There is no such import.")
    require_role(upload.role, Role.MEMBER)
    return upload
