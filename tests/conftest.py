import shutil

import pytest
from django.db import connection
from hypothesis import settings

from sprintboard.games.core.registry import game_names, get_game
from sprintboard.web.jobs import shutting_down
from tests.support import Server, migrated_file

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, the tests' database starts as a migrated copy."""
    if connection.vendor != "sqlite":
        return False
    shutil.copy(migrated_file(), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(scope="session", params=game_names())
def game(request):
    return get_game(request.param)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(scope="session")
def owner(server):
    return {"Authorization": f"Bearer {server.token('olive')}"}


@pytest.fixture(scope="session")
def outsider(server):
    return {"Authorization": f"Bearer {server.token('otto')}"}


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def shut_down():
    """Call it to have this process act as a worker does after SIGTERM."""
    yield shutting_down.set
    shutting_down.clear()
