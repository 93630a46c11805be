"""A hint: the next command on the shortest way to a sound plan, and the reason for that very command."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sprintboard.domain.checks import Violation
from sprintboard.domain.work import EPSILON
from sprintboard.games.sprint.board import Board, GamePlan
from sprintboard.games.sprint.commands import UNDO, move_commands, parse
from sprintboard.games.sprint.grading.checks import Findings, run_checks
from sprintboard.games.sprint.grading.grader import Grader
from sprintboard.games.sprint.scenario import CheckName
from sprintboard.games.sprint.solution.repair import corrections
from sprintboard.games.sprint.solution.sound_plan import best_holders
from sprintboard.words import listed


def next_hint(grader: Grader, plan: GamePlan) -> str:
    reason, command = _advice(grader, plan)
    return f"{reason} Try: {command}"


def _advice(grader: Grader, plan: GamePlan) -> tuple[str, str]:
    board, assessment = grader.board, grader.assess(plan)
    if assessment.is_sound:
        return "The plan is sound.", "FINALIZE_SPRINT"
    nearest = best_holders(board, plan)
    target = nearest if board.value(nearest) >= grader.sound_value else board.sound_plan
    goal = replace(plan, holders=dict(target))
    # What is wrong now, and would still be wrong once every story was with the right person.
    remaining = grader.assess(goal).findings
    lasting = {
        check: [found for found in violations if found in remaining.get(check, ())]
        for check, violations in assessment.findings.items()
    }

    # This comes first, or it would take back the repairs that were made on the way to it.
    bad_splits = [found for found in lasting.get("epics", ()) if found.subject in plan.splits]
    if mistakes := [*lasting.get("flags", ()), *bad_splits]:
        return f"{mistakes[0].message} Only undoing back to that move mends it.", UNDO
    for violation, command in corrections(board, plan, lasting):
        return violation.message, command
    for command in move_commands(board.stories, plan.holders, target):
        _, (key, *_) = parse(command)
        return _why_move(board, plan, goal, key), command
    problems = [violations[0].message for violations in assessment.findings.values()]
    return f"{problems[0] if problems else 'More value would fit.'} No command mends that.", UNDO


def _why_move(board: Board, plan: GamePlan, goal: GamePlan, key: str) -> str:
    """Why this story goes where `goal` has it: the fault that this eases, or the work that it lets in."""
    now = run_checks(board, plan)
    # A conflict takes two moves, and neither eases it alone.
    for found in now.get("conflicts", ()):
        loser, winner = found.subject, board.outranked_by[found.subject]
        if (key == loser and key not in goal.holders) or (key == winner and key not in plan.holders):
            return found.message
    eased = [found for _, found in _worse(now, than=run_checks(board, _placed_as_in(goal, key, plan)))]
    if own := [found for found in eased if found.subject == key]:
        return own[0].message
    size = board.size(board.stories[key], plan)
    story = f"{key} ({size:g} {'point' if size == 1 else 'points'})"
    if eased:
        return f"{eased[0].message} {_in_words(story, goal.holders.get(key))} helps with that."

    # Nothing that is wrong now depends on it, so the reason is what would go wrong if it alone stayed put.
    if_it_stayed = run_checks(board, _placed_as_in(plan, key, goal))
    for check, found in _worse(if_it_stayed, than=run_checks(board, goal)):
        if check == "dependencies" and key not in plan.holders:
            return f"{found.subject} belongs in the sprint, and needs {key}."
        if check == "dependencies" and found.subject == key:
            return f"{key} needs work that a sound plan has no room for."
        if check == "capacity" and (arriving := _arriving(plan, goal, found.subject)):
            return f"{found.subject} needs the room that {story} takes, for {listed(arriving)}."
        if check == "velocity" and (arriving := [each for each in goal.holders if each not in plan.holders]):
            return f"The sprint needs the room that {story} takes, for {listed(arriving)}."
    if key not in plan.holders:
        return f"A sound plan has room for {story}, which is worth {board.value([key]):g}."
    if key in goal.holders:
        return f"A sound plan gives {story} to {goal.holders[key]}."
    return f"A sound plan leaves {story} out."


def _placed_as_in(model: GamePlan, key: str, plan: GamePlan) -> GamePlan:
    """`plan`, with this one story where `model` has it."""
    holders = {other: name for other, name in plan.holders.items() if other != key}
    if key in model.holders:
        holders[key] = model.holders[key]
    return replace(plan, holders=holders)


def _worse(findings: Findings, *, than: Findings) -> Iterator[tuple[CheckName, Violation]]:
    for check, violations in findings.items():
        amounts: Mapping[str, float] = {found.subject: found.amount for found in than.get(check, ())}
        for found in violations:
            if found.amount > amounts.get(found.subject, 0) + EPSILON:
                yield check, found


def _arriving(plan: GamePlan, goal: GamePlan, name: str) -> list[str]:
    return [key for key, holder in goal.holders.items() if holder == name != plan.holders.get(key)]


def _in_words(story: str, holder: str | None) -> str:
    return f"Giving {story} to {holder}" if holder else f"Taking {story} out"
