import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from planning.boards.importing.storing import store_backlog
from planning.boards.importing.uploads import create_upload
from planning.boards.planning.proposals import propose
from planning.boards.team.setup import Team, Teammate, set_team
from sprintboard.accounts.access import home_workspace
from sprintboard.backlogs.reader import read_backlog

BOARD_ROUTES = ("items/", "links/", "team/", "audit/", "plan/", "plan.csv", "history/", "sprints/")


def fill(owner, size):
    """Adds `size` previews and a board with `size` stories, people and links."""
    rows = [f"{number},Story,P{number},2,Now,OUT-{number}" for number in range(size)]
    export = "\n".join(["ID,Title,Assignee,Points,Sprint,Blocked by", *rows]).encode()
    uploads = [create_upload(owner, SimpleUploadedFile("export.csv", export)) for _ in range(size)]
    board = store_backlog(home_workspace(owner), f"size {size}", read_backlog(export)).board
    set_team(board, Team(members=[Teammate(name=f"P{number}", capacity=1) for number in range(size)]))
    propose(board)
    assert board.links.count() == size
    return {"board": board.pk, "upload": uploads[-1].pk}


@pytest.mark.parametrize(
    "route",
    [
        "/boards/",
        "/imports/{upload}/",
        "/api/v1/boards/",
        *(f"/api/v1/boards/{{board}}/{route}" for route in BOARD_ROUTES),
    ],
)
def test_queries_do_not_grow_with_the_rows(admin_client, admin_user, route):
    counts = []
    for size in (1, 5):
        url = route.format(**fill(admin_user, size))
        with CaptureQueriesContext(connection) as queries:
            response = admin_client.get(url)
            assert (response.status_code, bool(response.getvalue())) == (200, True)
        counts.append(len(queries))
    assert counts[0] == counts[1]
