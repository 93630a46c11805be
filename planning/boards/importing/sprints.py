"""Which sprint an export says that the team is in."""

from collections import Counter

from planning.boards.models import Board, Item
from planning.boards.sprints.selectors import names_closed_here
from sprintboard.backlogs.items import Backlog
from sprintboard.backlogs.meanings import State


def guess_sprint(backlog: Backlog) -> str:
    """The sprint that holds the most unfinished work, or '' if none holds any."""
    return _most_common([sprints[-1] for sprints in _sprints_of_open_work(backlog)])


def sprint_to_offer(board: Board, stored_items: list[Item], backlog: Backlog) -> str:
    """The sprint that the tracker has moved on to, or '' if the board's is still current."""
    sprint = _trackers_sprint(board, stored_items, backlog)
    # The board may be ahead of the tracker.
    return "" if sprint in names_closed_here(board) else sprint


def _trackers_sprint(board: Board, stored_items: list[Item], backlog: Backlog) -> str:
    if "sprints" not in backlog.known_fields():
        return board.offered_sprint
    current = board.sprint_names
    open_work = _sprints_of_open_work(backlog)
    remaining = sum(sprints[-1] in current for sprints in open_work)
    # Closing a sprint in Jira adds the next one to each story that is carried over.
    carried = [sprints[-1] for sprints in open_work if sprints[-1] not in current and current & set(sprints)]
    if len(carried) > remaining:
        return _most_common(carried)
    if remaining:
        return ""
    # A sprint that the tracker has never had may be one that the lead is planning ahead.
    seen = {name for item in stored_items for name in item.sprints}
    guess = guess_sprint(backlog)
    return guess if seen & current or guess not in seen or guess == board.offered_sprint else ""


def _sprints_of_open_work(backlog: Backlog) -> list[tuple[str, ...]]:
    found = [row.sprints for row in backlog.items if row.sprints and row.state != State.FINISHED]
    if backlog.format == "azure_devops":
        # An iteration path of one part is the project's backlog.
        return [sprints for sprints in found if "\\" in sprints[-1]]
    return found


def _most_common(names: list[str]) -> str:
    return Counter(names).most_common(1)[0][0] if names else ""
