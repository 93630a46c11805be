import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from planning.boards.importing import reading, storing, uploads, worker
from planning.boards.models import Board, Member, Upload
from sprintboard.backlogs.reader import read_backlog
from tests.support import EXPORT, ROOT, Imported, run

EXPORTS = ROOT.parent / "shared/data/exports"


def test_an_import_keeps_what_the_preview_showed(board):
    preview = board.preview(EXPORT)["summary"]
    items = board.items()
    assert (len(items), sum(item["points"] or 0 for item in items.values())) == (14, 61.5)
    assert (preview["items"], preview["points"], preview["unused_columns"]) == (14, 61.5, ["Votes"])
    kept = {
        name: items["CAFE-3"][name] for name in ("assignees", "labels", "sprints", "status", "epic", "holder")
    }
    assert kept == {
        "assignees": ["Zoë Hart"],
        "labels": ["web"],
        "sprints": ["Sprint 3", "Sprint 4"],
        "status": "In Progress",
        "epic": "CAFE-1",
        "holder": "Zoë Hart",
    }
    assert {"blocker": "BANK-9", "blocked": "CAFE-6"} in board.call("GET", "links/")["results"]


def test_importing_again_takes_the_trackers_changes_and_keeps_the_plans(board):
    board.move("ASSIGN CAFE-11 Ines", "ESTIMATE CAFE-12 5", "ESTIMATE CAFE-8 8")
    before = board.items()
    assert (board.load(EXPORT)["summary"]["updated"], board.items()) == (0, before)

    lines = EXPORT.replace("Sprint 4,,3,", "Sprint 4,,2,").replace("Pickup time", "Collection").splitlines()
    changed = "\n".join([*lines[:-1], "Tips,CAFE-15"]).replace("CAFE-1,CAFE-4,", "CAFE-1,,")
    summary, items = board.load(changed)["summary"], board.items()
    assert [summary[name] for name in ("added", "updated", "absent")] == [1, 2, 1]
    assert (len(items), items["CAFE-8"]["estimate"], items["CAFE-12"]["estimate"]) == (15, 8, 5)
    assert items["CAFE-8"]["points"] == 2
    assert (items["CAFE-11"]["title"], items["CAFE-11"]["holder"]) == ("Collection slots", "Ines Costa")
    assert board.call("GET", "links/")["count"] == 2


def test_a_file_with_fewer_columns_empties_nothing(board):
    board.load("Issue key,Story Points\ncafe-3,8")
    item = board.items()["CAFE-3"]
    assert (item["title"], item["labels"], item["estimate"], item["in_sprint"]) == (
        "Menu page",
        ["web"],
        8,
        True,
    )
    assert board.call("GET", "links/")["count"] == 3


def test_rows_with_no_key_are_found_again_after_sorting(server, owner):
    board = Imported(server, owner, "keyless", "Title,Points\nOne,1\nTwo,2")
    board.load("Title,Points\nZero,3\nTwo,2\nOne,5")
    assert {item["title"]: item["points"] for item in board.items().values()} == {
        "One": 5,
        "Two": 2,
        "Zero": 3,
    }


def test_a_mapping_mends_a_file_that_cannot_be_read(board):
    upload = board.preview("Nimi;Koko\nKassa;XL\n")
    address = f"/api/v1/imports/{upload['id']}/"
    assert "Map one to the title" in board.call("POST", f"{address}start/", 400)["error"]["message"]
    sized = board.call("PATCH", address, json={"mapping": {"Nimi": "title", "Koko": "points"}})
    assert sized["error"].startswith("Row 2, column 'Koko'")
    board.call("PATCH", address, 400, json={"mapping": {"Koko": "size"}})
    board.call("PATCH", address, json={"mapping": {"Koko": "labels"}, "board_name": "mended"})
    done = board.finish(upload)
    assert board.call("GET", f"/api/v1/boards/{done['board_id']}/items/")["results"][0]["labels"] == ["XL"]
    board.call("PATCH", address, 409, json={"board_name": "late"})


