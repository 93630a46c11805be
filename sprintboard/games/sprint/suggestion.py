"""The best plan for a real board, with the reason why each other story is left out."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sprintboard.errors import ScenarioError
from sprintboard.games.sprint.board import Board, Plan
from sprintboard.games.sprint.checks import EPSILON
from sprintboard.games.sprint.greedy import best_first, greedy_plan, with_prerequisites
from sprintboard.games.sprint.planner import solve
from sprintboard.games.sprint.scenario import SprintScenario, Story

SECONDS = 10.0
# The planner weighs every pairing of a story and a person. Past this many, it gets the likeliest stories.
MAX_PAIRINGS = 12_000


@dataclass(frozen=True, slots=True)
class Suggestion:
    holders: dict[str, str]
    reasons: dict[str, str]
    """For each story left out, nearest misses first."""
    gap: float
    """The most by which a better plan could beat it, as a share. 0 means that it is proved best."""


def suggest(
    scenario: SprintScenario,
    pins: Mapping[str, bool],
    *,
    accepted_risks: Collection[str] = (),
    seconds: float = SECONDS,
) -> Suggestion:
    """`pins` holds stories in (True) or out (False).

    A story that is stuck is left out, unless it is pinned in or among `accepted_risks`.
    """
    board = Board(scenario)
    plan = board.first_plan()
    board.stuck -= {*accepted_risks, *pins}
    obstacles = _obstacles(board, plan, pins)
    for key in (key for key, wanted in pins.items() if wanted and key in obstacles):
        raise ScenarioError(f"{key} is pinned in, but cannot be planned. {obstacles[key]}")
    ranked = [story for story in best_first(board, plan, pins) if story.key not in obstacles]
    start = greedy_plan(board, plan, {**pins, **dict.fromkeys(obstacles, False)})
    likely = [story.key for story in ranked[: MAX_PAIRINGS // len(board.rooms)]]
    held = [key for key, wanted in pins.items() if wanted]
    shortlist = set(
        with_prerequisites(board, [*likely, *held, *start, *(plan.holders.keys() - obstacles.keys())])
    )

    if not shortlist:
        return Suggestion({}, obstacles, 0.0)
    stories = tuple(story for story in scenario.stories if story.key in shortlist)
    small = Board(scenario.model_copy(update={"stories": stories}))
    small.stuck &= board.stuck
    best = solve(small, small.first_plan(), pins=dict.fromkeys(held, True), seconds=seconds, start=start)
    gap = best.gap
    if len(stories) < len(ranked):
        gap = max(gap, 1 - board.value(best.holders) / (_most_value(board, plan, ranked) or 1))
    reasons = {s.key: _no_room(board, plan, s, best.holders) for s in ranked if s.key not in best.holders}
    return Suggestion(best.holders, reasons | obstacles, round(gap, 6))


def _obstacles(board: Board, plan: Plan, pins: Mapping[str, bool]) -> dict[str, str]:
    """The stories that no sound plan can hold."""
    found = {key: why for key, story in board.stories.items() if (why := _obstacle(board, plan, story, pins))}
    waiting: dict[str, list[str]] = {}
    for story in board.stories.values():
        for needed in story.depends_on:
            waiting.setdefault(needed, []).append(story.key)
    unseen = list(found)
    for needed in unseen:
        for key in waiting.get(needed, ()):
            if key not in found:
                found[key] = f"It needs {needed}, which is left out."
                unseen.append(key)
    return found


def _obstacle(board: Board, plan: Plan, story: Story, pins: Mapping[str, bool]) -> str | None:
    key, size = story.key, plan.size(story)
    if not pins.get(key, True):
        return "You pinned it out."
    if plan.estimate(story) is None and key not in plan.holders:
        return "It has no estimate, so nothing says whether it fits."
    if key in board.stuck:
        late = board.blocked.get(key)
        return f"It waits for {late}, which has no date." if late else "It is in a dependency cycle."
    rooms = [room for name, room in board.rooms.items() if board.can_do(name, story)]
    if not rooms:
        return f"Nobody has all of its skills: {', '.join(story.skills)}."
    most = min(max(rooms), size if board.velocity is None else board.velocity)
    return (
        f"It is {size:g} points, and nobody can take more than {most:g}. Split it." if size > most else None
    )


def _no_room(board: Board, plan: Plan, story: Story, holders: Mapping[str, str]) -> str:
    if absent := [key for key in story.depends_on if key in board.stories and key not in holders]:
        return f"It needs {absent[0]}, and there is no room for both."
    skilled = f"people with {' and '.join(story.skills)}" if story.skills else "sprint"
    return (
        f"Its {plan.size(story):g} points do not fit: work that is worth as much or more fills the {skilled}."
    )


def _most_value(board: Board, plan: Plan, stories: list[Story]) -> float:
    """No plan is worth more than the team's points, spent on the best value for each."""
    left = min(sum(board.rooms.values()), board.velocity if board.velocity is not None else float("inf"))
    total = 0.0
    for story in sorted(stories, key=lambda story: plan.size(story) / (story.value or EPSILON)):
        share = min(1.0, left / plan.size(story)) if plan.size(story) else 1.0
        total, left = total + share * story.value, left - share * plan.size(story)
    return total
