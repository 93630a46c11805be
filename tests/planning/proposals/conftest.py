import pytest
from django.test import Client

from planning.boards.importing.storing import store_backlog
from planning.boards.team.setup import Team, set_team
from sprintboard.accounts.access import home_workspace
from sprintboard.accounts.tokens import issue_token
from sprintboard.backlogs.reader import read_backlog
from tests.planning.boards.lead import Lead
from tests.support import EXPORT, TEAM

BACKLOG = read_backlog(EXPORT.encode())


@pytest.fixture
def lead(admin_client, admin_user):
    board = store_backlog(home_workspace(admin_user), "cafe", BACKLOG).board
    set_team(board, Team(members=TEAM))
    lead = Lead(admin_client)
    lead.board_id = str(board.pk)
    return lead


@pytest.fixture
def agent_of(lead):
    """Makes a function that calls a tool on the lead's board. It gives the answer, or the error's text."""

    def connect(user):
        client = Client(headers={"Authorization": f"Bearer {issue_token(user, 'Planner', 'propose')}"})

        def call(name, **arguments):
            on_board = {} if name == "list_boards" else {"board_id": lead.board_id}
            params = {"name": name, "arguments": on_board | arguments}
            request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
            result = client.post("/boards/mcp", request, "application/json").json()["result"]
            return result["content"][0]["text"] if result["isError"] else result["structuredContent"]

        return call

    return connect


@pytest.fixture
def agent(agent_of, admin_user):
    return agent_of(admin_user)
