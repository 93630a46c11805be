"""A board's proposals, under `/api/v1/`."""

from uuid import UUID

from pydantic import Field
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from planning.boards.api.base import BoardAPIView
from planning.proposals import reviews
from planning.proposals.shapes import ProposalDetail, ProposalSummary
from sprintboard.accounts.callers import caller_of
from sprintboard.web.endpoints import PAGE, Body, endpoint, page_of, paged, read_storable


class ProposalVerdict(Body):
    comment: str = Field(default="", description="The agent can read it.")


class ProposalAcceptance(ProposalVerdict):
    fingerprint: str = Field(
        description="Of the `trial` that you read. 409 if it would now do anything else."
    )
    keys: list[str] | None = Field(default=None, description="Only the changes to these stories.")


class ProposalListView(BoardAPIView):
    @endpoint("list_proposals", page_of(ProposalSummary), parameters=[PAGE])
    def get(self, request: Request, board_id: UUID) -> Response:
        """What agents have proposed, newest first."""
        return paged(request, self.get_board().agent_proposals.all(), ProposalSummary.model_validate)

    @endpoint(
        "propose_changes", ProposalDetail, status=status.HTTP_201_CREATED, request=reviews.ProposalDraft
    )
    def post(self, request: Request, board_id: UUID) -> Response:
        """Propose commands for a member to review. The board does not change."""
        board = self.get_board()
        draft = read_storable(reviews.ProposalDraft, request.data)
        proposal = reviews.propose(board, draft, author=caller_of(request).require_user())
        return Response(ProposalDetail.of(proposal), status=status.HTTP_201_CREATED)


class ProposalDetailView(BoardAPIView):
    @endpoint("read_proposal", ProposalDetail)
    def get(self, request: Request, board_id: UUID, proposal_id: UUID) -> Response:
        """A proposal, as a diff against the board as it stands."""
        return Response(ProposalDetail.of(reviews.find_proposal(self.get_board(), proposal_id)))


class AcceptView(BoardAPIView):
    @endpoint("accept_proposal", ProposalDetail, request=ProposalAcceptance)
    def post(self, request: Request, board_id: UUID, proposal_id: UUID) -> Response:
        """Make all or some of its changes, as one change to undo."""
        proposal = reviews.find_proposal(self.get_board(), proposal_id)
        body, user = read_storable(ProposalAcceptance, request.data), caller_of(request).user
        reviews.accept(proposal, body.fingerprint, body.keys, by=user, comment=body.comment)
        return Response(ProposalDetail.of(proposal))


class DeclineView(BoardAPIView):
    @endpoint("decline_proposal", ProposalDetail, request=ProposalVerdict)
    def post(self, request: Request, board_id: UUID, proposal_id: UUID) -> Response:
        """Close it, and change nothing."""
        proposal = reviews.find_proposal(self.get_board(), proposal_id)
        body, user = read_storable(ProposalVerdict, request.data), caller_of(request).user
        reviews.decline(proposal, by=user, comment=body.comment)
        return Response(ProposalDetail.of(proposal))
