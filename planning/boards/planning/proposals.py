"""The planner's suggestion for a board, as a list of changes that can be applied one by one.

A suggestion fits one revision of the board. After any other change it is outdated, and cannot be applied.
"""

import hashlib
import json
from collections.abc import Sequence

from planning.boards import history
from planning.boards.forecasting.reports import likely_limit
from planning.boards.models import Board, Proposal
from planning.boards.owners import PLACE_FIELDS
from planning.boards.planning.board_slice import BoardSlice
from planning.boards.planning.comparison import Comparison, ProposedChange
from planning.boards.selectors import with_description_preview
from planning.boards.team.setup import require_team
from planning.boards.writing.changing import lock_board
from planning.boards.writing.pieces import save_rows, upsert_rows
from planning.boards.writing.reading import begin_reading
from sprintboard.domain.planner.suggestion import suggest
from sprintboard.errors import InvalidInput, shorten
from sprintboard.web.errors import Conflict

OUTDATED = "The board has changed since this plan was suggested, so it was not applied. Ask for it again."


def propose(board: Board, *, likely: bool = False) -> Proposal:
    """Runs the planner and stores its suggestion. The board is not locked while the planner runs.

    With `likely`, the plan holds no more than the team is 85% sure to finish in the days that are left.
    """
    begin_reading(board)
    version = (board.revision, board.large_writes)
    require_plannable(board)
    stories = with_description_preview(board.stories)
    whole = BoardSlice(board, sorted(stories, key=lambda item: (not item.rank, item.rank, item.position)))
    if likely:
        _limit_to_what_is_likely(whole)
    pins = {key: item.pin for key, item in whole.items.items() if item.pin is not None}
    suggestion = suggest(whole.sprint, whole.plan, pins)
    fields = {
        "holders": suggestion.holders,
        "reasons": list(suggestion.reasons.items()),
        "gap": suggestion.gap,
        "revision": board.revision,
        "likely": likely,
        "applied": "",
    }
    with lock_board(board):
        if (board.revision, board.large_writes) != version:
            raise Conflict("The board changed while the plan was being made. Ask for it again.")
        proposal = Proposal(board=board, **fields)
        upsert_rows([proposal], list(fields), unique=["board"])
    return proposal


def require_plannable(board: Board) -> None:
    require_team(board)
    if not board.stories.exists():
        raise Conflict("The board has no unfinished stories to plan.")


def _limit_to_what_is_likely(whole: BoardSlice) -> None:
    sprint, limit = whole.sprint, likely_limit(whole)
    if sprint.velocity is None or limit < sprint.velocity:
        sprint.velocity, sprint.velocity_name = limit, "85% limit"


def find_proposal(board: Board) -> Proposal:
    proposal = Proposal.objects.filter(board=board).first()
    if proposal is None:
        raise Conflict("There is no suggested plan. Ask for one first.")
    return proposal


def is_current(proposal: Proposal, board: Board) -> bool:
    return proposal.revision == board.revision


class AlreadyApplied(Conflict):
    """The request is a repeat, as from a double click."""


def apply_proposal(
    board: Board, keys: Sequence[str] | None = None, *, expected_revision: int | None = None
) -> list[str]:
    """Makes the changes to these stories, or all of the changes, as one to undo. Returns what each did.

    `expected_revision` is that of the suggestion that the caller saw, which another may have replaced.
    """

    def keep_the_rest_valid() -> None:
        applied = _request(board.revision - 1, keys or ())
        Proposal.objects.filter(board=board).update(revision=board.revision, applied=applied)

    with lock_board(board):
        proposal = find_proposal(board)
        if keys and expected_revision is not None and _is_repeat(proposal, board, expected_revision, keys):
            raise AlreadyApplied("Those changes have already been applied.")
        if not is_current(proposal, board) or expected_revision not in (None, board.revision):
            raise Conflict(OUTDATED)
        comparison = Comparison(board, proposal)
        chosen = _choose(comparison.changes(), keys)
        summary = f"The suggested plan's {len(chosen)} changes." if chosen[1:] else chosen[0].confirmation
        items = comparison.current.place(proposal.holders, [one.key for one in chosen])
        with history.record(board, summary, rows=len(items), last_writes=keep_the_rest_valid) as change:
            change.watch_items(items, *PLACE_FIELDS)
            save_rows(items, PLACE_FIELDS)
    return [one.confirmation for one in chosen]


def _is_repeat(proposal: Proposal, board: Board, revision: int, keys: Sequence[str]) -> bool:
    return is_current(proposal, board) and proposal.applied == _request(revision, keys)


def _request(revision: int, keys: Sequence[str]) -> str:
    return hashlib.sha256(json.dumps([revision, sorted(keys)]).encode()).hexdigest()


def _choose(pending: list[ProposedChange], keys: Sequence[str] | None) -> list[ProposedChange]:
    """The changes to these stories. A subtask and its parent change together, whichever is named."""
    story_of = {change.key: change.goes_with or change.key for change in pending}
    for key in keys or ():
        if key not in story_of:
            message = f"The suggested plan has no change left for '{shorten(key, 30)}'."
            raise InvalidInput(message, field="keys")
    stories = {story_of[key] for key in (story_of if keys is None else keys)}
    if not stories:
        raise InvalidInput("No change was chosen.", field="keys")
    return [change for change in pending if story_of[change.key] in stories]
