"""Says why a story is left out of a suggested plan."""

from collections.abc import Container, Mapping
from itertools import accumulate

from sprintboard.domain.dependencies import dependents
from sprintboard.domain.plan import Plan
from sprintboard.domain.planner.problem import Candidate, Problem
from sprintboard.domain.progress import TeamSprint
from sprintboard.domain.sprint import Sprint
from sprintboard.domain.work import EPSILON
from sprintboard.words import listed


def tracker_obstacles(
    sprint: TeamSprint, plan: Plan, committed: Container[str], accepted_risks: Container[str]
) -> dict[str, str]:
    """The stories that the state of the work rules out, each with the reason."""
    obstacles = {}
    for key in sprint.stories:
        if key in accepted_risks:
            continue
        if key in sprint.progress.impediments:
            obstacles[key] = f"It is impeded ({sprint.progress.impediments[key]})."
        elif key not in plan.holders:
            owner = sprint.owner(key, plan.holders)
            if key in sprint.started and owner is not None and owner not in sprint.developers:
                obstacles[key] = f"{owner}, who is not on the team, has started it."
            for needed in sprint.prerequisites(key):
                if needed in committed and needed in sprint.stuck and needed not in accepted_risks:
                    obstacles[key] = f"It needs {needed}, which is held up."
    return obstacles


def find_obstacles(sprint: Sprint, problem: Problem, known: Mapping[str, str]) -> dict[str, str]:
    """The stories that no sound plan can hold, each with the reason. Those in `known` have theirs already."""
    candidates = problem.candidates
    needed_by = dependents({key: candidate.prerequisites for key, candidate in candidates.items()})
    obstacles: dict[str, str] = {}

    def rule_out_dependents(keys: list[str]) -> None:
        queue = list(keys)
        for needed in queue:
            for key in needed_by[needed]:
                if key not in obstacles:
                    obstacles[key] = f"It needs {needed}, which is left out."
                    queue.append(key)

    for key, candidate in candidates.items():
        reason = known.get(key) or _own_obstacle(sprint, problem, candidate)
        if reason:
            obstacles[key] = reason
    rule_out_dependents(list(obstacles))

    limit = problem.point_limit
    for key, candidate in candidates.items():
        if candidate.prerequisites and key not in obstacles:
            # A running total, so that the walk down a long chain stops as soon as it is over the limit.
            totals = accumulate(candidates[needed].size for needed in problem.with_prerequisites([key]))
            if any(total > limit + EPSILON for total in totals):
                obstacles[key] = f"With all that it needs, it is more than the team's {limit:g} points."
                rule_out_dependents([key])
    return obstacles


def _own_obstacle(sprint: Sprint, problem: Problem, candidate: Candidate) -> str | None:
    if not candidate.is_allowed:
        return "It has no estimate, so nothing says whether it fits."
    if candidate.is_stuck:
        if candidate.key not in sprint.blocked:
            return "It is in a dependency cycle."
        late_work = sprint.outside[sprint.blocked[candidate.key]]
        return f"It waits for {late_work.key}, which {late_work.why_late}."
    if not candidate.skilled:
        return f"Nobody has all of its skills: {', '.join(sprint.stories[candidate.key].skills)}."
    largest_room = max(problem.rooms[name] for name in candidate.skilled)
    largest_story = min(largest_room, problem.point_limit)
    if candidate.size > largest_story:
        return f"It is {candidate.size:g} points, and nobody can take more than {largest_story:g}. Split it."
    return None


def why_no_room(
    sprint: Sprint, candidate: Candidate, chosen: Container[str], problem: Problem, left: Problem
) -> str:
    """For a story with no obstacle.

    `problem` has the room that started work leaves, and `left` has the room that the whole plan leaves.
    """
    for needed in candidate.prerequisites:
        if needed not in chosen:
            return f"It needs {needed}, and there is no room for both."
    does_not_fit = (
        "Its 1 point does not fit" if candidate.size == 1 else f"Its {candidate.size:g} points do not fit"
    )
    room_left = min(problem.point_limit, max(problem.rooms[name] for name in candidate.skilled))
    if candidate.size > room_left + EPSILON:
        return f"{does_not_fit}: started work leaves room for {room_left:g}."
    most_room = max(left.rooms[name] for name in candidate.skilled)
    skills = sprint.stories[candidate.key].skills
    if candidate.size > most_room + EPSILON and skills:
        return f"{does_not_fit}: work that comes before it fills the people with {listed(skills)}."
    if sprint.velocity is not None and candidate.size > left.velocity + EPSILON:
        planned = sprint.velocity - left.velocity
        limit = f"{sprint.velocity_name} of {sprint.velocity:g}"
        return f"{does_not_fit}: the plan already takes {planned:g} of the {limit}."
    if candidate.size > most_room + EPSILON:
        return f"{does_not_fit}: the most room that anyone has left is {most_room:g}."
    return "There is room for it, but the planner stopped before it was placed. Pin it in."
