"""Each item's parent and epic, and which items are subtasks."""

import re

from sprintboard.backlogs.fields.references import References
from sprintboard.backlogs.items import MAX_KEY, TrackerItem
from sprintboard.backlogs.meanings import kind_of
from sprintboard.backlogs.reading import Reading
from sprintboard.backlogs.values import words_of
from sprintboard.errors import shorten

_SUBTASK_TYPE = re.compile(r"sub ?(?:task|tarea|tarefa|bug)|unteraufgabe|sous tache")
_STORY_TYPES = ("story", "user story", "product backlog item", "requirement", "feature", "historia")
_TREE_LEVEL = re.compile(r"title (\d)")


def read_parents(reading: Reading) -> None:
    references = References(reading)
    parents = {row: references.key_of(text) for row, text in reading.values("parent").items()}
    for row, parent in (_parents_in_tree(reading) | parents).items():
        reading.items[row].parent = parent[:MAX_KEY]
    items = {item.key: item for item in reading.items.values()}
    _break_cycles(reading, {key: item for key, item in items.items() if item.parent})

    epics = reading.values("epic")
    for row, item in reading.items.items():
        item.epic = references.key_of(epics[row]) if row in epics else item.parent
        if item.parent:
            item.is_subtask = _is_subtask(item, items.get(item.parent), reading.table.format)


def _parents_in_tree(reading: Reading) -> dict[int, str]:
    """An Azure DevOps tree puts a child below its parent, with its title one column to the right."""
    levels: dict[int, int] = {}
    for column in reading.columns.get("title", ()):
        if found := _TREE_LEVEL.fullmatch(words_of(column.heading)):
            levels |= dict.fromkeys(column.rows, int(found[1]))
    parents = {}
    latest_keys: dict[int, str] = {}
    for row, level in sorted(levels.items()):
        latest_keys[level] = reading.items[row].key
        if level - 1 in latest_keys:
            parents[row] = latest_keys[level - 1]
    return parents


def _break_cycles(reading: Reading, items: dict[str, TrackerItem]) -> None:
    first_reached_from: dict[str, str] = {}
    for start in items:
        key = start
        while key in items and key not in first_reached_from:
            first_reached_from[key] = start
            key = items[key].parent
        if first_reached_from.get(key) == start:
            reading.warn(f"{shorten(key)} would be its own ancestor, so its parent was left out.")
            items[key].parent = ""


def _is_subtask(item: TrackerItem, parent: TrackerItem | None, tracker: str) -> bool:
    item_type = words_of(item.type)
    if _SUBTASK_TYPE.search(item_type) or (tracker == "azure_devops" and item_type == "task"):
        return True
    if parent is None or _is_epic(parent) or _is_epic(item) or item_type in _STORY_TYPES:
        return False
    # Where any issue may have children, one with an estimate of its own is planned on its own.
    return tracker != "azure_devops" and item.points is None


def _is_epic(item: TrackerItem) -> bool:
    return any(kind_of(word, ()) == "epic" for word in (item.type, *item.labels))
