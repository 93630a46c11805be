"""Tells an open page whether its board has changed. `static/sprintboard/live.js` asks every few seconds."""

from uuid import UUID

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from planning.boards import history
from planning.boards.access import board_for


@never_cache
@require_GET
def revision(request: HttpRequest, board_id: UUID) -> JsonResponse:
    board = board_for(request, board_id)
    is_news = request.GET.get("seen") != str(board.revision)
    change = history.latest_change(board) if is_news else None
    # A move that changed nothing raises the revision too, and is no news.
    news = history.describe(change) if change and change.revision == board.revision else ""
    return JsonResponse({"revision": board.revision, "news": news})