@pytest.mark.parametrize("content", [b"", b"\x89PNG\x00\x01", b"PK\x03\x04broken", b"[{"], ids=repr)
def test_what_is_no_export_is_refused(board, content):
    assert board.preview(content, 400)["error"]["message"].startswith("The file")


def test_awkward_keys_and_names_can_still_be_moved(server, owner):
    export = 'ID,Title,Assignee\n"my ""key""",A,"O\'Neil ""Tip"""\n1,B,\nUS-1,C,\n' + "ß" * 200 + ",D,"
    board = Imported(server, owner, "awkward", export)
    [person] = board.call("GET", "team/")["members"]
    board.move(*(f"ASSIGN {item['handle']} {person['name']}" for item in board.items().values()))
    assert [item["holder"] for item in board.items().values()] == ["O'Neil Tip"] * 4
    assert '"my ""key""",A,Sprint,,Next sprint' in board.call("GET", "plan.csv")


@pytest.mark.skipif(not EXPORTS.exists(), reason="The public exports are not here.")
def test_each_real_export_becomes_a_board_that_can_be_planned(server, owner):
    for name, known in json.loads((EXPORTS / "expected.json").read_text()).items():
        board = Imported(server, owner, name, (EXPORTS / name).read_bytes())
        board.with_team([{"name": "Sam", "capacity": 8}], finished_statuses=[])
        assert len(board.items()) == known["items"]
        if changes := board.call("POST", "plan/")["changes"]:
            assert len(board.call("POST", "plan/apply/", json={})["messages"]) == len(changes)
        assert not any("has room for" in finding for finding in board.audit())


def test_the_command_stores_once_and_a_dry_run_never(tmp_path):
    def imported(*flags):
        return json.loads(run(tmp_path, "import", ROOT / "examples/jira_export.csv", "--json", *flags).stdout)

    assert imported("--dry-run")["items"] == 14
    first, second = imported(), imported()
    assert (first["added"], second["added"], second["board_id"]) == (14, 0, first["board_id"])


@pytest.fixture
def queued(db, django_user_model):
    file = SimpleUploadedFile("cafe.csv", EXPORT.encode())
    upload = uploads.create_upload(django_user_model.objects.create_user("ada"), file)
    uploads.queue_upload(upload)
    return upload


def test_a_failure_part_way_leaves_nothing_behind(queued, monkeypatch):
    monkeypatch.setattr(storing, "guess_team", lambda board: 1 / 0)
    worker.run_import(queued)
    queued.refresh_from_db()
    assert (queued.state, queued.parts.count()) == ("failed", 0)
    assert not Board.with_hidden.exists()
    assert not Member.objects.exists()


@pytest.mark.parametrize(("claims", "ends"), [(1, "done"), (worker.MAX_CLAIMS, "failed")])
def test_a_dead_workers_import_is_taken_up_but_not_for_ever(queued, claims, ends):
    assert uploads.status_of(queued) == "waiting"
    Upload.objects.update(claims=claims, lease_ends=timezone.now() + timedelta(seconds=5))
    assert (list(worker.waiting_uploads()), uploads.status_of(Upload.objects.get())) == ([], "reading")
    Upload.objects.update(lease_ends=timezone.now())
    worker.run_import(worker.waiting_uploads().get())
    assert Upload.objects.get().state == ends


def test_a_worker_that_has_lost_its_lease_stores_nothing(queued, monkeypatch):
    def read_while_another_worker_claims(*args, **kwargs):
        Upload.objects.update(claims=2)
        return read_backlog(*args, **kwargs)

    monkeypatch.setattr(reading, "read_backlog", read_while_another_worker_claims)
    worker.run_import(queued)
    assert (Upload.objects.get().state, Board.objects.exists()) == ("queued", False)
