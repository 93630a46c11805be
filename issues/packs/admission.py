"""Turns the pack that a caller names into the digest of a stored one. No path from the network gets past."""

from pathlib import Path
from uuid import UUID

from issues.packs.making import make_pack, pack_of, request_pack, require_pack
from issues.packs.models import BoardPack
from issues.packs.store import store_pack
from planning.boards.access import boards_of, find_board
from planning.boards.models import TASK_PREFIX, Board
from sprintboard.accounts.callers import Caller
from sprintboard.accounts.models import Role
from sprintboard.errors import InvalidInput
from sprintboard.games.grooming.inbox.pack import DIGEST_PREFIX, read_pack
from sprintboard.games.grooming.inbox.packs import read_pack_file
from sprintboard.web.errors import NotFound


def admit_pack(name: str, caller: Caller | None) -> str:
    """`caller` is None on the command line, which may name a file or any board."""
    if name.startswith(DIGEST_PREFIX):
        # "Try another like this" sends back what an episode stored.
        if caller and not _is_on_a_readable_board(name, caller):
            raise NotFound("No board of yours has that pack any more.")
        return name
    board_id = _board_id(name)
    if caller is None:
        board = Board.objects.filter(pk=board_id).first() if board_id else None
        return (pack_of(board) or make_pack(board)).pack_id if board else _store_file(Path(name))
    if board_id is None:
        raise InvalidInput("Over the network, pack is the id of a board, and never a path.", field="pack")
    board = find_board(caller, board_id, Role.VIEWER)
    return (pack_of(board) or (request_pack(board) if board.can_change else require_pack(board))).pack_id


def _board_id(name: str) -> UUID | None:
    try:
        return UUID(name.removeprefix(TASK_PREFIX))
    except ValueError:
        return None


def _is_on_a_readable_board(digest: str, caller: Caller) -> bool:
    readable = boards_of(caller.require_user()).values("pk")
    return BoardPack.objects.filter(pack=digest, board__in=readable).exists()


def _store_file(path: Path) -> str:
    content = read_pack_file(path)
    read_pack(content, path.name)
    return store_pack(content)
