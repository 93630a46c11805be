"""What is wrong with a board's sprint."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from django.db.models import QuerySet
from pydantic import BaseModel, Field

from planning.boards.models import Board, Item
from planning.boards.names import clean_person_name
from planning.boards.planning.board_slice import BoardSlice
from planning.boards.planning.cycles import cycles_of
from planning.boards.selectors import with_description_preview
from sprintboard.backlogs.meanings import State, Urgency
from sprintboard.domain import findings
from sprintboard.domain.plan import Plan
from sprintboard.domain.progress import TeamSprint

# A backlog can hold thousands of P0s. The audit names only the oldest of those that the sprint lacks.
MAX_MISSING_P0S = 20
MAX_DETAILS = 100


class Finding(BaseModel):
    check: str
    message: str
    count: int = Field(default=1, description="How many like findings it stands for.")
    details: list[str] = Field(default=[], description=f"The worst {MAX_DETAILS} of them, if it is a group.")


class CurrentSprint(BoardSlice):
    """The slice that an audit needs: the sprint, and the P0s that it lacks. A page may add `more_items`."""

    def __init__(self, board: Board, more_items: Iterable[Item] = (), unsaved: Sequence[Item] = ()) -> None:
        """The `unsaved` stories stand in for their rows, to show the board as some moves would leave it."""
        self._unsaved = unsaved
        in_sprint = self._load(
            board.stories.filter(in_sprint=True).order_by("urgency", "position"), lambda item: item.in_sprint
        )
        missing = board.stories.filter(
            in_sprint=False, urgency=Urgency.HIGHEST, is_subtask=False, impediment=""
        )
        oldest_missing = missing.order_by("position")[: MAX_MISSING_P0S + len(unsaved)]
        sprint_items = sorted(in_sprint, key=lambda item: item.urgency)
        missing_items = self._load(oldest_missing, _is_missing_p0)[:MAX_MISSING_P0S]
        super().__init__(board, [*sprint_items, *more_items, *missing_items, *unsaved], cycles_of(board))
        self._audited_keys = [item.handle for item in (*sprint_items, *missing_items)]
        self._missing_p0_count = missing.count() if len(missing_items) == MAX_MISSING_P0S else 0

    def findings(self) -> list[Finding]:
        """Worst first. They do not depend on which page of the backlog was loaded."""
        found = audit(self.sprint, self.plan, self._audited_keys, self._started_outside())
        on_p0s = [finding for finding in found if finding.check == "priorities"]
        if on_p0s and self._missing_p0_count > MAX_MISSING_P0S:
            on_p0s[-1].message += (
                f" The backlog holds {self._missing_p0_count:,} P0s, "
                f"and only the oldest {MAX_MISSING_P0S} are audited."
            )
        return found

    def _load(self, rows: QuerySet[Item], belongs: Callable[[Item], bool]) -> list[Item]:
        """Oldest first. `belongs` says which of the unsaved stories would be among the rows."""
        replaced = set(self._unsaved)
        stored = [item for item in with_description_preview(rows) if item not in replaced]
        return sorted([*stored, *filter(belongs, self._unsaved)], key=lambda item: item.position)

    def _started_outside(self) -> dict[str, str]:
        """The backlog's stories that a teammate is working on, each with their name."""
        teammates = {member.name.casefold(): member.name for member in self.team.values()}
        under_way = self.board.stories.filter(in_sprint=False, state=State.STARTED.value, impediment="")
        rows = under_way.values_list("position", "handle", "assignees", "backlog_owner__name")
        by_handle: dict[str, tuple[int, str, list[str], str | None]] = {row[1]: row for row in rows}
        for item in self._unsaved:
            by_handle.pop(item.handle, None)
            if item.is_started and not (item.in_sprint or item.impediment):
                last_holder = item.backlog_owner.name if item.backlog_owner else None
                by_handle[item.handle] = (item.position, item.handle, item.assignees, last_holder)
        started = {}
        for _, handle, people, owner in sorted(by_handle.values()):
            person = owner or (clean_person_name(people[0]) if people else "")
            if name := teammates.get(person.casefold()):
                started[handle] = name
        return started


def _is_missing_p0(item: Item) -> bool:
    return item.urgency == Urgency.HIGHEST and not (item.in_sprint or item.is_subtask or item.impediment)


def audit(
    sprint: TeamSprint, plan: Plan, expected: Collection[str], started: Mapping[str, str] | None = None
) -> list[Finding]:
    """`expected` holds the stories that belong in the sprint if they are P0."""
    return [
        Finding(
            check=check,
            message=message,
            count=len(violations),
            details=[one.message for one in violations[:MAX_DETAILS]] if len(violations) > 1 else [],
        )
        for check, message, violations in findings.find(sprint, plan, expected, started)
    ]
