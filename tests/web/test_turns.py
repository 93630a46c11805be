import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from planning.boards.importing.worker import waiting_uploads
from planning.boards.models import Upload
from planning.boards.tasks import imports
from sprintboard.accounts.workspaces import create_workspace
from sprintboard.web.jobs import Lease, all_queues, release_all
from sprintboard.web.turns import Turns


@pytest.fixture
def queued(django_user_model, monkeypatch):
    """Three imports of Ada's, and then one of Bo's."""
    monkeypatch.setattr(imports, "_turns", Turns(imports.threads))
    uploads = {}
    for name in ("ada 1", "ada 2", "ada 3", "bo 1"):
        owner, _ = django_user_model.objects.get_or_create(username=name.split()[0])
        workspace = create_workspace(owner, name)
        uploads[name] = Upload.objects.create(
            owner=owner, workspace=workspace, board_name=name, state="queued", summary={"items": 1}
        )
    return uploads


def test_owners_are_served_in_turn_as_their_places_said(queued, monkeypatch):
    places = {name: imports.place_in_line(upload) for name, upload in queued.items()}
    served = []
    monkeypatch.setattr(
        imports, "_work", lambda batch: served.append(Lease.claim(batch[0]) and str(batch[0]))
    )
    while imports.take_turn():
        pass
    assert served == sorted(places, key=places.get) == ["ada 1", "bo 1", "ada 2", "ada 3"]
    assert imports.place_in_line(queued["bo 1"]) is None


@pytest.mark.django_db(transaction=True)
def test_one_owners_long_work_leaves_a_thread_for_others(queued, monkeypatch):
    begun, ended, served = threading.Event(), threading.Event(), []

    def work(batch):
        served.append(Lease.claim(batch[0]) and str(batch[0]))
        if not begun.is_set():
            begun.set()
            ended.wait(60)

    monkeypatch.setattr(imports, "_work", work)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(imports.take_turn)
        begun.wait(60)
        turns = [imports.take_turn(), imports.take_turn()]
        ended.set()
    assert (turns, served) == ([True, False], ["ada 1", "bo 1"])


def test_an_import_shows_its_place(queued, client):
    upload = queued["bo 1"]
    client.force_login(upload.owner)
    assert client.get(f"/api/v1/imports/{upload.pk}/").json()["place_in_line"] == 2
    assert "It is number 2 in line." in client.get(upload.get_absolute_url()).text


def test_at_shutdown_nothing_is_claimed_and_what_is_held_is_given_back(queued, shut_down):
    held = Lease.claim(queued["ada 1"])
    shut_down()
    assert not imports.take_turn()
    assert (Lease.claim(queued["ada 2"]), Lease.claim_batch(waiting_uploads(), 2)) == (None, None)
    release_all()
    assert (waiting_uploads().count(), held.renew()) == (4, False)


def test_every_apps_tasks_are_found():
    names = {queue.name for queue in all_queues()}
    assert names >= {"play_runs", "finish_runs", "grade_episodes", "import_uploads", "find_duplicates"}
