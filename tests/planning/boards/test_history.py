"""Undo and redo, and the changes to a board's team and sprint."""

import re
from html import unescape

import pytest

from planning.boards import history
from tests.planning.boards.lead import TEAM, everything_on, jira, text_of

SPRINT_ONE = jira("One,R-1,To Do,High,Al,S1,,3", "Two,R-2,To Do,High,Al,S1,,3", "Spare,R-9,To Do,Low,,,,1")
SPRINT_TWO = jira(
    "One,R-1,To Do,High,Al,S1,S2,3", "Two,R-2,Done,High,Al,S1,,3", "Three,R-3,To Do,High,Al,S2,,3"
)


@pytest.fixture
def shop(lead):
    lead.load(SPRINT_ONE)
    lead.set_team()
    return lead


def team_form(lead, **changes):
    """The Team page's form, opened now."""
    hidden = re.findall(r'name="(version|opened_with)" value="(.+?)"', lead.page("team/").text)
    form = {name: unescape(value) for name, value in hidden} | {"sprint": "S1", "sprint_days": 10}
    form |= {"member-TOTAL_FORMS": len(TEAM), "member-INITIAL_FORMS": len(TEAM)}
    for index, member in enumerate(TEAM):
        row = member | {"on_team": "on", "days_off": 0}
        form |= {f"member-{index}-{name}": value for name, value in row.items()}
    return form | changes


def in_sprint(lead):
    return {key: holder for key, (is_in, holder, _) in lead.plan().items() if is_in}


def test_undo_after_a_pin_takes_back_the_pin_and_not_the_plan(shop):
    shop.api("POST", "plan/")
    shop.api("POST", "plan/apply/")
    planned = shop.items()
    shop.api("POST", "pins/", {"key": "R-1", "pin": False})
    undone = shop.page("", {"undo": 1, "expected_step": shop.board.revision})
    assert "Undid: R-1 is pinned out." in text_of(undone)
    assert shop.items() == planned
    shop.page("", {"redo": 1, "expected_step": shop.board.revision})
    assert shop.items()["R-1"]["pin"] is False


def test_a_new_change_ends_redo_but_one_that_changes_nothing_does_not(shop):
    shop.move("ESTIMATE R-1 5")
    shop.api("POST", "undo/")
    shop.move("ESTIMATE R-1 3")
    shop.load(SPRINT_ONE)
    assert [(change["summary"], change["undone"]) for change in shop.api("GET", "history/")["results"]] == [
        ("R-1 is estimated at 5.", True),
        ("The team is saved.", False),
    ]
    entries = r"R-1 is estimated at 5\. admin · .* undone by admin The team is saved\. admin · .* Take back"
    assert re.search(entries, text_of(shop.page("history/")))
    shop.move("ESTIMATE R-1 8")
    shop.api("POST", "redo/", status=409)


def test_undo_from_a_stale_page_is_refused(shop):
    seen = shop.board.revision
    shop.move("ESTIMATE R-1 5")
    shop.api("POST", "undo/", {"expected_revision": seen}, status=409)
    shop.page("history/", {"undo": 1, "expected_step": seen})
    assert shop.items()["R-1"]["estimate"] == 5


def test_only_the_latest_changes_are_kept(shop, monkeypatch):
    monkeypatch.setattr(history, "UNDO_DEPTH", 2)
    for points in (1, 2, 5):
        shop.move(f"ESTIMATE R-1 {points}")
    for status in (200, 200, 409):
        shop.api("POST", "undo/", status=status)
    assert shop.items()["R-1"]["estimate"] == 1


def test_renaming_the_sprint_keeps_the_plan_through_imports_under_either_name(shop):
    shop.move("ASSIGN R-9 Bo", "REMOVE_FROM_SPRINT R-2")
    planned, exported = shop.plan(), shop.exported()
    shop.page("team/", team_form(shop, sprint="Launch"))
    assert (shop.board.sprint, shop.plan(), shop.exported()) == ("Launch", planned, exported)
    for name in ("S1", "Launch"):
        shop.load(SPRINT_ONE.replace("S1", name))
        assert (shop.plan(), shop.board.sprint_in_tracker, shop.board.offered_sprint) == (planned, name, "")


