"""Removes items and links from a board. The tracker still has them, so a later import may bring them back."""

from collections.abc import Sequence

from django.utils import timezone

from planning.boards import history
from planning.boards.batching import in_batches
from planning.boards.models import Board, Item, Link
from planning.boards.selectors import find_items
from planning.boards.team.statuses import refresh_finished_statuses
from planning.boards.writing.pieces import delete_keys, delete_rows
from sprintboard.errors import InvalidInput, shorten

MAX_KEYS_IN_SUMMARY = 5


def remove(
    board: Board,
    keys: Sequence[str] = (),
    links: Sequence[tuple[str, str]] = (),
    *,
    expected_revision: int | None = None,
    seen_revision: int | None = None,
) -> str:
    """Removes items by key, and links as (blocker, blocked), in one change to undo. Says what went.

    With `seen_revision`, it is refused if one of the items has changed since.
    """
    if not (keys or links):
        raise InvalidInput("Nothing was chosen to remove.", field="keys")
    with history.record(board, expected_revision=expected_revision) as change:
        items = _require_items(board, keys)
        link_ids = _require_links(board, links)
        if seen_revision is not None:
            history.require_unchanged(board, items, seen_revision)
        change.watch_items(items)
        change.watch_references()
        delete_links(board, link_ids)
        delete_items(board, items)
        refresh_finished_statuses(board)
        names = [
            *dict.fromkeys(keys),
            *(f"the link from {blocker} to {blocked}" for blocker, blocked in links),
        ]
        change.summary = f"Removed {name_some(names)}."
    return change.summary


def name_some(names: Sequence[str], total: int | None = None) -> str:
    """The first few names, and how many more there are."""
    shown = ", ".join(names[:MAX_KEYS_IN_SUMMARY])
    more = (len(names) if total is None else total) - MAX_KEYS_IN_SUMMARY
    return f"{shown} and {more:,} more" if more > 0 else shown


def delete_items(board: Board, items: Sequence[Item]) -> None:
    """What they waited for goes too. What the last import says they block now waits for outside work."""
    for batch in in_batches([item.key for item in items]):
        delete_rows(board.links.filter(blocked__in=batch))
        board.imported = timezone.now()
    delete_keys(Item, [item.pk for item in items])
    removed_keys = {item.key for item in items}
    absent_links = board.links.filter(absent=True).values_list("pk", "blocker")
    delete_links(board, [link_id for link_id, blocker in absent_links if blocker in removed_keys])


def delete_links(board: Board, link_ids: Sequence[int]) -> None:
    if link_ids:
        delete_keys(Link, link_ids)
        board.imported = timezone.now()


def _require_items(board: Board, keys: Sequence[str]) -> list[Item]:
    items = find_items(board, list(set(keys)))
    found = {item.key for item in items}
    for key in keys:
        if key not in found:
            raise InvalidInput(f"There is no item '{shorten(key)}' on this board.", field="keys")
    return items


def _require_links(board: Board, links: Sequence[tuple[str, str]]) -> list[int]:
    stored = board.links.values_list("blocker", "blocked", "pk")
    ids = {(blocker, blocked): link_id for blocker, blocked, link_id in stored}
    for blocker, blocked in links:
        if (blocker, blocked) not in ids:
            message = f"There is no link from '{shorten(blocker)}' to '{shorten(blocked)}' on this board."
            raise InvalidInput(message, field="links")
    return [ids[link] for link in links]
