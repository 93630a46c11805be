import pytest

FAMILY = (
    "Issue key,Summary,Issue Type,Status,Priority,Assignee,Sprint,Story Points,Parent\n"
    "A-1,a,Story,In Progress,Medium,Al,S,8,\n"
    "A-2,b,Sub-task,In Progress,Medium,Bo,S,,A-1\n"
    "A-3,c,Sub-task,To Do,Medium,,S,,A-1\n"
    "A-4,d,Story,To Do,Medium,Gone,,2,\n"
)


@pytest.fixture
def family(lead_of):
    return lead_of(FAMILY).set_team("Al", "Bo")


def said(lead, command):
    return lead.call("post", "moves/", commands=[command])["messages"][0]


@pytest.mark.parametrize("command", ["ADD_TO_SPRINT A-1", "ASSIGN A-1 Al"])
def test_a_story_that_comes_back_has_its_owners_and_no_row(family, command):
    family.move("REMOVE_FROM_SPRINT A-1")
    family.move(command)
    assert (family.sprint(), family.export()[1:]) == ({"A-1": "Al", "A-2": "Bo", "A-3": None}, [])


def test_a_backlog_story_joins_with_its_assignee_even_one_off_the_team(family):
    assert said(family, "ADD_TO_SPRINT A-4") == "A-4 joins the sprint with Gone, its assignee in the tracker."
    assert family.export() == [["Issue key", "Summary", "Sprint"], ["A-4", "d", "S"]]


def test_the_owners_that_were_chosen_come_back_with_a_story(family):
    family.move("ASSIGN A-1 Bo", "ASSIGN A-2 Al", "ASSIGN A-3 Al")
    family.move("REMOVE_FROM_SPRINT A-1")
    assert said(family, "ADD_TO_SPRINT A-1") == "A-1 joins the sprint with Bo, who last held it."
    assert family.sprint() == {"A-1": "Bo", "A-2": "Al", "A-3": "Al"}


def test_the_trackers_new_assignee_replaces_the_owner_that_a_story_left_with(family):
    family.move("ASSIGN A-4 Bo")
    family.move("REMOVE_FROM_SPRINT A-4")
    family.load(FAMILY.replace("Gone", "Al"))
    assert said(family, "ADD_TO_SPRINT A-4") == "A-4 joins the sprint with Al, its assignee in the tracker."


def test_the_lane_with_no_owner_gives_no_owner_and_the_export_agrees(family):
    assert 'value="UNASSIGN A-4" data-to="sprint"' in family.page()
    assert said(family, "UNASSIGN A-4") == "A-4 joins the sprint with no owner."
    assert family.export()[1:] == [["A-4", "d", "<<!clear!>>", "S"]]


def test_a_move_that_changes_nothing_says_so_and_is_not_recorded(family):
    recorded = family.board.changes.count()
    assert said(family, "SET_PRIORITY A-1 P1") == "A-1 is already P1."
    assert said(family, "ESTIMATE A-1 8") == "A-1 is already estimated at 8."
    assert family.board.changes.count() == recorded


def test_a_subtask_leaves_only_with_its_parent(family):
    refusal = family.call("post", "moves/", 400, commands=["REMOVE_FROM_SPRINT A-3"])
    assert "A-3 is a subtask of A-1" in str(refusal)
    family.move("REMOVE_FROM_SPRINT A-3", "REMOVE_FROM_SPRINT A-1")
    assert family.sprint() == {}
