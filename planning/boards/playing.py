"""A board as a task of the sprint game. An episode plays a frozen copy, so the board never changes.

This is the one place where a board meets the game.
"""

from typing import Any
from uuid import UUID

from django.contrib.auth.models import User

from planning.boards import jobs
from planning.boards.access import boards_of
from planning.boards.models import TASK_PREFIX, Board, Job
from planning.boards.planning.asking import is_quick_to_plan
from planning.boards.planning.board_slice import BoardSlice
from planning.boards.planning.related import with_prerequisites
from planning.boards.selectors import with_description_preview
from planning.boards.team.setup import require_team
from planning.boards.writing.reading import begin_reading
from sprintboard.domain.work import Story
from sprintboard.episodes.plugins import PrivateTasks
from sprintboard.episodes.services.snapshots import load_snapshot, store_snapshot
from sprintboard.games.core.types import Scenario
from sprintboard.games.sprint.board import Board as GameState
from sprintboard.games.sprint.game import GAME
from sprintboard.games.sprint.grading.grader import Grader
from sprintboard.web.errors import Conflict

MAX_BACKLOG_STORIES = 60
MAX_STORIES = 400
STEPS_PER_STORY = 2
SPARE_STEPS = 10
# The game's other checks need facts that only a scenario's author can supply.
GRADED_CHECKS = (
    "velocity",
    "capacity",
    "dependencies",
    "cycles",
    "outside_work",
    "priorities",
    "skills",
    "owners",
    "estimates",
    "labels",
    "flags",
)


class BoardTasks(PrivateTasks):
    game = "sprint"

    def find(self, task_id: str, owner: User | None) -> Scenario | None:
        try:
            board_id = UUID(task_id.removeprefix(TASK_PREFIX))
        except ValueError:
            return None
        boards = Board.objects.all() if owner is None else boards_of(owner)
        board = boards.filter(pk=board_id).first()
        # A UUID has many spellings, but a task has one id.
        if board is None or board.task_id != task_id:
            return None
        begin_reading(board)
        # With no owner this is the command line, which may have no worker and holds up nobody.
        if owner and not (board.playable_id or is_quick_to_plan(board)):
            _wait_for_scenario(board, owner)
        return scenario_of(board)


def _wait_for_scenario(board: Board, owner: User) -> None:
    require_team(board)
    jobs.wait_for(jobs.submit(Job.Kind.SCENARIO, owner, {"revision": board.revision}, board=board))
    board.refresh_from_db()
    if not board.playable_id:
        raise Conflict("The board changed while it was being copied. Start again.")


def run_scenario(job: Job) -> None:
    scenario_of(jobs.board_of(job))


def scenario_of(board: Board) -> Scenario:
    """The board's scenario, with the planner's plan to grade against. It is kept until the board changes."""
    if board.playable_id:
        return load_snapshot(GAME.name, board.playable_id)
    require_team(board)
    scenario = GAME.prepare(GAME.read_scenario(_scenario_fields(_playable_slice(board))))
    if not Grader(GameState(scenario)).has_work:
        raise Conflict("The sprint is sound and as full as it can be, so an agent would have nothing to do.")
    unchanged = Board.objects.filter(pk=board.pk, revision=board.revision, large_writes=board.large_writes)
    unchanged.update(playable=store_snapshot(scenario))
    return scenario


def _playable_slice(board: Board) -> BoardSlice:
    """The sprint, and the most urgent stories of the backlog that have a size."""
    backlog = board.stories.filter(in_sprint=False).order_by("urgency", "position")
    if board.assumed_points is None:
        backlog = backlog.exclude(estimate=None)
    sprint_items = with_description_preview(board.stories.filter(in_sprint=True))
    backlog_items = with_description_preview(backlog[:MAX_BACKLOG_STORIES])
    items = with_prerequisites(board, [*sprint_items, *backlog_items], stop_after=MAX_STORIES)
    if not 1 <= len(items) <= MAX_STORIES:
        count = "more" if items else "none"
        raise Conflict(f"An agent plays 1 to {MAX_STORIES} stories, and this sprint involves {count}.")
    return BoardSlice(board, items)


def _story_fields(playable: BoardSlice, story: Story) -> dict[str, Any]:
    """The game knows no subtasks and nobody off the team, so those have no size and hold nothing."""
    sprint, holders = playable.sprint, playable.plan.holders
    holder = holders.get(story.key)
    return story.model_dump() | {
        "estimate": 0 if sprint.is_subtask(story.key) else story.estimate,
        "in_sprint": story.key in holders,
        "assignee": holder if holder in sprint.developers else None,
    }


def _scenario_fields(playable: BoardSlice) -> dict[str, Any]:
    board, sprint = playable.board, playable.sprint
    steps = STEPS_PER_STORY * len(sprint.stories) + SPARE_STEPS
    return {
        "id": board.task_id,
        "title": board.name,
        "product": board.name,
        "alert": "This is a real backlog. Make its sprint sound, and worth as much as it can be.",
        "budget": steps,
        "max_steps": steps,
        "sprint_days": sprint.days,
        "velocity": [] if board.velocity is None else [board.velocity],
        "maximise_value": True,
        "checks": GRADED_CHECKS,
        "developers": [developer.model_dump() for developer in sprint.developers.values()],
        "stories": [_story_fields(playable, story) for story in sprint.stories.values()],
        "outside": [work.model_dump() for work in sprint.outside.values()],
    }
