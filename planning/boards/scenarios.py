"""A board's rows as a sprint scenario, so that the game's own rules apply to them.

A page needs only the sprint and a little of the backlog, so a scenario holds just the items asked for and
what they depend on.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Left

from planning.boards.models import Board, Item
from planning.boards.storing import BATCH, free_handle
from sprintboard.backlogs.meanings import Urgency
from sprintboard.errors import shorten
from sprintboard.games.sprint.links import reachable
from sprintboard.games.sprint.scenario import (
    CheckName,
    Developer,
    OutsideWork,
    SprintScenario,
    Story,
    fold_key,
)

LABELS = {Urgency.HIGHEST: "P0", Urgency.HIGH: "P1", Urgency.MEDIUM: "P1", Urgency.LOW: "P2"}
# Exports do not say what work is worth. Its priority stands in, for each point.
VALUE_PER_POINT = {Urgency.HIGHEST: 8, Urgency.HIGH: 4, Urgency.MEDIUM: 2, Urgency.LOW: 1}
# The other checks need an answer key.
CHECKS: tuple[CheckName, ...] = (
    "velocity", "capacity", "dependencies", "cycles", "outside_work", "priorities", "skills", "owners",
    "estimates",
)  # fmt: skip
DESCRIPTION_SHOWN = 2_000


def brief(items: QuerySet[Item]) -> list[Item]:
    """The rows, with only the start of each description."""
    return list(items.defer("description").annotate(opening=Left("description", DESCRIPTION_SHOWN + 1)))


def _matching(items: QuerySet[Item], field: str, values: Sequence[str]) -> list[Item]:
    """In batches, because SQLite limits the values in one query."""
    batches = (values[start : start + BATCH] for start in range(0, len(values), BATCH))
    return [item for batch in batches for item in brief(items.filter(**{f"{field}__in": batch}).order_by())]


def stories_named(board: Board, words: Sequence[str]) -> list[Item]:
    # Filtered here, or SQLite would walk the index of open items rather than look each one up.
    return [item for item in _matching(board.items.all(), "folded", [*map(fold_key, words)]) if item.is_story]


class Excerpt:
    def __init__(self, board: Board, items: Iterable[Item]) -> None:
        """`items` come from `brief`."""
        self.board = board
        self.members = {member.pk: member for member in board.members.filter(on_team=True)}
        self._rows = {item.key: item for item in items}
        self._needs: defaultdict[str, list[str]] = defaultdict(list)
        self._load_prerequisites()
        self._skills = {skill for member in self.members.values() for skill in member.skills}
        self._outside: dict[str, OutsideWork] = {}
        self.items = {row.handle: row for row in self._rows.values() if row.is_story}
        self._taken = {row.folded for row in self.items.values()}

    def _load_prerequisites(self) -> None:
        for blocked, blocker in self.board.links.order_by("blocked", "blocker").values_list(
            "blocked", "blocker"
        ):
            self._needs[blocked].append(blocker)
        reached = list(reachable(self._rows, lambda key: self._needs.get(key, ())))
        found = _matching(self.board.items.all(), "key", reached[len(self._rows) :])
        self._rows |= {row.key: row for row in found}

    def scenario(self, **fields: Any) -> SprintScenario:
        board = self.board
        stories = tuple(map(self._story, self.items.values()))
        developers = (
            Developer(name=one.name, skills=one.skills, capacity=one.capacity, days_off=one.days_off)
            for one in self.members.values()
        )
        known: dict[str, Any] = {
            "id": board.task_id,
            "title": board.name,
            "product": board.name,
            "alert": "",
            "sprint_days": board.sprint_days,
            "velocity": () if board.velocity is None else (board.velocity,),
            "maximise_value": True,
            "checks": CHECKS,
            "developers": tuple(developers),
            "stories": stories,
            "outside": tuple(self._outside.values()),
        }
        # Unlike a scenario that is played, an excerpt may have no team and no stories.
        return SprintScenario.model_construct(**known | fields)

    def _story(self, item: Any) -> Story:
        holder, urgency = self.members.get(item.holder_id), Urgency(item.urgency)
        points = self.board.points_of(item)
        needs = (self._prerequisite(key) for key in self._needs.get(item.key, ()))
        opening = item.opening if len(item.opening) <= DESCRIPTION_SHOWN else f"{item.opening[:-1]}…"
        return Story.model_validate(
            {
                "key": item.handle,
                "title": shorten(item.title, 200).strip() or item.handle,
                "description": opening,
                "type": item.kind,
                "priority": LABELS[urgency],
                "value": min(10_000, VALUE_PER_POINT[urgency] * (points or 0.5)),
                "skills": sorted(self._skills.intersection(label.lower() for label in item.labels)),
                "depends_on": [handle for handle in needs if handle],
                "estimate": points,
                "in_sprint": item.in_sprint,
                "assignee": holder and holder.name,
            }
        )

    def _prerequisite(self, key: str) -> str | None:
        """Its id in the scenario, or None when it is done."""
        row = self._rows.get(key)
        if row and row.handle in self.items:
            return row.handle
        if (row and not row.is_open) or key in self.board.ready_outside:
            return None
        if key not in self._outside:
            handle, title = free_handle(key, self._taken), shorten(row.title if row else key, 200).strip()
            self._outside[key] = OutsideWork(
                key=handle, title=title or handle, team="outside this board", ready_on_day=None
            )
        return self._outside[key].key
