"""A suggested plan beside the board as it stands: what it would change, and what it would leave wrong."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from planning.boards.models import Board, Proposal
from planning.boards.planning.audit import Finding, audit
from planning.boards.planning.board_slice import BoardSlice
from planning.boards.selectors import find_stories
from sprintboard.backlogs.meanings import Urgency
from sprintboard.domain.dependencies import dependents
from sprintboard.domain.findings import MAX_NAMED
from sprintboard.domain.plan import Plan
from sprintboard.errors import shorten
from sprintboard.words import listed

ChangeKind = Literal["add", "move", "remove"]


class ProposedChange(BaseModel):
    key: str
    title: str
    points: float | None
    change: ChangeKind
    now: str | None = Field(description="Who holds it now.")
    then: str | None = Field(description="Who would hold it.")
    reason: str | None = Field(description="Why it is left out.")
    joins_because: str | None = Field(default=None, description="Why it joins the sprint.")
    goes_with: str | None = Field(default=None, description="A subtask's parent, if that changes too.")

    @property
    def confirmation(self) -> str:
        if self.change == "remove":
            return f"{self.key} is back in the backlog."
        joined = " and joins the sprint" if self.change == "add" else ""
        return f"{self.key} goes to {self.then}{joined}." if self.then else f"{self.key} joins the sprint."


class Load(NamedTuple):
    name: str
    points: float
    room: float | None
    """None for someone who is not on the team."""


class Comparison:
    def __init__(self, board: Board, proposal: Proposal) -> None:
        self.proposal = proposal
        in_sprint = board.stories.filter(in_sprint=True).values_list("handle", flat=True)
        self.current = BoardSlice(board, find_stories(board, sorted({*in_sprint, *proposal.holders})))

    @property
    def points(self) -> float:
        sprint = self.current.sprint
        planned = [sprint.stories[key] for key in self.proposal.holders if key in sprint.stories]
        return float(sum(sprint.size(story, self.current.plan) for story in planned))

    @property
    def story_count(self) -> int:
        """A subtask is a part of a story, so it is not counted."""
        return sum(not self.current.sprint.is_subtask(key) for key in self._plan().holders)

    def loads(self) -> list[Load]:
        sprint = self.current.sprint
        loads = sprint.loads(self._plan())
        return [Load(name, points, sprint.rooms.get(name)) for name, points in loads.items()]

    def _plan(self) -> Plan:
        stories = self.current.sprint.stories
        holders = {key: name for key, name in self.proposal.holders.items() if key in stories}
        return replace(self.current.plan, holders=holders)

    def _reasons_to_join(self) -> dict[str, str]:
        sprint, planned = self.current.sprint, self._plan().holders
        needs = {key: [one for one in sprint.prerequisites(key) if one in planned] for key in planned}
        needed_by = dependents(needs)
        joining = [key for key in planned if key not in self.current.plan.holders]
        return {key: self._why_it_joins(key, needed_by[key]) for key in joining}

    def _why_it_joins(self, key: str, needed_by: Sequence[str]) -> str:
        sprint, item = self.current.sprint, self.current.items[key]
        if parent := sprint.progress.parents.get(key):
            return f"It goes with its parent, {parent}."
        reasons = []
        if item.pin:
            reasons.append("You pinned it in.")
        if key in sprint.started:
            reasons.append("It is already started.")
        if sprint.is_urgent(sprint.stories[key], self.current.plan):
            reasons.append("It is P0.")
        if needed_by:
            reasons.append(f"It is needed by {listed(list(needed_by), most=MAX_NAMED)}.")
        if not reasons:
            reasons.append(f"It fills room that is left, at {Urgency(item.urgency).name.lower()} priority.")
        if item.sprints and item.sprints[-1] not in self.current.board.sprint_names:
            reasons.append(f"The tracker has it in the sprint '{shorten(item.sprints[-1], 40)}'.")
        if item.absent:
            reasons.append("The last import lacked it: check that the tracker still has it.")
        return " ".join(reasons)

    def changes(self) -> list[ProposedChange]:
        """Those that the board still lacks: removals first, then by who would hold the story.

        Subtasks come straight after their parents.
        """
        sprint, now, then = self.current.sprint, self.current.plan.holders, self.proposal.holders
        reasons, reasons_to_join = dict(self.proposal.reasons), self._reasons_to_join()
        changed = {
            key for key in sprint.stories if (key in now, now.get(key)) != (key in then, then.get(key))
        }
        parents = {key: parent for key, parent in sprint.progress.parents.items() if parent in changed}

        def order(key: str) -> tuple[object, ...]:
            story = parents.get(key, key)
            return then.get(story) or "", len(story), story, key in parents, len(key), key

        return [
            ProposedChange(
                key=key,
                title=sprint.stories[key].title,
                points=sprint.stories[key].estimate,
                change="remove" if key not in then else "move" if key in now else "add",
                now=now.get(key),
                then=then.get(key),
                reason=reasons.get(key),
                joins_because=reasons_to_join.get(key),
                goes_with=parents.get(key),
            )
            for key in sorted(changed, key=order)
        ]

    def findings(self) -> list[Finding]:
        """What the planner cannot mend, such as started work that overfills its owner."""
        return audit(self.current.sprint, self._plan(), expected=())

    def question(self) -> str | None:
        """What the planner must be told before it can do better."""
        board, stories = self.current.board, self.current.sprint.stories
        if board.assumed_points is not None:
            return None
        ask = "How many points should a story with no estimate count as?"
        if not board.stories.exclude(estimate=None).exists():
            return f"No story has an estimate, so nothing says what fits. {ask}"
        unsized = sum(stories[key].estimate is None for key in self.proposal.holders if key in stories)
        if unsized:
            which = "1 story in the sprint has" if unsized == 1 else f"{unsized:,} stories in the sprint have"
            return f"{which} no estimate. Such work is left as it is, and takes up no room. {ask}"
        # A plan that was asked to be likely leaves room on purpose.
        has_room = not self.proposal.likely and self.points < self.current.sprint.total_room / 2
        if has_room and self._backlog_has_unsized_stories():
            return f"There is room left, but stories with no estimate cannot be planned. {ask}"
        return None

    def _backlog_has_unsized_stories(self) -> bool:
        return self.current.board.stories.filter(in_sprint=False, is_subtask=False, estimate=None).exists()
