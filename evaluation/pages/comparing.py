"""The part of a run's page that compares it with another run."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest

from evaluation.models import Run
from evaluation.pages.paging import named_page
from evaluation.results.comparison import compare, sharing_boards
from evaluation.results.progress import progress_of_runs
from evaluation.runs import access
from sprintboard.accounts.callers import Caller
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import NotFound

RIVALS_PER_PAGE = 10


def pairing_context(request: HttpRequest, caller: Caller, run: Run) -> dict[str, Any]:
    rivals = named_page(request, "rivals", sharing_boards(run, access.listed_runs(caller)), RIVALS_PER_PAGE)
    progress = progress_of_runs(list(rivals.page))
    context = {"rivals": rivals, "rows": [(rival, progress[rival.pk]) for rival in rivals.page]}
    if not (other_id := request.GET.get("against")):
        return context
    try:
        other = access.find_run(caller, UUID(other_id))
        return context | {"other": other, "comparison": compare(run, other)}
    except InvalidInput as error:
        return context | {"error": str(error)}
    except (ValueError, NotFound):
        return context | {"error": "There is no such run to compare with."}
