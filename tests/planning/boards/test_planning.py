import pytest

from planning.boards.importing.storing import store_backlog
from sprintboard.accounts.access import home_workspace
from sprintboard.backlogs.reader import read_backlog
from tests.support import EXPORT, TEAM, Imported, eventually


def plan_of(board):
    return {key: (item["in_sprint"], item["holder"], item["estimate"]) for key, item in board.items().items()}


def test_the_audit_says_what_is_wrong(board):
    assert board.audit() == [
        "Ravi Nair holds 13 points but has room for 10.",
        "Zoë Hart holds 13 points but has room for 10.",
        "CAFE-5 needs CAFE-4, outside the sprint.",
        "CAFE-6 waits for BANK-9 from outside this board, which has no date. Flag it or take it out.",
        "CAFE-7 is P0 but is not in the sprint.",
    ]
    board.with_team(
        [TEAM[0] | {"skills": []}, TEAM[2] | {"days_off": 10}], velocity=20, ready_outside=["BANK-9"]
    )
    assert {
        "The sprint holds 26.5 points but the team delivers 20.",
        "Ines Costa holds 0.5 points but has room for 0, with 10 days off.",
        "CAFE-3 needs web, which Zoë Hart lacks.",
        "Ravi Nair holds CAFE-6 and CAFE-10 but is not on the team. "
        "Add them, or give the work to someone else.",
    } <= set(board.audit())
    assert "BANK-9" not in str(board.audit())


def test_a_suggested_plan_is_sound_and_can_be_applied_in_parts_and_undone(board):
    first = plan_of(board)
    plan = board.call("POST", "plan/")
    assert (plan["gap"], plan_of(board)) == (0, first)
    assert {*plan["holders"], *plan["left_out"]} == set(first) - {"CAFE-1", "CAFE-2"}
    assert plan["left_out"]["CAFE-6"] == "It waits for BANK-9, which has no date."
    assert "no estimate" in plan["left_out"]["CAFE-12"]

    board.call("POST", "plan/apply/", json={"keys": ["CAFE-7"]})
    assert [key for key, now in plan_of(board).items() if now != first[key]] == ["CAFE-7"]
    board.call("POST", "plan/apply/", 400, json={"keys": ["CAFE-7"]})
    board.call("POST", "plan/apply/", json={})
    assert (board.audit(), board.call("GET", "plan/")["changes"]) == ([], [])
    for _ in range(2):
        board.call("POST", "undo/")
    assert plan_of(board) == first
    assert board.call("POST", "undo/")["messages"] == ["Undid: The team is saved."]
    board.call("POST", "undo/", 409)


def test_pins_hold_a_story_in_or_out(board):
    for key, pin in (("CAFE-6", True), ("CAFE-4", False)):
        board.call("POST", "pins/", json={"key": key, "pin": pin})
    plan = board.call("POST", "plan/")
    assert "CAFE-6" in plan["holders"]
    assert plan["left_out"]["CAFE-5"] == "It needs CAFE-4, which is left out."
    board.call("POST", "pins/", json={"key": "CAFE-14", "pin": True})
    assert "CAFE-14 is pinned in, but cannot" in board.call("POST", "plan/", 400)["error"]["message"]


def test_a_tracker_with_no_estimates_is_planned_on_assumed_points(server, owner):
    board = Imported(server, owner, "unsized", "ID,Title,Labels\n1,A,\n2,B,priority: low\n3,C,high")
    assert board.with_team([{"name": "Sam", "capacity": 4}]).call("POST", "plan/")["holders"] == {}
    board.with_team([{"name": "Sam", "capacity": 4}], assumed_points=2)
    assert set(board.call("POST", "plan/")["holders"]) == {"1", "3"}


def test_moves_are_all_or_nothing(board):
    first, revision = plan_of(board), board.call("GET", "")["revision"]
    for refused in ("ASSIGN CAFE-4 Nobody", "ASSIGN CAFE-2 Ines", "CLEAR_SPRINT", "ESTIMATE CAFE-4 4"):
        board.move("ASSIGN CAFE-11 Ines", refused, status=400)
    board.move("ASSIGN CAFE-11 Ines", expected_revision=revision - 1, status=409)
    assert plan_of(board) == first


def test_a_command_of_the_game_alone_is_refused_with_those_that_a_board_takes(board):
    refusal = board.move("VIEW_TEAM", status=400)["error"]
    assert refusal["message"].startswith("Unknown command 'VIEW_TEAM'. Use one of: ESTIMATE, ASSIGN,")
    assert refusal["field"] == "commands"


def test_a_move_changes_only_what_it_names(board):
    board.move("FLAG_RISK CAFE-6 no date", "ADD_NOTE CAFE-6 first")
    board.with_team([TEAM[0]])
    before = board.items()["CAFE-6"]
    board.move("ADD_NOTE cafe-6 second", "ESTIMATE CAFE-6 3")
    assert (before["flag"], before["holder"]) == ("no date", "Ravi Nair")
    assert board.items()["CAFE-6"] == before | {"notes": ["first", "second"], "estimate": 3}


def test_another_sprint_or_status_can_be_chosen(board):
    board.with_team(sprint="Sprint 3", finished_statuses=[])
    assert [key for key, item in board.items().items() if item["in_sprint"] and item["is_open"]] == [
        "CAFE-2",
        "CAFE-3",
    ]


@pytest.mark.parametrize(("agent", "score"), [("reference", 1), ("noop", 0)])
def test_an_agent_plays_a_copy(board, agent, score):
    first, task = board.items(), board.call("GET", "")["task_id"]
    run = board.call("POST", "/api/v1/runs/", json={"game": "sprint", "agent": agent, "tasks": [task]})
    done = eventually(
        lambda: (now := board.call("GET", f"/api/v1/runs/{run['id']}/"))["status"] == "done" and now
    )
    assert (done["summary"]["mean"], board.items()) == (score, first)


def test_only_its_owner_plays_a_board(board, server, owner, outsider):
    start = {"game": "sprint", "task_id": board.call("GET", "")["task_id"]}
    assert "CAFE-3" in board.call("POST", "/api/v1/episodes/", json=start)["observation"]["text"]
    for headers in (outsider, None):
        assert "Unknown task" in server.http.post("/api/v1/episodes/", json=start, headers=headers).text
        run = {"game": "sprint", "agent": "noop", "tasks": [start["task_id"]]}
        assert "Unknown task" in server.http.post("/api/v1/runs/", json=run, headers=headers).text


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"member-0-skills": "a\x00"}, "NUL"),
        ({"member-0-days_off": 11}, "more days off than the sprint has days"),
        ({"member-0-capacity": "-1"}, "greater than or equal to 0"),
    ],
)
def test_the_team_form_names_what_is_wrong_and_saves_nothing(admin_client, admin_user, change, says):
    board = store_backlog(home_workspace(admin_user), "cafe", read_backlog(EXPORT.encode())).board
    form = {"sprint": "Sprint 4", "sprint_days": 10, "member-TOTAL_FORMS": 1, "member-INITIAL_FORMS": 1}
    form |= {"member-0-on_team": "on", "member-0-name": "Jo", "member-0-capacity": 5, "member-0-days_off": 0}
    assert says in admin_client.post(f"{board.get_absolute_url()}team/", form | change).text
    assert not board.members.filter(name="Jo").exists()
