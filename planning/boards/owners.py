"""Whose a story is. In the sprint that is its holder. Outside, it keeps the owner that it left with."""

from planning.boards.models import Item, Member
from planning.boards.names import clean_person_name

PLACE_FIELDS = ("in_sprint", "holder_id", "backlog_owner_id", "finished_in_id")
"""What `join_sprint` and `leave_sprint` may set."""


def tracker_assignee(item: Item) -> str | None:
    """An item may have several assignees but only one owner, who is the first of them."""
    return clean_person_name(item.assignees[0]) if item.assignees else None


def owner_name(item: Item) -> str | None:
    if item.in_sprint:
        return item.holder.name if item.holder else None
    return item.backlog_owner.name if item.backlog_owner else tracker_assignee(item)


def join_sprint(item: Item, holder_id: int | None) -> None:
    """Saves nothing."""
    item.in_sprint, item.holder_id = True, holder_id
    item.backlog_owner_id = item.finished_in_id = None


def leave_sprint(item: Item, holder: Member | None) -> None:
    """Saves nothing. A holder who is the tracker's assignee is not kept, so that imports can change them."""
    is_chosen = holder is not None and holder.name.casefold() != (tracker_assignee(item) or "").casefold()
    item.in_sprint, item.holder_id = False, None
    item.backlog_owner_id = holder.pk if holder and is_chosen else None
