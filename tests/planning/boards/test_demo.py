from datetime import date, timedelta

import pytest
from django.core.cache import cache

from planning.boards.models import Board
from planning.demo import workspace
from planning.demo.backlog import demo_export
from sprintboard.accounts.models import Workspace
from sprintboard.backlogs.reader import read_backlog
from tests.planning.boards.lead import Lead, text_of
from tests.support import routes

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _guests_may_play(settings):
    settings.GUEST_PLAY = True
    cache.clear()


def open_demo(client):
    lead = Lead(client)
    lead.board_id = client.post("/demo/")["Location"].split("/")[2]
    return lead


def test_a_guest_sees_every_chart_and_can_open_every_page_and_change_the_plan(client):
    guest = open_demo(client)
    page = guest.page("forecast/")
    assert page.text.count('<figure class="plot">') == 4
    assert "Will Sprint 14 finish?" in text_of(page)
    report = guest.api("GET", "forecast/")
    assert len(report["history"]) >= 26
    assert (report["warnings"], len(report["epics"])) == ([], 4)
    assert 0.2 < report["sprint"]["chance"] < 0.8
    assert f"· {report['sprint']['working_days']} working days left" in text_of(guest.page())
    assert guest.api("POST", "plan/?likely=true")["forecast"]["chance"] >= 0.85
    guest.api("POST", "plan/apply/")
    assert guest.api("GET", "forecast/")["sprint"]["chance"] >= 0.85
    guest.api("POST", f"sprints/{guest.board.sprints.get(state='active').pk}/close/")
    assert "Will Sprint 15 finish?" in text_of(guest.page("forecast/"))

    prefix = "boards/<uuid:board_id>/"
    pages = [route.removeprefix(prefix) for route, _ in routes() if route.startswith(prefix)]
    statuses = {page: guest.page(page).status_code for page in pages if "<" not in page}
    assert {page for page, status in statuses.items() if status in (401, 403)} == set()


def test_a_guest_reviews_the_demos_proposal_and_keeps_the_demo_after_signing_in(client, admin_user):
    guest = open_demo(client)
    address = f"proposals/{guest.api('GET', 'proposals/')['results'][0]['id']}/"
    trial = guest.api("GET", address)["trial"]
    assert trial["chance_before"] < 0.85 <= trial["chance_after"]
    keys = [story["key"] for story in trial["stories"]]
    page = text_of(guest.page(address, {"accept": "", "fingerprint": trial["fingerprint"], "key": keys}))
    assert "From the demo's script," in page
    assert "Accepted by a guest," in page

    client.force_login(admin_user)
    assert open_demo(client).board_id == guest.board_id
    assert [board["id"] for board in guest.api("GET", "/api/v1/boards/")["results"]] == [guest.board_id]
    assert guest.api("GET", "forecast/")["sprint"]["chance"] == trial["chance_after"]
    client.logout()
    guest.api("GET", address, status=401)


@pytest.mark.parametrize("weekday", range(7))
def test_the_export_reads_cleanly_and_has_no_future_on_any_day(weekday):
    today = date(2026, 6, 1) + timedelta(weekday)
    backlog = read_backlog(demo_export(today))
    assert backlog.warnings == []
    times = [time for item in backlog.items for time in (item.created, item.started, item.finished) if time]
    assert max(times).date() < today


def test_a_guests_demo_cannot_be_deleted_and_closes_with_guest_play(client, settings):
    guest = open_demo(client)
    assert guest.page("delete/", {}).status_code == 403
    settings.GUEST_PLAY = False
    assert (guest.page().status_code, client.post("/demo/").status_code) == (401, 401)


def test_a_users_demo_is_their_own_and_a_second_click_makes_no_other(admin_client, client):
    owner = open_demo(admin_client)
    assert open_demo(admin_client).board_id == owner.board_id
    assert client.get(f"/boards/{owner.board_id}/forecast/").status_code == 401
    owner.api("DELETE", "")
    assert open_demo(admin_client).board_id != owner.board_id


def test_guests_demos_are_bounded_in_number_and_in_rate(client, monkeypatch):
    monkeypatch.setattr(workspace, "MAX_GUEST_DEMOS", 1)
    monkeypatch.setattr(workspace, "DEMOS_PER_MINUTE", 2)
    for _ in range(2):
        latest = open_demo(client)
        client.cookies.clear()
    assert (str(Board.objects.get().pk), Workspace.objects.count()) == (latest.board_id, 1)
    assert client.post("/demo/").status_code == 429
