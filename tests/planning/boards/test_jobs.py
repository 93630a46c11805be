import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from issues.packs import making
from planning.boards import jobs, tasks
from planning.boards.importing import uploads
from planning.boards.models import Job, Upload, UploadPart
from planning.boards.planning import asking
from tests.planning.boards.lead import SHOP, text_of, work_off_jobs


@pytest.fixture(autouse=True)
def nothing_is_done_at_once(monkeypatch):
    monkeypatch.setattr(asking, "MAX_STORIES_PLANNED_AT_ONCE", 0)
    monkeypatch.setattr(uploads, "MAX_BYTES_READ_AT_ONCE", 0)


def test_equal_requests_for_one_revision_share_a_plan(shop, teammate):
    for person in (shop, teammate):
        assert person.api("POST", "plan/request/", status=202) == {
            "status": "waiting",
            "place": 1,
            "error": None,
        }
    assert shop.api("POST", "plan/") == teammate.api("POST", "plan/")
    assert (Job.objects.count(), shop.api("GET", "plan/request/")["status"]) == (1, "done")
    shop.move("ESTIMATE S-7 1")
    assert not shop.api("POST", "plan/")["outdated"]
    assert Job.objects.count() == 2


def test_people_take_turns_and_each_has_a_limit(shop, teammate, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_WAITING", 2)
    for points, status in ((1, 202), (3, 202), (5, 429)):
        shop.move(f"ESTIMATE S-7 {points}")
        shop.api("POST", "plan/request/", status=status)
    assert "number 2 in line" in text_of(teammate.page("plan/", {}))
    work_off_jobs()
    assert teammate.client.get(f"/boards/{shop.board_id}/plan/", headers={"HX-Request": "true"})["HX-Refresh"]
    assert "Apply the ticked changes" in text_of(teammate.page("plan/"))


def test_with_no_worker_the_request_says_so(shop, monkeypatch):
    monkeypatch.setattr(jobs, "NO_WORKER_SECONDS", -1)
    assert "No worker" in shop.api("POST", "plan/", status=503)["error"]["message"]


def test_a_workers_refusal_reaches_the_request_and_the_page(shop):
    asked = shop.api("POST", "plan/request/?likely=true", status=202)
    Job.objects.update(claims=jobs.MAX_CLAIMS, lease_ends=timezone.now())
    assert "3 workers stopped" in shop.api("POST", "plan/?likely=true", status=503)["error"]["message"]
    assert (asked["status"], shop.api("GET", "plan/request/")["status"]) == ("waiting", "failed")
    assert "No plan was made. 3 workers stopped" in text_of(shop.page("plan/"))


def test_a_worker_previews_a_file_and_one_that_it_refuses_is_not_kept(lead):
    refused = lead.client.post("/api/v1/imports/", {"file": SimpleUploadedFile("a.json", b"[{")})
    assert (refused.status_code, Upload.objects.count()) == (400, 0)
    assert lead.load(SHOP, board_name="renamed")["summary"]["added"] == 10
    assert (lead.board.name, Job.objects.count(), UploadPart.objects.count()) == ("renamed", 2, 0)


def test_a_worker_copies_a_board_for_an_agent_to_play(shop):
    shop.api("POST", "/api/v1/episodes/", {"game": "sprint", "task_id": shop.board.task_id}, status=201)
    assert (Job.objects.get().kind, tasks.scenarios.depth()) == ("scenario", 0)


def test_a_worker_reads_the_pairs_for_a_pack_and_its_refusal_keeps_its_field(shop, monkeypatch):
    monkeypatch.setattr(making, "MAX_ITEMS_PACKED_AT_ONCE", 0)
    error = shop.api("POST", "pack/", {"duplicates": "S-1\nS-2"}, status=400)["error"]
    assert (error["field"], Job.objects.get().kind) == ("duplicates", "pack")
    assert "one column" in error["message"]


def test_a_double_click_applies_a_plan_once(shop):
    keys = [change["key"] for change in shop.api("POST", "plan/")["changes"]]
    revision = shop.board.revision
    pages = [shop.page("plan/", {"apply": "", "key": keys, "expected_step": revision}) for _ in range(2)]
    assert pages[1].redirect_chain == pages[0].redirect_chain
    assert "already been applied" in text_of(pages[1])
    assert shop.board.revision == revision + 1


def test_going_back_after_an_import_shows_its_preview(lead):
    lead.load(SHOP)
    address = Upload.objects.get().get_absolute_url()
    assert "10 items were added" in text_of(lead.page(address))
    back = lead.page(address)
    assert not back.redirect_chain
    assert "This file has been imported. Open shop" in text_of(back)
    assert "Catalogue" in text_of(back)
