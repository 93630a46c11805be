"""What an export lacks: who is on the team, what they can take on, and which sprint is being planned."""

import hashlib
from collections import Counter
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from planning.boards import history
from planning.boards.models import Board
from planning.boards.names import clean_person_name
from planning.boards.sprints.past import store_past_sprints
from planning.boards.team.members import MAX_TEAM_SIZE, MemberDirectory
from planning.boards.team.sprint import is_another_sprint, rename_sprint, switch_sprint
from planning.boards.team.statuses import set_finished_statuses
from sprintboard.domain.work import Points
from sprintboard.web.endpoints import Body
from sprintboard.web.errors import Conflict

Skill = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=60)]


class Teammate(Body):
    name: str = Field(min_length=1, max_length=100)
    capacity: Points = Field(description="Points in a sprint with no days off.")
    days_off: int = Field(default=0, ge=0)
    skills: list[Skill] = Field(default=[], description="A story with one of these as a label needs it.")


class Team(Body):
    members: list[Teammate] = Field(max_length=MAX_TEAM_SIZE)
    sprint_days: int = Field(default=10, ge=1, le=60)
    velocity: Points | None = Field(default=None, description="The most points that the sprint may hold.")
    assumed_points: Points | None = Field(
        default=None, description="What a story with no estimate counts as."
    )
    sprint: str | None = Field(
        default=None,
        min_length=1,
        max_length=500,
        description="Another of the tracker's sprints starts from its stories. Any other name is a rename.",
    )
    finished_statuses: list[str] | None = Field(default=None, description="Null leaves them as they are.")
    ready_outside: list[str] | None = Field(default=None, description="Keys of outside work that is done.")

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        times_listed = Counter(clean_person_name(member.name).casefold() for member in self.members)
        for member in self.members:
            if times_listed[clean_person_name(member.name).casefold()] > 1:
                raise ValueError(f"{member.name} is listed twice")
            if member.days_off > self.sprint_days:
                raise ValueError(f"{member.name} has more days off than the sprint has days")
        return self


def get_team(board: Board) -> Team:
    members = board.members.filter(on_team=True).values(*Teammate.model_fields)
    # Not validated: an imported sprint's name may be longer than one that a person is allowed to type.
    return Team.model_construct(
        members=[Teammate(**member) for member in members],
        sprint_days=board.sprint_days,
        velocity=board.velocity,
        assumed_points=board.assumed_points,
        sprint=board.sprint,
        finished_statuses=board.finished_statuses,
        ready_outside=board.ready_outside,
    )


def require_team(board: Board) -> None:
    if not (board.team_is_set and board.members.filter(on_team=True).exists()):
        raise Conflict("Say who is on the team, and their capacity, first.")


def team_version(board: Board) -> str:
    """Changes when the team or its settings do. The board's revision would also change with each move."""
    return hashlib.sha256(get_team(board).model_dump_json().encode()).hexdigest()[:16]


def set_team(board: Board, team: Team, *, expected_version: str | None = None) -> None:
    """One change to undo. `expected_version` is the `team_version` that the edits were made to."""
    with history.record(board, "The team is saved.") as change:
        if expected_version not in (None, team_version(board)):
            raise Conflict("The team has been changed elsewhere since you opened it, so nothing was saved.")
        change.watch(board.members.all())
        change.watch(board.sprints.all())
        board.members.filter(on_team=True).update(on_team=False)
        members = MemberDirectory(board)
        for teammate in team.members:
            member = members.get_or_create(teammate.name)
            member.on_team = True
            member.capacity = teammate.capacity
            member.days_off = teammate.days_off
            member.skills = teammate.skills
            member.save()
        board.team_is_set = True
        board.sprint_days = team.sprint_days
        board.velocity = team.velocity
        board.assumed_points = team.assumed_points
        if team.ready_outside is not None:
            board.ready_outside = team.ready_outside
        if team.finished_statuses is not None and set(team.finished_statuses) != set(board.finished_statuses):
            change.watch(board.items.all(), "is_open")
            set_finished_statuses(board, team.finished_statuses)
        if team.sprint is not None and team.sprint != board.sprint:
            if is_another_sprint(board, team.sprint):
                switch_sprint(change, team.sprint, keep_plan=False)
                change.summary = f"The team is saved, and the board has moved on to {team.sprint}."
            else:
                rename_sprint(change, team.sprint)
                change.summary = f"The team is saved, and the sprint is renamed {team.sprint}."
        # What counts as finished, and as how many points, may have changed.
        store_past_sprints(board)
