"""Makes a board's pack."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping

from django.db.models import Count
from django.utils import timezone

from issues.packs.models import BoardPack
from issues.packs.store import store_pack
from issues.trackers.models import Triage
from planning.boards import jobs
from planning.boards.models import Board, Job
from planning.boards.writing.changing import lock_board
from sprintboard.backlogs.items import TrackerItem
from sprintboard.backlogs.meanings import State
from sprintboard.backlogs.packing import build_pack, read_pairs
from sprintboard.backlogs.packing.pairs import Pairs
from sprintboard.backlogs.packing.resolutions import Meaning, outcome_of
from sprintboard.web.errors import NotFound

MAX_OUTCOMES = 50
MAX_ITEMS_PACKED_AT_ONCE = 1_000
_COPIED_FIELDS = ("key", "title", "description", "created", "status", "resolution")


def request_pack(
    board: Board, pairs_file: bytes | None = None, resolutions: Mapping[str, Meaning] | None = None
) -> BoardPack:
    """As `make_pack`, for a web process: a worker makes a large board's, while this waits."""
    if not board.items.order_by()[MAX_ITEMS_PACKED_AT_ONCE:].exists():
        return make_pack(board, pairs_file, resolutions)
    pairs_text = None if pairs_file is None else b64encode(zlib.compress(pairs_file)).decode()
    arguments = {"pairs_file": pairs_text, "resolutions": resolutions, "revision": board.revision}
    jobs.wait_for(jobs.submit(Job.Kind.PACK, board.actor, arguments, board=board))
    return require_pack(board)


def run_pack(job: Job) -> None:
    pairs_text = job.arguments["pairs_file"]
    pairs_file = None if pairs_text is None else zlib.decompress(b64decode(pairs_text))
    make_pack(jobs.board_of(job), pairs_file, job.arguments["resolutions"])


def make_pack(
    board: Board, pairs_file: bytes | None = None, resolutions: Mapping[str, Meaning] | None = None
) -> BoardPack:
    """Replaces the board's pack. What is not given is as it was last time. Raises `TooFewLabels`."""
    made = timezone.now()
    with lock_board(board):
        items, last = _items_of(board), pack_of(board)
        duplicates = Triage.objects.filter(item__board=board, outcome="duplicate")
        marked = list(duplicates.values_list("item__key", "original__key"))
    if resolutions is None:
        resolutions = last.resolutions if last else {}
    if pairs_file is None:
        given = Pairs([(one, other) for one, other in last.pairs] if last else [], [])
    else:
        given = read_pairs(pairs_file, (item.key for item in items))
    pairs = [*given.pairs, *marked]
    pack = build_pack(board.name, items, pairs, resolutions=resolutions, warnings=given.warnings)
    # A pack that no board names is only pruned, so the two writes need not share a transaction.
    fields = {
        "pack_id": store_pack(pack.content, board.workspace),
        "summary": pack.summary.model_dump(mode="json"),
        "pairs": given.pairs,
        "resolutions": resolutions,
        "made": made,
    }
    return BoardPack.objects.update_or_create(board=board, defaults=fields)[0]


def pack_of(board: Board) -> BoardPack | None:
    return BoardPack.objects.filter(board=board).first()


def require_pack(board: Board) -> BoardPack:
    if pack := pack_of(board):
        return pack
    raise NotFound("This board has no pack yet. A member of its workspace can make one.")


def unknown_outcomes(board: Board, limit: int | None = MAX_OUTCOMES) -> list[str]:
    """The board's own words for how an issue ended, the commonest first."""
    finished = board.items.filter(is_open=False).values("status", "resolution")
    endings = finished.annotate(count=Count("pk")).order_by("-count", "status", "resolution")
    outcomes = (
        outcome_of(TrackerItem(key="", title="", status=row["status"], resolution=row["resolution"]), {})
        for row in endings
    )
    return list(dict.fromkeys(outcome for outcome, meaning in outcomes if meaning is None))[:limit]


def _items_of(board: Board) -> list[TrackerItem]:
    return [
        TrackerItem(
            **{name: row[name] for name in _COPIED_FIELDS},
            labels=tuple(row["labels"]),
            duplicates=tuple(row["duplicates"]),
            state=State.OPEN if row["is_open"] else State.FINISHED,
        )
        for row in board.items.values(*_COPIED_FIELDS, "labels", "duplicates", "is_open")
    ]
