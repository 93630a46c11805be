"""Tracks what the player has been shown, and builds the view from that alone.

Views are immutable, so each is kept until what it shows changes. That is most of a step's speed.
"""

from collections.abc import Iterable

from sprintboard.games.sprint.board import Board, Plan
from sprintboard.games.sprint.investigation import (
    BACKLOG,
    CARD,
    CRITERIA,
    DETAIL,
    EVERYTHING,
    LINKS,
    SEVERITY,
    TEAM,
    TEAM_WIDE,
    TERMS,
    VELOCITY,
)
from sprintboard.games.sprint.views import (
    BoardView,
    CardView,
    EpicView,
    FinishedView,
    MemberView,
    Metrics,
    OutsideView,
    VelocityView,
)

_UNSEEN = dict.fromkeys(("role", "skills", "capacity", "days_off", "room"))


class Sight:
    def __init__(self, board: Board, plan: Plan, *, sees_all: bool) -> None:
        self.board, self.plan = board, plan
        if sees_all:
            self.known = dict.fromkeys((TEAM_WIDE, *board.stories, *board.epics), EVERYTHING)
        else:
            self.known = dict.fromkeys(plan.holders, CARD) | {TEAM_WIDE: 0}
        self._cards: dict[str, CardView] = {}
        self._members: dict[str, MemberView] = {}
        self._epics: tuple[EpicView, ...] | None = None
        self._totals: tuple[tuple[MemberView, ...], Metrics] | None = None
        self._velocity: VelocityView | None = None
        self._whole: tuple[BoardView, Metrics] | None = None

    def reveal(self, keys: Iterable[str], facts: int) -> None:
        known = self.known
        for key in keys:
            before = known.get(key, 0)
            if before | facts != before:
                known[key] = before | facts
                self._cards.pop(key, None)
                self._whole = None
        if facts & TEAM:
            self._members.clear()
        if facts & (TEAM | VELOCITY):
            self._totals = None
        if facts & (BACKLOG | DETAIL):
            self._epics = None

    def changed(self, key: str) -> None:
        self._cards.pop(key, None)
        self._whole = self._totals = None
        if key in self.board.epics:
            self._epics = None

    def card(self, key: str) -> CardView:
        if (card := self._cards.get(key)) is None:
            card = self._cards[key] = self._build_card(key)
        return card

    def _build_card(self, key: str) -> CardView:
        story, plan, known = self.board.stories[key], self.plan, self.known[key]
        terms, criteria = known & TERMS, known & CRITERIA
        return CardView.trusted(
            key=key,
            title=story.title,
            type=story.type,
            points=plan.estimates.get(key, story.estimate),
            in_sprint=key in plan.holders,
            assignee=plan.holders.get(key),
            flag=plan.flags.get(key),
            notes=plan.notes.get(key, ()),
            priority=plan.labels.get(key, story.priority if terms else None),
            value=story.value if terms else None,
            skills=story.skills if terms else None,
            depends_on=story.depends_on if terms else None,
            criteria=story.criteria if criteria else None,
            scope=story.scope if criteria else None,
            description=story.description if known & DETAIL else None,
            severity=story.severity if known & SEVERITY else None,
            epic=story.epic if known & DETAIL else None,
        )

    def epic(self, key: str) -> EpicView:
        epic = self.board.epics[key]
        return EpicView.trusted(
            key=key,
            title=epic.title,
            points=epic.points,
            starts_next_sprint=bool(epic.capabilities),
            stories=self.plan.splits.get(key, ()),
            description=epic.description if self.known[key] & DETAIL else None,
        )

    def _member(self, name: str, load: float) -> MemberView:
        member = self._members.get(name)
        if member is not None and member.load == load:
            return member
        if self.known[TEAM_WIDE] & TEAM:
            developer = self.board.developers[name]
            member = MemberView.trusted(
                name=name,
                load=load,
                role=developer.role,
                skills=developer.skills,
                capacity=developer.capacity,
                days_off=developer.days_off,
                room=self.board.rooms[name],
            )
        else:
            member = MemberView.trusted(name=name, load=load, **_UNSEEN)
        self._members[name] = member
        return member

    def velocity(self) -> VelocityView | None:
        if self._velocity is None and self.known[TEAM_WIDE] & VELOCITY:
            board = self.board
            self._velocity = VelocityView.trusted(
                history=board.scenario.velocity,
                limit=board.velocity,
                debt_points=board.debt_points,
                finished=tuple(
                    FinishedView.trusted(title=done.title, scope=done.scope, points=done.points)
                    for done in board.scenario.finished
                ),
            )
        return self._velocity

    def _outside(self) -> tuple[OutsideView, ...]:
        board = self.board
        checked = [board.stories.get(key) for key, facts in self.known.items() if facts & LINKS]
        awaited = {key for story in checked if story for key in story.depends_on}
        return tuple(
            OutsideView(key=key, title=work.title, team=work.team, ready_on_day=work.ready_on_day)
            for key, work in board.outside.items()
            if key in awaited
        )

    def view(self) -> tuple[BoardView, Metrics]:
        if self._whole is None:
            board, known, cached = self.board, self.known, self._cards
            cards = tuple([cached.get(key) or self.card(key) for key in board.stories if key in known])
            if self._epics is None:
                self._epics = tuple([self.epic(key) for key in board.epics if key in known])
            team, metrics = self._totals = self._totals or self._add_up()
            view = BoardView.trusted(
                product=board.scenario.product,
                sprint_days=board.scenario.sprint_days,
                maximise_value=board.scenario.maximise_value,
                backlog_listed=bool(known[TEAM_WIDE] & BACKLOG),
                cards=cards,
                team=team,
                epics=self._epics,
                outside=self._outside() if board.outside else (),
                velocity=self.velocity(),
            )
            self._whole = view, metrics
        return self._whole

    def _add_up(self) -> tuple[tuple[MemberView, ...], Metrics]:
        developers, cards = self.board.developers, self._cards
        loads: dict[str | None, float] = dict.fromkeys((*developers, None), 0.0)
        unestimated = unassigned = 0
        for key, name in self.plan.holders.items():
            if (points := cards[key].points) is None:
                unestimated += 1
            else:
                loads[name] += points
            if name is None:
                unassigned += 1
        metrics = Metrics.trusted(
            stories=len(self.plan.holders),
            points=sum(loads.values()),
            unestimated=unestimated,
            unassigned=unassigned,
            velocity=self.board.velocity if self.known[TEAM_WIDE] & VELOCITY else None,
        )
        return tuple([self._member(name, loads[name]) for name in developers]), metrics


def warnings_from(view: BoardView, metrics: Metrics) -> tuple[str, ...]:
    """What plainly follows from the view."""
    found = [
        f"{member.name} holds {member.load:g} points but has room for {member.room:g}."
        for member in view.team
        if member.room is not None and member.load > member.room
    ]
    if metrics.velocity is not None and metrics.points > metrics.velocity:
        found.append(
            f"The sprint holds {metrics.points:g} points but the team delivers {metrics.velocity:g}."
        )
    if metrics.unestimated:
        found.append(f"Sprint stories with no estimate: {metrics.unestimated}.")
    if metrics.unassigned:
        found.append(f"Sprint stories with no owner: {metrics.unassigned}.")
    return tuple(found)
