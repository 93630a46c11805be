"""The pages on which a member reviews what agents propose."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from planning.boards.access import board_for
from planning.proposals import reviews
from planning.proposals.models import AgentProposal
from planning.proposals.shapes import ProposalDetail
from sprintboard.accounts.callers import caller_of
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import Conflict

PAGE_SIZE = 50


@require_safe
def proposal_list(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    open_first = board.agent_proposals.order_by(F("closed").desc(nulls_first=True), "-created")
    context = {
        "board": board,
        "page": Paginator(open_first, PAGE_SIZE).get_page(request.GET.get("page")),
        "mcp_address": request.build_absolute_uri(reverse("board-mcp")),
    }
    return render(request, "proposals/list.html", context)


@never_cache
def proposal_page(request: HttpRequest, board_id: UUID, proposal_id: UUID) -> HttpResponse:
    board = board_for(request, board_id)
    proposal = reviews.find_proposal(board, proposal_id)
    if request.method == "POST":
        try:
            _decide(request, proposal)
            return redirect(proposal)
        except (InvalidInput, Conflict) as error:
            messages.error(request, str(error))
            proposal = reviews.find_proposal(board, proposal_id)
    detail = ProposalDetail.of(proposal)
    offered = [story.key for story in detail.trial.stories] if detail.trial else []
    applied = {story.key for story in detail.applied or ()}
    context = {
        "board": board,
        "proposal": proposal,
        "detail": detail,
        # A refused form comes back as it was filled in.
        "comment": request.POST.get("comment", ""),
        "ticked": request.POST.getlist("key") if request.method == "POST" else offered,
        "left_out": [story for story in detail.diff if story.key not in applied],
    }
    return render(request, "proposals/proposal.html", context)


def _decide(request: HttpRequest, proposal: AgentProposal) -> None:
    form, user = request.POST, caller_of(request).user
    comment = form.get("comment", "")
    if "accept" in form:
        reviews.accept(proposal, form.get("fingerprint", ""), form.getlist("key"), by=user, comment=comment)
        messages.success(request, "The changes are made. Undo takes them all back.")
    elif "decline" in form:
        reviews.decline(proposal, by=user, comment=comment)
    else:
        raise InvalidInput("Choose to accept or to decline.")
