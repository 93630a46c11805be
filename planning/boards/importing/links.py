"""Merges an export's blocking links into a board's."""

from collections.abc import Mapping

from planning.boards.importing.report import MAX_NAMED, MergeReport, NamedLink
from planning.boards.models import Board, Item, Link
from planning.boards.writing.pieces import delete_keys, in_pieces, insert_rows
from sprintboard.backlogs.items import Backlog

Pair = tuple[str, str]


class LinkMerge:
    """A file speaks only for its own items, and only in the directions that it has columns for.

    A link that it speaks for and lacks is `dropped`: the tracker has removed it. Any other that it lacks is
    `absent`, and stays. Jira writes no column for links when there are none, so only a person can tell.
    """

    def __init__(self, board: Board, backlog: Backlog, items: Mapping[str, Item], *, is_whole: bool) -> None:
        """`items` are by their case-folded keys."""

        def stored_key(key: str) -> str:
            item = items.get(key.casefold())
            return key if item is None else item.key

        in_file = dict.fromkeys(
            (stored_key(blocker), stored_key(blocked)) for blocker, blocked in backlog.links
        )
        keys = {stored_key(row.key) for row in backlog.items}
        known_blockers = keys if "blocks" in backlog.known_fields() else set()
        known_blocked = keys if "blocked_by" in backlog.known_fields() else set()

        self.absent: dict[int, Pair] = {}
        self._dropped: dict[int, Pair] = {}
        self._ids_to_mark: dict[bool, list[int]] = {True: [], False: []}
        stored = board.links.order_by("pk").values_list("pk", "blocker", "blocked", "absent")
        for link_id, blocker, blocked, was_absent in stored:
            is_absent = False
            if (blocker, blocked) in in_file:
                del in_file[blocker, blocked]
            elif blocker in known_blockers or blocked in known_blocked:
                self._dropped[link_id] = (blocker, blocked)
            elif is_whole:
                self.absent[link_id] = (blocker, blocked)
                is_absent = True
            else:
                continue
            if is_absent != was_absent:
                self._ids_to_mark[is_absent].append(link_id)
        self._added = [Link(board=board, blocker=blocker, blocked=blocked) for blocker, blocked in in_file]

    @property
    def changes_anything(self) -> bool:
        return bool(self._added or self._dropped)

    def growth(self, removes_absent: bool) -> int:
        return len(self._added) - len(self._dropped) - (len(self.absent) if removes_absent else 0)

    def add_to(self, report: MergeReport) -> None:
        report.links_absent, report.absent_links = len(self.absent), _named(self.absent)
        report.links_dropped, report.dropped_links = len(self._dropped), _named(self._dropped)

    def save(self) -> None:
        for is_absent, ids in self._ids_to_mark.items():
            for piece in in_pieces(ids):
                Link.objects.filter(pk__in=piece).update(absent=is_absent)
        delete_keys(Link, list(self._dropped))
        insert_rows(self._added)


def _named(links: dict[int, Pair]) -> list[NamedLink]:
    return [
        NamedLink(blocker=blocker, blocked=blocked) for blocker, blocked in list(links.values())[:MAX_NAMED]
    ]
