"""Keeps a workspace's boards and items, and a user's imports, within their limits."""

from django.contrib.auth.models import User

from planning.boards.models import Item, Upload
from sprintboard.accounts import quotas
from sprintboard.accounts.models import Workspace


def require_room_for_board(workspace: Workspace) -> None:
    quotas.BOARDS.require_room(workspace.boards.count())


def require_room_for_items(workspace: Workspace, count: int) -> None:
    if count > 0:
        quotas.ITEMS.require_room(Item.objects.filter(board__workspace=workspace).count(), count)


def require_room_for_upload(owner: User) -> None:
    quotas.IMPORTS.require_room(owner.uploads.count())


def require_room_to_queue(upload: Upload) -> None:
    """Call it in the transaction that queues the upload. A worker checks the board and its items again."""
    quotas.lock_counts_of(upload.owner)
    quotas.WAITING_IMPORTS.require_room(upload.owner.uploads.filter(state=Upload.State.QUEUED).count())
    if upload.merge is None and upload.summary:
        require_room_for_board(upload.workspace)
        require_room_for_items(upload.workspace, upload.summary["items"])
