"""The product game's own browser views. Its board is drawn by the shared play page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from planning.products import handover
from planning.products.editor.drafts import action_from
from sprintboard.accounts.callers import caller_of
from sprintboard.episodes.pages.visitor import remember
from sprintboard.games.core.match import BadMove
from sprintboard.games.product.game import GAME
from sprintboard.games.product.reading.submission import MAX_DOCUMENT, read_submission
from sprintboard.games.product.roles import DOCUMENTS


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """The draft as it would be stored, or why it cannot be read. It is not a step, and grades nothing."""
    caller_of(request).require_player()
    posted = action_from(request.POST)
    content, refusal = posted["content"][:MAX_DOCUMENT], ""
    document = next((name for name in DOCUMENTS if name == request.POST.get("document")), None)
    if document:
        try:
            action = GAME.read_action(posted)
            content = read_submission(document, action.content, action.items).content
        except BadMove as error:
            refusal = str(error)
    return render(request, "product/preview.html", {"content": content, "refusal": refusal})


@require_POST
def sprint_board(request: HttpRequest, episode_id: UUID) -> HttpResponse:
    episode = handover.start_first_sprint(caller_of(request), episode_id)
    remember(request, episode)
    return redirect(episode)


@require_POST
def campaign(request: HttpRequest, episode_id: UUID) -> HttpResponse:
    episode = handover.start_campaign(caller_of(request), episode_id)
    remember(request, episode)
    return redirect(episode)
