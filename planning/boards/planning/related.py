"""Loads the items that others are tied to, by a link or as parent and subtask."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from planning.boards.batching import in_batches
from planning.boards.models import Board, Item
from planning.boards.selectors import find_items, with_description_preview


def with_families(board: Board, items: Iterable[Item]) -> dict[str, Item]:
    """By key: these items, then the unfinished stories above and below them."""
    found = {item.key: item for item in items}
    newest = list(found.values())
    while newest:
        parent_keys = {item.parent for item in newest if item.is_subtask and item.parent} - found.keys()
        relatives = find_items(board, sorted(parent_keys)) + _subtasks(board, [item.key for item in newest])
        unseen = {item.key: item for item in relatives if item.is_story and item.key not in found}
        found |= unseen
        newest = list(unseen.values())
    return found


def open_subtasks_below(board: Board, item: Item) -> list[Item]:
    """At any depth."""
    found = {item.key: item}
    newest = [item]
    while newest:
        below = _subtasks(board, [one.key for one in newest])
        newest = [one for one in below if one.is_open and one.key not in found]
        found |= {one.key: one for one in newest}
    return list(found.values())[1:]


def _subtasks(board: Board, keys: Sequence[str]) -> list[Item]:
    # The exclusion lets SQLite use the partial index on the parent.
    subtasks = board.items.exclude(parent="").filter(is_subtask=True).order_by()
    return [
        item
        for batch in in_batches(keys)
        for item in with_description_preview(subtasks.filter(parent__in=batch))
    ]


def top_stories(stories: Mapping[str, Item]) -> dict[str, Item]:
    """For each of these stories, the top of its family among them. A story with no parent is its own."""
    tops: dict[str, Item] = {}
    for item in stories.values():
        path = {item.key}
        # A file can make two items each other's parent, so the walk stops where it has been.
        while item.key not in tops and item.is_subtask and item.parent in stories and item.parent not in path:
            item = stories[item.parent]
            path.add(item.key)
        tops |= dict.fromkeys(path, tops.get(item.key, item))
    return tops


def blockers_of(board: Board, keys: Sequence[str]) -> dict[str, list[str]]:
    """For each of these keys that is blocked, the keys of what blocks it directly."""
    blockers = defaultdict(list)
    for batch in in_batches(keys):
        links = board.links.filter(blocked__in=batch).order_by("blocked", "blocker")
        for blocked, blocker in links.values_list("blocked", "blocker"):
            blockers[blocked].append(blocker)
    return blockers


def with_prerequisites(board: Board, items: Iterable[Item], *, stop_after: int) -> list[Item]:
    """These stories, their families, and all that they need. It stops once it is past `stop_after`."""
    found: dict[str, Item] = {}
    newest = with_families(board, items)
    while newest and len(found) <= stop_after:
        found |= newest
        needed = {key for keys in blockers_of(board, list(newest)).values() for key in keys} - found.keys()
        newest = with_families(board, [item for item in find_items(board, sorted(needed)) if item.is_story])
    return list(found.values())
