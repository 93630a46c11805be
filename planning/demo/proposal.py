"""The demo's proposal. A script reads the board as an agent would, so the demo needs no model."""

from collections.abc import Iterator
from itertools import islice
from statistics import median_low
from typing import NamedTuple

from planning.boards.forecasting.alike import alike_stories
from planning.boards.models import Board
from planning.proposals.reviews import ProposalDraft, propose
from sprintboard.backlogs.meanings import State

AUTHOR = "the demo's script"
TITLE = "Lighten the sprint, and size two new stories"


class _Change(NamedTuple):
    command: str
    reason: str


def leave_proposal(board: Board) -> None:
    changes = [_lighten_sprint(board), *islice(_estimates(board), 2)]
    draft = ProposalDraft(
        title=TITLE,
        reasoning="\n".join(change.reason for change in changes),
        commands=[change.command for change in changes],
    )
    propose(board, draft, author=None, agent_name=AUTHOR)


def _lighten_sprint(board: Board) -> _Change:
    story = board.stories.filter(in_sprint=True, state=State.OPEN.value).latest("estimate", "position")
    reason = f"{story.key} is the sprint's largest story that nobody has started."
    return _Change(f"REMOVE_FROM_SPRINT {story.handle}", reason)


def _estimates(board: Board) -> Iterator[_Change]:
    for story in board.stories.filter(estimate=None):
        if sizes := [alike.points for alike in alike_stories(board, story.key) if alike.points]:
            points = f"{median_low(sizes):g}"
            reason = f"The finished stories that are most like {story.key} have a median size of {points}."
            yield _Change(f"ESTIMATE {story.handle} {points}", reason)
