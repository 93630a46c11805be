import pytest

from planning.boards.importing.storing import store_backlog
from sprintboard.accounts.access import home_workspace
from sprintboard.backlogs.reader import read_backlog


@pytest.fixture
def import_board(admin_user):
    """Imports a board whose items, SHOP-1 and up, all have like titles."""

    def import_board(items, name="shop"):
        rows = [f"SHOP-{number},The receipt prints {number} times" for number in range(1, items + 1)]
        backlog = read_backlog("\n".join(["ID,Title", *rows]).encode())
        return store_backlog(home_workspace(admin_user), name, backlog).board

    return import_board
