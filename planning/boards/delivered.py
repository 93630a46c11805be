"""Tells work that was done from work that was only closed."""

from django.db.models import QuerySet

from planning.boards.models import Item
from sprintboard.backlogs.meanings import is_dropped


def delivered(items: QuerySet[Item]) -> QuerySet[Item]:
    """Of these items, the finished stories: no epic, no subtask, and nothing that was dropped."""
    closed = items.filter(is_open=False, is_subtask=False).exclude(kind="epic")
    outcomes = closed.order_by().values_list("status", "resolution").distinct()
    dropped = {word for words in outcomes for word in words if is_dropped(word)}
    return closed.exclude(status__in=dropped).exclude(resolution__in=dropped)
