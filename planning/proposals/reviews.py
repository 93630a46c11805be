"""A proposal's life. Callers find the board, and so check the role, in `planning.boards.access`."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Annotated, NamedTuple
from uuid import UUID

from django.contrib.auth.models import User
from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from pydantic_core import to_jsonable_python

from planning.boards.models import Board
from planning.boards.planning.moves import save_moves, work_out_moves
from planning.boards.writing.changing import LastWrites, lock_board
from planning.proposals.models import MAX_TITLE, AgentProposal
from planning.proposals.trial import StoryDiff, Trial, diff_stories, fingerprint_of, story_of, try_commands
from sprintboard.accounts import quotas
from sprintboard.domain.work import fold_key
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import storable
from sprintboard.web.errors import Conflict, Forbidden, NotFound

MAX_COMMANDS = 200
MAX_TEXT = 5_000
# Only a guest's demo lets someone with no account review.
GUEST = "a guest"

Commands = Annotated[
    list[str], Field(min_length=1, max_length=MAX_COMMANDS, description="Such as 'ASSIGN SHOP-4 Dana'.")
]


class ProposalDraft(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TITLE)]
    reasoning: str = Field(default="", max_length=MAX_TEXT, description="Why, for the reviewer. Plain text.")
    commands: Commands


class Review(NamedTuple):
    """An open proposal beside the board as it stands. It has either a trial or an obstacle."""

    trial: Trial | None
    obstacle: str | None = None
    changed_since: tuple[str, ...] = ()
    """Stories to which it would now do something other than what was proposed."""


def propose(
    board: Board, draft: ProposalDraft, *, author: User | None, agent_name: str = ""
) -> AgentProposal:
    with lock_board(board):
        return _store(board, draft, author, agent_name)


def _store(board: Board, draft: ProposalDraft, author: User | None, agent_name: str) -> AgentProposal:
    stories = diff_stories(board, draft.commands)
    if not stories:
        raise InvalidInput("These commands would change nothing.", field="commands")
    waiting = board.agent_proposals.waiting()
    # A client that sends again after a timeout gets its first proposal back.
    fields = {name: getattr(draft, name) for name in ProposalDraft.model_fields}
    if earlier := waiting.filter(author=author, **fields).first():
        return earlier
    quotas.OPEN_PROPOSALS.require_room(waiting.count())
    quotas.PROPOSALS.require_room(board.agent_proposals.count())
    return board.agent_proposals.create(
        **fields,
        diff=to_jsonable_python(stories),
        author=author,
        author_name=author.username if author else "",
        agent_name=agent_name,
    )


def find_proposal(board: Board, proposal_id: UUID) -> AgentProposal:
    proposal = board.agent_proposals.filter(pk=proposal_id).first()
    if proposal is None:
        raise NotFound("There is no such proposal.")
    return proposal


def review(proposal: AgentProposal) -> Review:
    try:
        trial = try_commands(proposal.board, proposal.commands)
    except InvalidInput as error:
        return Review(None, str(error))
    if not trial.stories:
        return Review(None, "The board already has all of these changes.")
    proposed = {story.key: story.changes for story in map(StoryDiff.model_validate, proposal.diff)}
    changed = tuple(story.key for story in trial.stories if story.changes != proposed.get(story.key))
    return Review(trial, changed_since=changed)


def accept(
    proposal: AgentProposal,
    fingerprint: str,
    keys: Collection[str] | None,
    *,
    by: User | None,
    comment: str = "",
) -> None:
    """Makes the changes to these stories, or to all, as one change to undo.

    `fingerprint` is that of the diff that the reviewer saw. Nothing is done that it did not show.
    """
    board = proposal.board
    with _closing(proposal, AgentProposal.State.ACCEPTED, by, comment) as close:
        try:
            whole = diff_stories(board, proposal.commands)
        except InvalidInput as error:
            raise Conflict(f"This proposal no longer fits the board. {error}") from None
        if not whole or fingerprint_of(whole) != fingerprint:
            raise Conflict("These stories have changed since you read the diff, so nothing was done.")
        commands, stories = (proposal.commands, whole) if keys is None else _part(proposal, whole, keys)
        proposal.applied = to_jsonable_python(stories)
        items = work_out_moves(board, commands, field="commands").items
        save_moves(board, items, f"Accepted '{proposal.title}', from {proposal.byline}.", close)


def decline(proposal: AgentProposal, *, by: User | None, comment: str = "") -> None:
    with _closing(proposal, AgentProposal.State.DECLINED, by, comment) as close:
        close()


def withdraw(proposal: AgentProposal, *, by: User) -> None:
    if proposal.author_id != by.pk:
        raise Forbidden("Only its author can withdraw a proposal.")
    with _closing(proposal, AgentProposal.State.WITHDRAWN, by, "") as close:
        close()


def _part(
    proposal: AgentProposal, whole: list[StoryDiff], keys: Collection[str]
) -> tuple[list[str], list[StoryDiff]]:
    """The commands for these stories, and what they do, which must be what they do in the whole."""
    offered = {fold_key(story.key): story for story in whole if story.is_named}
    for key in keys:
        if fold_key(key) not in offered:
            raise InvalidInput(f"The proposal has no change for '{shorten(key, 30)}'.", field="keys")
    chosen = {fold_key(key) for key in keys}
    if not chosen:
        raise InvalidInput("No change was chosen.", field="keys")
    if chosen == offered.keys():
        return proposal.commands, whole
    commands = [command for command in proposal.commands if story_of(command) in chosen]
    stories = diff_stories(proposal.board, commands)
    is_as_shown = all(story in whole for story in stories)
    if not (is_as_shown and all(offered[key] in stories for key in chosen)):
        raise InvalidInput(
            "A subtask and its parent change together, so choose both or neither.", field="keys"
        )
    return commands, stories


@contextmanager
def _closing(proposal: AgentProposal, state: str, by: User | None, comment: str) -> Iterator[LastWrites]:
    """Gives what closes it. Under the board's lock, so that of two reviewers only one decides."""
    if len(comment) > MAX_TEXT:
        raise InvalidInput(f"A comment is at most {MAX_TEXT:,} characters.", field="comment")

    def close() -> None:
        proposal.state, proposal.comment = state, storable(comment).strip()
        proposal.closed, proposal.closed_by = timezone.now(), by.username if by else GUEST
        proposal.save()

    with lock_board(proposal.board):
        proposal.refresh_from_db(fields=["state", "closed_by"])
        if not proposal.is_open:
            raise Conflict(f"This proposal was already {proposal.state}, by {proposal.closed_by}.")
        yield close
