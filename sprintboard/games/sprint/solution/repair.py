"""Turns a sound plan into the commands that reach it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sprintboard.domain.checks import Violation
from sprintboard.domain.work import POINT_SCALE
from sprintboard.errors import shorten
from sprintboard.games.sprint import facts
from sprintboard.games.sprint.board import Board, GamePlan
from sprintboard.games.sprint.commands import decompose_command, move_commands, title_with_ids
from sprintboard.games.sprint.grading.checks import Findings, run_checks
from sprintboard.games.sprint.grading.epic_split import sound_split
from sprintboard.games.sprint.grading.grader import Grader
from sprintboard.games.sprint.grading.investigation import NeededFact
from sprintboard.games.sprint.scenario import Epic
from sprintboard.words import capitalised, listed

FLAG_REASONS = {
    "criteria": "untestable criteria",
    "cycles": "dependency cycle",
    "outside_work": "late outside work",
}


def solution_commands(board: Board) -> list[str]:
    """A perfect episode, but for finalizing."""
    return [*investigation_commands(board), *repair_commands(board, board.first_plan(), board.sound_plan)]


def investigation_commands(board: Board) -> list[str]:
    """A few commands that show every fact which the repair needs."""
    commands = [_command_that_shows(board, need) for need in Grader(board).needed_facts]
    return list(dict.fromkeys(commands))


def repair_commands(board: Board, plan: GamePlan, target: Mapping[str, str]) -> list[str]:
    """Commands that turn `plan` into a sound one in which `target` says who holds what."""
    after_moves = replace(plan, holders=dict(target))
    mending = [command for _, command in corrections(board, plan, run_checks(board, after_moves))]
    return [*mending, *move_commands(board.stories, plan.holders, target)]


def _command_that_shows(board: Board, need: NeededFact) -> str:
    match need.fact:
        case facts.TEAM:
            return "VIEW_TEAM"
        case facts.VELOCITY:
            return "VIEW_VELOCITY"
        case facts.SEVERITY:
            return "VIEW_BUGS"
        case facts.OUTSIDE_DATES:
            return f"CHECK_DEPS {need.about[0]}"
        case facts.DETAIL:
            key = need.about[0]
            return f"VIEW_EPIC {key}" if key in board.epics else f"VIEW_STORY {key}"
    return "VIEW_SPRINT" if any(key in board.committed for key in need.about) else "LIST_BACKLOG"


def corrections(board: Board, plan: GamePlan, findings: Findings) -> Iterator[tuple[Violation, str]]:
    """Each violation that a command mends without moving a story, with that command."""
    for check, violations in findings.items():
        for violation in violations:
            key = violation.subject
            if check in FLAG_REASONS:
                yield violation, f"FLAG_RISK {key} {FLAG_REASONS[check]}"
            elif check == "estimates" and board.true_sizes[key] in POINT_SCALE:
                yield violation, f"ESTIMATE {key} {board.true_sizes[key]:g}"
            elif check == "conflicts":
                yield violation, f"SET_PRIORITY {key} P1"
            elif check == "labels":
                yield violation, f"SET_PRIORITY {key} P0"
            elif check == "epics" and key not in plan.splits:
                yield violation, decompose_command(key, _story_titles(board.epics[key]))


def _story_titles(epic: Epic) -> Iterator[str]:
    for capabilities in sound_split(epic) or ():
        words = capitalised(listed([capability.title for capability in capabilities]))
        yield title_with_ids(shorten(words, 100), [capability.key for capability in capabilities])
