from datetime import date, timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from planning.boards.sprints.calendar import last_day
from planning.boards.sprints.lifecycle import unused_name
from tests.planning.boards.lead import SHOP, TEAM, everything_on, text_of

FIGURES = ("committed_points", "finished_points", "finished_stories", "carried_points")


def pick(sprint, *names):
    return tuple(sprint[name] for name in names)


def in_sprint(lead):
    return {key: item["holder"] for key, item in lead.items().items() if item["in_sprint"]}


def test_past_sprints_come_from_the_import_less_what_was_dropped(shop):
    sprints = shop.sprints()
    assert list(sprints) == ["Sprint 3", "Sprint 2", "Sprint 1"]
    assert pick(sprints["Sprint 1"], "starts_on", "ends_on", *FIGURES) == (
        "2024-03-05",
        "2024-03-14",
        None,
        8,
        2,
        8,
    )
    assert pick(sprints["Sprint 2"], *FIGURES) == (None, 8, 1, 0)
    page = text_of(shop.page(f"sprints/{sprints['Sprint 2']['id']}/"))
    assert ("Basket" in page, "Fax orders" in page) == (True, False)


def test_closing_carries_work_over_with_its_owners_and_is_undone_exactly(shop):
    shop.api("PUT", "team/", {"members": [member | {"days_off": 2} for member in TEAM]})
    shop.sprint("start", {"goal": "Take money"})
    shop.edit("S-7", state="finished")
    shop.move("ASSIGN S-8 Cy", "ASSIGN S-10 Al")
    before = everything_on(shop.board)

    closed = shop.sprint("close", {"to_backlog": ["S-10"]})
    assert (
        closed["message"]
        == "Sprint 3 is closed, with 2 points finished. 2 stories are carried over to Sprint 4."
    )
    assert pick(closed["sprint"], "state", "goal", *FIGURES) == ("closed", "Take money", 10, 2, 1, 16)
    assert pick(closed["current"], "name", "state") == ("Sprint 4", "planned")
    assert in_sprint(shop) == {"S-5": "Al", "S-6": "Bo", "S-8": "Cy", "S-9": "Cy"}
    assert (shop.items()["S-10"]["owner"], shop.items()["S-7"]["finished_in_id"]) == (
        "Al",
        closed["sprint"]["id"],
    )
    team = shop.api("GET", "team/")
    assert (team["velocity"], {member["days_off"] for member in team["members"]}) == ((8 + 8 + 2) / 3, {0})
    assert shop.exported().splitlines()[1:] == [
        "S-5,Checkout,,Sprint 4",
        "S-6,Card form,,Sprint 4",
        "S-8,Refunds,Cy,Sprint 4",
    ]

    after = everything_on(shop.board)
    shop.api("POST", "undo/")
    assert everything_on(shop.board) == before
    shop.api("POST", "redo/")
    assert everything_on(shop.board) == after


@pytest.mark.parametrize(
    "export", [SHOP, SHOP.replace("Sprint 3,,", "Sprint 3,Sprint 4,")], ids=["behind", "level"]
)
def test_an_import_leaves_a_sprint_that_was_closed_here_as_it_is(shop, export):
    shop.sprint("start")
    shop.edit("S-7", state="finished")
    shop.sprint("close")
    sprints, plan = shop.sprints(), in_sprint(shop)
    merge = shop.load(export)["merge"]
    assert (merge["conflicts"], merge["offered_sprint"]) == ([], "")
    assert (shop.sprints(), in_sprint(shop), shop.items()["S-7"]["is_open"]) == (sprints, plan, False)


def test_following_the_tracker_closes_a_sprint_that_was_started_here(shop):
    shop.sprint("start")
    done = SHOP.replace("Receipts,Story,To Do,,,Bo,Sprint 3,", "Receipts,Story,Done,Done,,Bo,,Sprint 3")
    shop.load(done.replace("Sprint 3,,", "Sprint 3,Sprint 4,"))
    shop.api("POST", "sprint/", {"sprint": shop.board.offered_sprint})
    assert pick(shop.sprints()["Sprint 3"], "state", "from_import", *FIGURES) == (
        "closed",
        False,
        10,
        2,
        1,
        8,
    )
    assert set(in_sprint(shop)) == {"S-5", "S-6", "S-8", "S-9"}


def test_a_later_sprint_waits_its_turn_and_keeps_its_goal(shop):
    later = shop.api("POST", "sprints/", {"name": "Launch", "goal": "Open the doors"}, 201)["sprint"]
    assert "Sprint 3 comes first" in str(shop.api("POST", f"sprints/{later['id']}/start/", status=409))
    shop.sprint("start")
    assert shop.sprint("close")["current"] == later | {"is_current": True}
    shop.api("DELETE", f"sprints/{later['id']}/", status=409)


