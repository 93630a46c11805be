"""A sound plan in one greedy pass. With it as a start, the planner has an answer on any board."""

from collections.abc import Mapping, Sequence
from math import inf

from sprintboard.games.sprint.board import Board, Plan, reachable
from sprintboard.games.sprint.checks import EPSILON, is_urgent
from sprintboard.games.sprint.scenario import Story


def with_prerequisites(board: Board, keys: Sequence[str]) -> list[str]:
    """The stories, and everything on the board that they need, however indirectly."""
    return reachable(keys, lambda key: (k for k in board.stories[key].depends_on if k in board.stories))


def best_first(board: Board, plan: Plan, pins: Mapping[str, bool]) -> list[Story]:
    """Pinned work, P0s from the smallest, then the most value for a point. The sprint wins ties."""

    def merit(story: Story) -> tuple[float, ...]:
        size, urgent = plan.size(story), is_urgent(story)
        worth = -size if urgent else story.value / size if size else inf
        return pins.get(story.key, False), urgent, worth, story.key in plan.holders

    return sorted(board.stories.values(), key=merit, reverse=True)


def greedy_plan(board: Board, plan: Plan, pins: Mapping[str, bool]) -> dict[str, str]:
    holders: dict[str, str] = {}
    rooms, left = dict(board.rooms), inf if board.velocity is None else board.velocity
    for story in best_first(board, plan, pins):
        if story.key in holders or plan.size(story) > min(left, max(rooms.values())) + EPSILON:
            continue
        group = [board.stories[key] for key in with_prerequisites(board, [story.key]) if key not in holders]
        points = sum(map(plan.size, group))
        is_barred = any(
            not pins.get(one.key, True) or (plan.estimate(one) is None and one.key not in plan.holders)
            for one in group
        )
        if not is_barred and points <= left + EPSILON and (seated := _seat(board, plan, group, dict(rooms))):
            holders |= seated[0]
            rooms, left = seated[1], left - points
    return holders


def _seat(
    board: Board, plan: Plan, group: list[Story], rooms: dict[str, float]
) -> tuple[dict[str, str], dict[str, float]] | None:
    holders = {}
    for story in group:
        size, now = plan.size(story), plan.holders.get(story.key)
        able = [name for name, room in rooms.items() if size <= room + EPSILON and board.can_do(name, story)]
        if not able:
            return None
        holders[story.key] = name = now if now and now in able else max(able, key=lambda name: rooms[name])
        rooms[name] -= size
    return holders, rooms
