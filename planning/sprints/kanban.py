"""Arranges the player's view into the Kanban's lanes and badges."""

from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from sprintboard.games.sprint.scenario import POINT_SCALE, PRIORITIES
from sprintboard.games.sprint.views import BoardView, CardView, MemberView, OutsideView, VelocityView

CHART_HEIGHT = 44
BAR_WIDTH = 34


@dataclass(frozen=True, slots=True)
class Link:
    key: str
    trouble: str


@dataclass(slots=True)
class Card:
    view: CardView
    links: tuple[Link, ...]
    lacking: tuple[str, ...]
    """Skills that it is known to need and its holder is known to lack."""
    changed: bool
    names: tuple[str, ...]
    facts: tuple[tuple[str, str], ...] = ()
    """On a real board, what the tracker says of it."""
    pin: bool | None = None

    @property
    def badges(self) -> SafeString:
        return _badges(self.view, self.links, self.lacking)

    @property
    def moves(self) -> SafeString:
        return _moves(self.view.key, self.view.in_sprint, self.view.assignee, self.names)


@lru_cache(maxsize=1_024)
def _moves(key: str, in_sprint: bool, holder: str | None, names: tuple[str, ...]) -> SafeString:
    choices = {"names": names, "point_scale": POINT_SCALE, "priorities": PRIORITIES}
    return render_to_string(
        "sprint/card_moves.html", {"key": key, "in_sprint": in_sprint, "holder": holder, **choices}
    )


@lru_cache(maxsize=4_096)
def _badges(card: CardView, links: tuple[Link, ...], lacking: tuple[str, ...]) -> SafeString:
    """Kept, because a move changes one card and redraws them all."""
    return render_to_string("sprint/badges.html", {"card": card, "links": links, "lacking": lacking})


@dataclass(frozen=True, slots=True)
class Lane:
    member: MemberView
    cards: list[Card]

    @property
    def is_over(self) -> bool:
        return self.member.room is not None and self.member.load > self.member.room

    @property
    def bar(self) -> dict[str, float]:
        """Widths in percent: the load that fits, the load that does not, and the room."""
        load, room = self.member.load, self.member.room or 0
        whole = max(load, self.member.capacity or 0) or 1
        return {
            name: round(100 * points / whole, 1)
            for name, points in (("fits", min(load, room)), ("over", max(0, load - room)), ("room", room))
        }


def arrange(
    board: BoardView, *, against: BoardView | None = None, only: Container[str] | None = None
) -> dict[str, Any]:
    """`against` marks the cards that differ from another view of the board. `only` limits those drawn."""
    seen: dict[str, CardView | OutsideView] = {work.key: work for work in board.outside}
    seen |= {card.key: card for card in board.cards}
    skills: dict[str | None, tuple[str, ...] | None] = {member.name: member.skills for member in board.team}
    names = tuple(member.name for member in board.team)
    other = {card.key: _decided(card) for card in against.cards} if against else None

    def present(card: CardView) -> Card:
        has = skills.get(card.assignee)
        links = [Link(key, _trouble(card, seen.get(key), board)) for key in card.depends_on or ()]
        lacking = [skill for skill in card.skills or () if has is not None and skill not in has]
        return Card(
            card,
            tuple(links),
            tuple(lacking),
            changed=other is not None and other.get(card.key) != _decided(card),
            names=names,
        )

    cards = [present(card) for card in board.cards if only is None or card.key in only]
    return {
        "backlog": [card for card in cards if not card.view.in_sprint],
        "unowned": [card for card in cards if card.view.in_sprint and card.view.assignee is None],
        "lanes": [
            Lane(one, [card for card in cards if card.view.assignee == one.name]) for one in board.team
        ],
        "cards": cards,
    }


def _decided(card: CardView) -> tuple[object, ...]:
    return card.in_sprint, card.assignee, card.points, card.flag is None, card.priority


def _trouble(card: CardView, needed: CardView | OutsideView | None, board: BoardView) -> str:
    if not card.in_sprint:
        return ""
    if isinstance(needed, OutsideView):
        if needed.ready_on_day is None:
            return "no date"
        return "late" if needed.ready_on_day > board.sprint_days else ""
    return "" if needed and needed.in_sprint else "not in sprint"


def chart(velocity: VelocityView, committed: float) -> dict[str, Any]:
    """Past sprints and this one, as bars in SVG units."""
    values = [*velocity.history[-6:], committed]
    scale = CHART_HEIGHT / (max(values) or 1)
    bars = [
        {
            "x": index * BAR_WIDTH,
            "y": round(CHART_HEIGHT - points * scale, 1),
            "height": round(points * scale, 1),
            "points": points,
        }
        for index, points in enumerate(values)
    ]
    limit = None if velocity.limit is None else round(CHART_HEIGHT - velocity.limit * scale, 1)
    return {"bars": bars, "limit_y": limit, "width": len(values) * BAR_WIDTH}
