"""The tools that propose changes, and follow what becomes of them."""

from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from planning.proposals import reviews
from planning.proposals.mcp.tool import Agent, BoardTool, PageNumber, one_page
from planning.proposals.models import AgentProposal
from planning.proposals.shapes import ProposalDetail, ProposalSummary
from planning.proposals.trial import try_commands
from sprintboard.accounts.models import Role
from sprintboard.domain.commands import EDIT_COMMANDS

_USAGES = "\n".join(f"{command.usage}: {command.summary}" for command in EDIT_COMMANDS.values())
Commands = Annotated[reviews.Commands, Field(description=f"Run in order. An id is a story's key.\n{_USAGES}")]


class TryChanges(BoardTool):
    """See what commands would do to the stories, loads, audit and chance of finishing. Nothing is kept."""

    name = "try_changes"
    commands: Commands

    def call(self, agent: Agent) -> dict[str, Any]:
        trial = try_commands(self.get_board(agent, Role.MEMBER), self.commands)
        return trial.model_dump(exclude={"fingerprint"})


class ProposeChanges(reviews.ProposalDraft, BoardTool):
    """Propose commands. The board changes only if a member accepts them, at the answer's review_url."""

    name = "propose_changes"
    commands: Commands

    def call(self, agent: Agent) -> dict[str, Any]:
        board, token = self.get_board(agent, Role.MEMBER), agent.token
        return _describe(agent, reviews.propose(board, self, author=token.user, agent_name=token.name))


class ListProposals(BoardTool):
    """List a board's proposals, newest first, with their states and the reviewers' comments."""

    name = "list_proposals"
    page: PageNumber = 1

    def call(self, agent: Agent) -> dict[str, Any]:
        proposals = self.get_board(agent).agent_proposals.all()
        return one_page(proposals, self.page, ProposalSummary.model_validate)


class ReadProposal(BoardTool):
    """Read a proposal: whether it still fits the board, or which of its changes were accepted."""

    name = "read_proposal"
    proposal_id: UUID

    def call(self, agent: Agent) -> dict[str, Any]:
        return _describe(agent, reviews.find_proposal(self.get_board(agent), self.proposal_id))


class WithdrawProposal(BoardTool):
    """Withdraw an open proposal of your own."""

    name = "withdraw_proposal"
    proposal_id: UUID

    def call(self, agent: Agent) -> dict[str, Any]:
        proposal = reviews.find_proposal(self.get_board(agent, Role.MEMBER), self.proposal_id)
        reviews.withdraw(proposal, by=agent.token.user)
        return _describe(agent, proposal)


def _describe(agent: Agent, proposal: AgentProposal) -> dict[str, Any]:
    review_url = agent.full_address(proposal.get_absolute_url())
    return ProposalDetail.of(proposal).model_dump() | {"review_url": review_url}


TOOLS = (TryChanges, ProposeChanges, ListProposals, ReadProposal, WithdrawProposal)
