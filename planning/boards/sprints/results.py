"""Writes down what a sprint came to, as it closes."""

from datetime import date

from planning.boards.models import Sprint
from planning.boards.owners import PLACE_FIELDS, leave_sprint
from planning.boards.recording import Recorder
from planning.boards.sprints.selectors import closed_sprints, sprint_work, tally
from planning.boards.writing.pieces import save_rows
from sprintboard.domain.team import velocity_limit
from sprintboard.domain.work import MAX_POINTS


def record_results(change: Recorder, sprint: Sprint, last_day: date) -> None:
    """Closes the active sprint: its finished work stays with it, and counts towards the board's velocity."""
    board = change.board
    sprint.finished_stories, sprint.finished_points, sprint.carried_points = tally(board)
    sprint.starts_on, sprint.ends_on = min(sprint.starts_on or last_day, last_day), last_day
    sprint.state, sprint.name_in_tracker = Sprint.State.CLOSED, board.sprint_in_tracker
    sprint.save()

    finished = list(sprint_work(board).filter(is_open=False).select_related("holder").defer("description"))
    change.watch_items(finished, *PLACE_FIELDS)
    for item in finished:
        leave_sprint(item, item.holder)
        item.finished_in = sprint
    save_rows(finished, PLACE_FIELDS)

    # A velocity of 0 would let nothing be planned. It usually means that the team does not estimate.
    if velocity := velocity_limit([closed.finished_points or 0 for closed in closed_sprints(board)]):
        board.velocity = min(velocity, MAX_POINTS)