def test_what_cannot_be_done_is_refused_and_changes_nothing(shop):
    assert "has not been started" in str(shop.sprint("close", status=409))
    address = f"sprints/{shop.sprint('start')['sprint']['id']}/"
    before = everything_on(shop.board)
    tomorrow = str(timezone.localdate() + timedelta(days=1))
    for method, path, body, status, says in [
        ("POST", f"{address}start/", {}, 409, "already active"),
        ("PATCH", address, {"ends_on": "2001-01-01"}, 400, "cannot end before it starts"),
        ("PATCH", address, {"ends_on": "9999-12-31"}, 400, "2000 to 2099"),
        ("PATCH", address, {"starts_on": None}, 400, "needs both of its dates"),
        ("PATCH", address, {"name": "Sprint 1"}, 400, "already has a sprint"),
        ("PATCH", address, {"name": "Sprint 4"}, 400, "another of the tracker's sprints"),
        ("PATCH", f"sprints/{shop.sprints()['Sprint 1']['id']}/", {"goal": "x"}, 409, "is closed"),
        ("PATCH", f"sprints/{'9' * 30}/", {}, 404, "no such sprint"),
        ("POST", f"{address}close/", {"next_sprint": "Sprint 2"}, 400, "cannot come next"),
        ("POST", f"{address}close/", {"next_sprint": "Sprint 3"}, 400, "cannot come next"),
        ("POST", f"{address}close/", {"ends_on": tomorrow}, 400, "and today"),
        ("POST", f"{address}close/", {"to_backlog": ["S-6"]}, 400, "is a subtask of S-5"),
        ("POST", f"{address}close/", {"expected_revision": 0}, 409, "had changed"),
    ]:
        assert says in shop.api(method, path, body, status)["error"]["message"]
    assert everything_on(shop.board) == before


def test_the_database_refuses_what_a_sprint_cannot_be(shop):
    shop.sprint("start")
    board, day = shop.board, date(2024, 5, 6)
    started = {"starts_on": day, "ends_on": day, "committed_points": 0}
    for constraint, write in {
        "(?i)unique": lambda: board.sprints.create(name="Other", state="active", **started),
        "ends_after_start": lambda: board.sprints.create(
            name="Other", starts_on=day, ends_on=date(2024, 5, 5)
        ),
        "has_dates": lambda: board.sprints.filter(state="active").update(ends_on=None),
        "have_results": lambda: board.sprints.filter(state="active").update(state="closed"),
        "nowhere_else": lambda: board.items.filter(in_sprint=True).update(finished_in=board.sprints.first()),
    }.items():
        with pytest.raises(IntegrityError, match=constraint), transaction.atomic():
            write()


def test_a_form_that_is_sent_twice_closes_one_sprint(shop):
    path = f"sprints/{shop.sprint('start')['sprint']['id']}/close/"
    form = shop.form(path) | {"to_backlog": "S-5"}
    assert "2 stories are carried over to Sprint 4." in text_of(shop.page(path, form))
    assert "Sprint 3 is already closed." in text_of(shop.page(path, form))
    assert (shop.board.sprint, set(in_sprint(shop))) == ("Sprint 4", {"S-7", "S-8", "S-9"})


def test_a_later_sprint_is_planned_and_removed_on_the_pages(shop):
    form = shop.form("sprints/new/") | {"goal": "Coupons", "starts_on": "2030-01-07", "ends_on": "2030-01-01"}
    assert "cannot end before it starts" in text_of(shop.page("sprints/new/", form))
    form["ends_on"] = "2030-01-18"
    assert "Sprint 4 · 7 Jan to 18 Jan 2030 Coupons" in text_of(shop.page("sprints/new/", form))
    assert "already has a sprint called 'Sprint 4'" in text_of(shop.page("sprints/new/", form))
    shop.page(f"sprints/{shop.sprints()['Sprint 4']['id']}/", {"remove": 1})
    assert "Sprint 4" not in shop.sprints()


def test_names_and_last_days_count_on(shop):
    board = shop.board
    for name, following in {
        "SHOP 09 (web)": "SHOP 10 (web)",
        "Launch": "Launch 2",
        "Sprint 0": "Sprint 4",
    }.items():
        board.sprint = name
        assert unused_name(board) == following
    monday, saturday = date(2024, 5, 6), date(2024, 5, 11)
    assert [last_day(monday, 10), last_day(monday, 1), last_day(saturday, 1)] == [
        date(2024, 5, 17),
        monday,
        date(2024, 5, 13),
    ]
