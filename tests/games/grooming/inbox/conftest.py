import pytest

from tests.games.grooming.inbox.trackers import made_up_pack


@pytest.fixture(scope="session")
def pack(tmp_path_factory):
    path = tmp_path_factory.mktemp("packs") / "shop.pack"
    path.write_bytes(made_up_pack().content)
    return path
