"""Some of a board's rows, as the domain's `TeamSprint` and `Plan`."""

from collections import defaultdict
from collections.abc import Iterable

from planning.boards.models import Board, Item
from planning.boards.names import claim_handle
from planning.boards.owners import join_sprint, leave_sprint, tracker_assignee
from planning.boards.planning.related import blockers_of, top_stories, with_families
from planning.boards.selectors import find_items
from sprintboard.backlogs.meanings import Urgency
from sprintboard.domain.plan import Plan
from sprintboard.domain.progress import Holders, Progress, TeamSprint
from sprintboard.domain.team import Developer, velocity_limit
from sprintboard.domain.work import MAX_POINTS, OutsideWork, Priority, Story
from sprintboard.errors import shorten

PRIORITY_OF_URGENCY: dict[Urgency, Priority] = {
    Urgency.HIGHEST: "P0",
    Urgency.HIGH: "P1",
    Urgency.MEDIUM: "P1",
    Urgency.LOW: "P2",
}
# Exports do not say what work is worth, so a story's value is its points weighted by its urgency.
VALUE_PER_POINT = {Urgency.HIGHEST: 8, Urgency.HIGH: 4, Urgency.MEDIUM: 2, Urgency.LOW: 1}
# A story with no points is valued as if it had these.
NOMINAL_POINTS = 0.5
MAX_TITLE_LENGTH = 200
MAX_IMPEDIMENT_LENGTH = 100


