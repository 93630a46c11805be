import pytest
from django.test import Client

from planning.boards.importing.storing import store_backlog
from sprintboard.accounts.access import home_workspace
from sprintboard.backlogs.reader import read_backlog
from tests.planning.boards.lead import SHOP, Lead
from tests.support import Imported


@pytest.fixture
def board(server, owner, request):
    return Imported(server, owner, request.node.name[:100]).with_team()


@pytest.fixture
def lead(admin_client):
    return Lead(admin_client)


@pytest.fixture
def teammate(shop, django_user_model):
    """A second member of the lead's workspace."""
    user = django_user_model.objects.create_user("bo")
    shop.board.workspace.memberships.create(user=user, role="member")
    other = Lead(Client())
    other.client.force_login(user)
    other.board_id = shop.board_id
    return other


@pytest.fixture
def shop(lead, admin_user):
    """The lead, with a board that is planning Sprint 3."""
    lead.board_id = store_backlog(home_workspace(admin_user), "shop", read_backlog(SHOP.encode())).board.pk
    lead.set_team()
    return lead