def test_the_team_form_asks_before_it_moves_to_another_sprint(shop):
    shop.load(SPRINT_TWO)
    before = everything_on(shop.board)
    form = team_form(shop, sprint="S2", finished_statuses="Done")
    assert "Move on to S2, and start again" in text_of(shop.page("team/", form))
    assert everything_on(shop.board) == before
    shop.page("team/", form | {"confirm_sprint": "on"})
    assert in_sprint(shop) == {"R-1": "Al", "R-3": "Al"}
    shop.api("POST", "undo/")
    assert everything_on(shop.board) == before


@pytest.mark.parametrize("newer", [SPRINT_TWO, SPRINT_TWO.replace("S1,S2", "S2,")], ids=["carried", "moved"])
def test_the_board_offers_to_follow_the_tracker_to_its_next_sprint(shop, newer):
    shop.move("ASSIGN R-9 Bo")
    shop.load(newer)
    assert "Move on to S2" in text_of(shop.page())
    assert "R-1" not in shop.exported()
    shop.page("sprint/", {"sprint": "S2", "keep_plan": "on"})
    assert (shop.board.sprint, in_sprint(shop)) == ("S2", {"R-1": "Al", "R-3": "Al", "R-9": "Bo"})
    assert "Move on to" not in text_of(shop.page())
    assert "S1" not in shop.exported()

    shop.api("POST", "undo/")
    shop.api("POST", "sprint/", {"sprint": "S7"}, status=400)
    shop.api("POST", "sprint/", {"sprint": "S1"})
    assert (shop.board.sprint, shop.board.offered_sprint) == ("S1", "")


def test_a_future_sprint_is_not_offered_while_this_one_has_work(shop):
    shop.load(jira("One,R-1,To Do,High,Al,S1,,3", *(f"Later,R-{n},To Do,High,Al,S2,,3" for n in (3, 4, 5))))
    assert shop.board.offered_sprint == ""


def test_a_team_form_that_was_opened_before_another_edit_is_a_conflict(shop):
    form = team_form(shop, **{"member-0-capacity": 4})
    added = {"on_team": "on", "name": "Zed", "capacity": 2.5, "days_off": 1, "skills": "sql"}
    form |= {f"member-{len(TEAM)}-{name}": value for name, value in added.items()}
    form["member-TOTAL_FORMS"] += 1
    shop.set_team(velocity=20)
    before = everything_on(shop.board)
    refusal = shop.page("team/", form)
    assert (refusal.status_code, everything_on(shop.board)) == (409, before)
    assert "Velocity is now 20. An export" in text_of(refusal)
    shown = dict(re.findall(r'<input [^>]*?name="([\w-]+)" value="(.*?)"', refusal.text))
    ticked = dict.fromkeys(re.findall(r'name="([\w-]+on_team)"[^>]* checked', refusal.text), "on")
    shop.page("team/", {name: unescape(value) for name, value in shown.items()} | ticked)
    capacities = dict(shop.board.members.filter(on_team=True).values_list("name", "capacity"))
    assert (shop.board.velocity, capacities["Al"], capacities["Zed"]) == (20, 4, 2.5)


def test_the_story_form_gives_priorities_the_names_that_cards_show(shop):
    assert "Highest (P0)" in shop.page("stories/new/").text


def test_a_move_is_no_conflict_for_the_team_form(shop):
    form = team_form(shop, velocity=7)
    shop.move("ESTIMATE R-1 5")
    shop.page("team/", form)
    assert shop.board.velocity == 7


def test_the_first_guess_at_the_team_is_what_it_has_finished(lead):
    lead.load(
        jira("Old,R-1,Done,High,Al,S0,,8", "Older,R-2,Done,High,Bo,S0,,5", "New,R-3,To Do,High,Al,S1,,3")
    )
    team = lead.api("GET", "team/")
    assert (team["velocity"], [member["capacity"] for member in team["members"]]) == (13, [8, 5])
    assert "The team finished 13 points in S0." in text_of(lead.page("team/"))


def test_rest_can_guard_a_team_edit_too(shop):
    version = shop.client.get(f"/api/v1/boards/{shop.board_id}/team/")["ETag"]
    for velocity, status in ((5, 200), (6, 409)):
        shop.api("PUT", "team/", {"members": TEAM, "velocity": velocity, "expected_version": version}, status)
    assert shop.board.velocity == 5
