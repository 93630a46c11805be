"""A sound plan in one greedy pass. With it as a start, the planner has an answer on any board."""

from collections.abc import Collection, Iterable
from math import inf

from sprintboard.games.sprint.board import Board, Plan
from sprintboard.games.sprint.checks import EPSILON, is_urgent
from sprintboard.games.sprint.scenario import Story


def best_first(stories: Iterable[Story], plan: Plan, held: Collection[str]) -> list[Story]:
    """Pinned work, P0s from the smallest, then the most value for a point.

    Ties go to the sprint and then to the larger story, which makes for fewer changes.
    """

    def merit(story: Story) -> tuple[float, ...]:
        size, urgent = plan.size(story), is_urgent(story)
        worth = -size if urgent else story.value / size if size else inf
        return story.key in held, urgent, worth, story.key in plan.holders, size

    return sorted(stories, key=merit, reverse=True)


def greedy_plan(board: Board, plan: Plan, ranked: Iterable[Story]) -> dict[str, str]:
    """Takes each story that still fits, with its prerequisites."""
    holders: dict[str, str] = {}
    rooms, left = dict(board.rooms), board.total_room
    for story in ranked:
        if story.key in holders or plan.size(story) > min(left, max(rooms.values())) + EPSILON:
            continue
        group = [board.stories[key] for key in board.with_prerequisites([story.key]) if key not in holders]
        points = sum(map(plan.size, group))
        if points <= left + EPSILON and (seated := _seat(board, plan, group, dict(rooms))):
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
