"""The velocity and capacities that a board's finished work suggests."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from statistics import median_high

from django.db.models import Count
from django.db.models.functions import Coalesce

from planning.boards.delivered import delivered
from planning.boards.models import Board
from planning.boards.names import clean_person_name
from planning.boards.sprints.selectors import names_closed_here
from sprintboard.domain import pace
from sprintboard.domain.team import velocity_limit
from sprintboard.domain.work import MAX_POINTS
from sprintboard.errors import shorten
from sprintboard.words import listed

# An export of open work often holds a stray finished story, which would make the team look idle.
MIN_DELIVERIES = 2


@dataclass(frozen=True, slots=True)
class Pace:
    velocity: float
    capacities: dict[int, float]
    """By member id, for those who finished anything."""
    usual_capacity: float | None
    """For anyone else. None if the finished work names nobody."""
    basis: str
    """A sentence that says where the figures come from."""


def past_pace(board: Board) -> Pace | None:
    """None if the board has too little finished work with points, from sprints or weeks that are over."""
    deliveries = _deliveries(board)
    if not deliveries:
        return None
    periods = pace.latest_sprints(deliveries, _unfinished_sprints(board, deliveries))
    when = f"in {listed([shorten(period[0].sprint or '', 40) for period in periods])}"
    if not periods:
        periods = pace.latest_weeks(deliveries, board.sprint_days)
        when = f"in its latest {'spans' if len(periods) > 1 else 'span'} of {board.sprint_days} working days"
    totals = [pace.total_points(period) for period in periods]
    velocity = velocity_limit(totals)
    if not velocity or sum(map(len, periods)) < MIN_DELIVERIES:
        return None

    by_name = {name: min(points, MAX_POINTS) for name, points in pace.capacities(periods).items()}
    member_ids = {name.casefold(): member_id for member_id, name in board.members.values_list("pk", "name")}
    return Pace(
        velocity=min(velocity, MAX_POINTS),
        capacities={member_ids[name]: points for name, points in by_name.items() if name in member_ids},
        usual_capacity=median_high(by_name.values()) if by_name else None,
        basis=f"The team finished {listed([f'{total:g}' for total in totals])} points {when}.",
    )


def finished_in_sprint(board: Board) -> list[pace.Delivery]:
    """What has been finished already in the sprint that is being planned."""
    names = board.sprint_names
    return [delivery for delivery in _deliveries(board) if delivery.sprint in names]


def _deliveries(board: Board) -> list[pace.Delivery]:
    """The sprint and the owner that a story had here count before the tracker's."""
    folded_name = cache(lambda person: clean_person_name(person).casefold())
    rows = delivered(board.items.all()).values_list(
        "estimate",
        "assignees",
        Coalesce("holder__name", "backlog_owner__name"),
        "sprints",
        "in_sprint",
        "finished_in__name",
        "finished",
    )
    deliveries = []
    for estimate, people, owner, sprints, in_sprint, closed_in, when in rows:
        if points := board.assumed_points if estimate is None else estimate:
            person = owner or (people[0] if people else None)
            sprint = board.sprint if in_sprint else closed_in or (sprints[-1] if sprints else None)
            deliveries.append(pace.Delivery(points, person and folded_name(person), sprint, when))
    return deliveries


def _unfinished_sprints(board: Board, deliveries: list[pace.Delivery]) -> set[str]:
    """The sprint that is being planned, and any other that has more stories left in it than finished."""
    surplus = Counter(delivery.sprint for delivery in deliveries)
    for sprints, count in board.stories.order_by().values_list("sprints").annotate(Count("pk")):
        if sprints:
            surplus[sprints[-1]] -= count
    mostly_open = {sprint for sprint, count in surplus.items() if sprint and count < 0}
    return board.sprint_names | (mostly_open - names_closed_here(board))
