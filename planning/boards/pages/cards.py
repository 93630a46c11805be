"""What a real board's cards say of their stories."""

from planning.boards.models import Item
from planning.boards.owners import owner_name
from planning.boards.stories.editing import STATE_LABELS
from planning.kanban import Fact
from sprintboard.errors import shorten


def facts_of(item: Item) -> list[Fact]:
    """What the tracker says of an item."""
    fields = {
        "Tracker status": item.status,
        "Tracker priority": item.priority,
        "Tracker assignees": ", ".join(item.assignees),
        "Labels": ", ".join(item.labels),
        "Sprints": ", ".join(item.sprints),
        "Epic": item.epic,
    }
    return [Fact(name, shorten(text, 300)) for name, text in fields.items() if text]


def plan_facts(item: Item, owner: str | None, points: float | None) -> list[Fact]:
    """What the board says of it."""
    return [
        Fact("State", STATE_LABELS[item.current_state]),
        Fact("Owner", owner or "No owner"),
        Fact("Points", "No estimate" if points is None else f"{points:g}"),
    ]


def story_facts(item: Item) -> list[Fact]:
    return [*plan_facts(item, owner_name(item), item.estimate), *facts_of(item)]