class BoardSlice:
    """The given stories, their parents and subtasks, and what blocks those directly.

    What blocks a blocker is not loaded, since on a large board that can be every row. In `items`, `sprint`
    and `plan`, a story's key is its item's handle.
    """

    def __init__(
        self, board: Board, items: Iterable[Item], cycles: list[tuple[str, ...]] | None = None
    ) -> None:
        """Load `items` with `selectors.with_description_preview`. Without `cycles`, it knows only its own."""
        self.board = board
        self._members = {member.pk: member for member in board.members.all()}
        self.team = {member.pk: member for member in self._members.values() if member.on_team}

        families = with_families(board, items)
        self._blockers = blockers_of(board, list(families))
        blocker_keys = {key for keys in self._blockers.values() for key in keys} - families.keys()
        self._items_by_key = families | {item.key: item for item in find_items(board, sorted(blocker_keys))}
        self.items = {item.handle: item for item in self._items_by_key.values() if item.is_story}

        self._parents = self._find_parents()
        self._subtask_points = self._add_up_subtasks()
        self._team_skills = {skill for member in self.team.values() for skill in member.skills}
        self._ready_outside = set(board.ready_outside)
        self._taken_handles = {item.folded for item in self.items.values()}
        self._outside: dict[str, OutsideWork] = {}
        # Building the stories also fills in the outside work that they wait for.
        stories = [self._story(item) for item in self.items.values()]
        self.sprint = TeamSprint(
            stories=stories,
            developers=[
                Developer(
                    name=member.name, skills=member.skills, capacity=member.capacity, days_off=member.days_off
                )
                for member in self.team.values()
            ],
            outside=self._outside.values(),
            days=board.sprint_days,
            velocity=None if board.velocity is None else velocity_limit([board.velocity]),
            cycles=cycles,
            progress=self._progress(),
        )
        self.plan = self._plan()

    def place(self, holders: Holders, keys: Iterable[str]) -> list[Item]:
        """Puts these stories' items where `holders` has them, and their subtasks with them. Saves nothing.

        Returns the items that it has set.
        """
        placed = dict.fromkeys(keys)
        after = dict(holders)
        subtasks = [key for key in self.sprint.subtasks_of(placed) if key not in placed]
        self.sprint.move_subtasks(subtasks, self._plan().holders, after)
        member_ids: dict[str | None, int] = {member.name: member.pk for member in self._members.values()}
        items = [self.items[key] for key in (*placed, *subtasks)]
        for item in items:
            if item.handle in after:
                join_sprint(item, member_ids.get(after[item.handle]))
            elif item.in_sprint:
                leave_sprint(item, self._members.get(item.holder_id or 0))
        return items

    def _find_parents(self) -> dict[str, str]:
        """A subtask with no unfinished parent is a story of its own, if it has an estimate."""
        tops = top_stories({item.key: item for item in self.items.values()})
        parents = {}
        for handle, item in self.items.items():
            top = tops[item.key]
            if top is not item:
                parents[handle] = top.handle
        with_subtasks = set(parents.values())
        for handle, item in self.items.items():
            if item.is_subtask and item.estimate is None and handle not in with_subtasks:
                parents.setdefault(handle, "")
        return parents

    def _add_up_subtasks(self) -> dict[str, float]:
        points: defaultdict[str, float] = defaultdict(float)
        for handle, parent in self._parents.items():
            if (estimate := self.items[handle].estimate) is not None:
                points[parent] += estimate
        return points

    def _points(self, item: Item) -> float | None:
        if item.handle in self._parents:
            return item.estimate or 0
        if item.estimate is None and item.handle in self._subtask_points:
            return min(MAX_POINTS, self._subtask_points[item.handle])
        return self.board.points_of(item)

    def _story(self, item: Item) -> Story:
        urgency = Urgency(item.urgency)
        points = self._points(item)
        value = 0 if item.handle in self._parents else VALUE_PER_POINT[urgency] * (points or NOMINAL_POINTS)
        blockers = [key for key in self._blockers.get(item.key, ()) if not self._is_done(key)]
        return Story.model_validate(
            {
                "key": item.handle,
                "title": _title(item.title, fallback=item.handle),
                "description": item.description_preview,
                "type": item.kind,
                "priority": PRIORITY_OF_URGENCY[urgency],
                "value": min(MAX_POINTS, value),
                "skills": sorted(self._team_skills.intersection(label.lower() for label in item.labels)),
                "depends_on": [self._blocker_handle(key) for key in blockers],
                "estimate": points,
            }
        )

    def _is_done(self, key: str) -> bool:
        item = self._items_by_key.get(key)
        if item is not None and item.is_story:
            return False
        return (item is not None and not item.is_open) or key in self._ready_outside

    def _blocker_handle(self, key: str) -> str:
        """An unfinished blocker that is not a story here becomes outside work with no date."""
        item = self._items_by_key.get(key)
        if item is not None and item.is_story:
            return item.handle
        if key not in self._outside:
            handle = claim_handle(key, self._taken_handles)
            title = _title(key if item is None else item.title, fallback=handle)
            self._outside[key] = OutsideWork(
                key=handle, title=title, team="outside this board", ready_on_day=None
            )
        return self._outside[key].key

    def _progress(self) -> Progress:
        names = {member.name.casefold(): member.name for member in self._members.values()}
        assignees = {}
        for handle, item in self.items.items():
            if item.backlog_owner_id:
                assignees[handle] = self._members[item.backlog_owner_id].name
            elif name := names.get((tracker_assignee(item) or "").casefold()):
                assignees[handle] = name
        return Progress(
            started=frozenset(handle for handle, item in self.items.items() if item.is_started),
            impediments={
                handle: shorten(item.impediment, MAX_IMPEDIMENT_LENGTH)
                for handle, item in self.items.items()
                if item.impediment
            },
            parents=self._parents,
            assignees=assignees,
            absent=frozenset(handle for handle, item in self.items.items() if item.absent),
        )

    def _plan(self) -> Plan:
        names: dict[int | None, str] = {member.pk: member.name for member in self._members.values()}
        items = self.items.values()
        return Plan(
            holders={item.handle: names.get(item.holder_id) for item in items if item.in_sprint},
            flags={item.handle: item.flag for item in items if item.flag},
            notes={item.handle: tuple(item.notes) for item in items if item.notes},
        )


def _title(text: str, *, fallback: str) -> str:
    return shorten(text, MAX_TITLE_LENGTH).strip() or fallback
