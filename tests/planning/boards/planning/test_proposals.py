from collections import Counter

import pytest

from tests.planning.boards.lead import work_off_jobs
from tests.support import ROOT

SPANISH = ROOT.parent / "shared/data/exports/jira_spanish_blocks.csv"
UNSIZED = "ID,Title,Sprint\n" + "".join(f"{number},Story,Now\n" for number in range(34))
JIRA = "Issue key,Summary,Issue Type,Status,Assignee,Sprint,Story Points,Parent key\n"


def test_a_story_in_review_stays_with_its_owner(lead_of):
    plan = lead_of("started_work.csv").set_team("Nora Vale").suggest()
    assert (plan["holders"], plan["changes"]) == ({"POT-1": "Nora Vale"}, [])


def test_started_work_that_overfills_its_owner_stays_and_is_reported(lead_of):
    lead = lead_of("started_work.csv").set_team("Nora Vale", "Sam", capacity=5)
    assert lead.suggest()["holders"] == {"POT-1": "Nora Vale", "POT-2": "Sam"}
    finding = "Nora Vale holds 8 points but has room for 5. Their started work alone is 8."
    assert lead.audit() == [finding]
    assert finding in lead.page("plan/")


def test_subtasks_need_no_estimate_and_leave_with_their_parent(lead_of):
    lead = lead_of("subtasks.csv").set_team("Nora Vale")
    before = lead.sprint()
    assert lead.audit() == ["Nora Vale holds 16 points but has room for 10."]
    plan = lead.suggest()
    assert (plan["question"], plan["left_out"]["FARM-2"]) == (None, "It goes with its parent, FARM-1.")
    lead.call("post", "plan/apply/", keys=["FARM-1"])
    assert (lead.sprint(), lead.audit()) == ({"FARM-4": "Nora Vale"}, [])
    lead.call("post", "undo/")
    assert lead.sprint() == before


def test_subtasks_follow_a_move_by_hand(lead_of):
    lead = lead_of("subtasks.csv").set_team("Nora Vale", "Sam", assumed_points=3)
    lead.move("REMOVE_FROM_SPRINT FARM-1")
    assert lead.sprint() == {"FARM-4": "Nora Vale"}
    lead.move("ASSIGN FARM-1 Sam")
    assert Counter(lead.sprint().values()) == {"Sam": 3, "Nora Vale": 1}
    assert lead.audit() == ["Sam holds 13 points but has room for 10."]


def test_a_parent_with_no_estimate_is_as_large_as_its_subtasks_at_any_depth(lead_of):
    rows = "A-1,a,Story,To Do,Al,S,,\nA-2,b,Sub-task,To Do,Al,S,8,A-1\nA-3,c,Sub-task,To Do,Al,S,5,A-2\n"
    assert lead_of(JIRA + rows).set_team("Al").audit() == ["Al holds 13 points but has room for 10."]


def test_a_subtask_whose_parent_is_not_here_stays_where_it_is(lead_of):
    rows = "A-1,a,Sub-task,To Do,Al,S,,B-1\nA-2,b,Sub-task,To Do,,,,B-1\nA-3,c,Story,To Do,Al,S,2,\n"
    lead = lead_of(JIRA + rows).set_team("Al")
    assert (lead.audit(), lead.suggest()["changes"]) == ([], [])


def test_the_audit_names_impeded_work(lead_of):
    lead = lead_of("flagged.csv").set_team("Nora Vale")
    assert lead.audit() == ["POT-1 is impeded (Impediment)."]
    assert lead.suggest()["changes"] == []


def test_the_trackers_rank_breaks_ties(lead_of):
    export = (
        "Issue key,Summary,Story Points,Custom field (Rank)\nA-1,a,5,0|i3:\nA-2,b,5,0|i2:\nA-3,c,5,0|i1:\n"
    )
    assert lead_of(export).set_team("Al").suggest()["holders"].keys() == {"A-2", "A-3"}


@pytest.mark.parametrize(
    "export",
    [UNSIZED, pytest.param(SPANISH, marks=pytest.mark.skipif(not SPANISH.exists(), reason="no data"))],
    ids=["invented", "real"],
)
def test_with_no_estimates_it_asks_what_a_story_counts_as(lead_of, export):
    lead = lead_of(export).set_team("Al", "Bo")
    plan = lead.suggest()
    assert (plan["changes"], plan["question"][:25]) == ([], "No story has an estimate,")
    assert plan["question"] in lead.page("plan/")
    assert "0 to 10,000 points" in lead.page("plan/", {"assumed_points": "nan"})
    lead.page("plan/", {"assumed_points": "2"})
    work_off_jobs()
    assert plan["question"] not in lead.page("plan/")
    lead.call("post", "plan/apply/")
    stories = lead.board.stories.filter(in_sprint=True, is_subtask=False)
    assert Counter(stories.values_list("holder__name", flat=True)) == {"Al": 5, "Bo": 5}


def test_many_like_findings_are_one(lead_of):
    findings = lead_of(UNSIZED).set_team("Al").call("get", "audit/")["results"]
    assert [(one["check"], one["count"], len(one["details"])) for one in findings] == [
        ("owners", 34, 34),
        ("estimates", 34, 34),
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda lead: lead.call("post", "pins/", 204, key="POT-2", pin=False),
        lambda lead: lead.move("ESTIMATE POT-2 13"),
        lambda lead: lead.set_team("Nora Vale"),
        lambda lead: lead.call("post", "undo/"),
        lambda lead: lead.load("Issue key,Summary,Story Points\nPOT-2,Throw a bowl,21\n"),
    ],
    ids=["pin", "estimate", "team", "undo", "import"],
)
def test_a_suggestion_is_never_applied_over_a_later_change(lead_of, change):
    lead = lead_of("started_work.csv").set_team("Nora Vale", "Sam")
    lead.move("ADD_NOTE POT-1 nearly there")
    assert not lead.suggest()["outdated"]
    change(lead)
    assert lead.call("get", "plan/")["outdated"]
    lead.call("post", "plan/apply/", 409)
    page = lead.page("plan/", {"apply": "", "key": "POT-2"})
    assert ("is outdated" in page, "Apply the ticked" in page) == (True, False)
    assert lead.sprint() == {"POT-1": "Nora Vale"}


def test_an_old_page_does_not_apply_a_newer_suggestion(lead_of):
    lead = lead_of("started_work.csv").set_team("Nora Vale", "Sam")
    lead.suggest()
    seen = lead.call("get", "")["revision"]
    lead.page("plan/", {"pin": "out POT-3"})
    assert "was not applied" in lead.page("plan/", {"apply": "", "key": "POT-2", "expected_step": seen})
    assert lead.sprint() == {"POT-1": "Nora Vale"}
