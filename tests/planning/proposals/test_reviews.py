import random

import pytest

from tests.planning.boards.lead import everything_on, text_of
from tests.support import ROOT

COMMANDS = ["ASSIGN CAFE-7 Ines", "ESTIMATE CAFE-12 3", "REMOVE_FROM_SPRINT CAFE-10"]


def propose(lead, commands=COMMANDS, status=None, **more):
    return lead.api("POST", "proposals/", {"title": "Mend it", "commands": commands, **more}, status)


def accept(lead, proposal, status=None, **more):
    body = {"fingerprint": proposal["trial"]["fingerprint"], **more}
    answer = lead.api("POST", f"proposals/{proposal['id']}/accept/", body, status)
    return answer["error"]["message"] if status else answer


def read(lead, proposal):
    return lead.api("GET", f"proposals/{proposal['id']}/")


def changes_in(stories):
    return {
        (story["key"], change["field"]): (change["before"], change["after"])
        for story in stories
        for change in story["changes"]
    }


def test_the_diff_names_each_field_before_and_after(lead):
    trial = propose(lead)["trial"]
    assert changes_in(trial["stories"]) == {
        ("CAFE-7", "place"): ("backlog", "sprint"),
        ("CAFE-7", "holder"): ("", "Ines Costa"),
        ("CAFE-10", "place"): ("sprint", "backlog"),
        ("CAFE-10", "holder"): ("Ravi Nair", ""),
        ("CAFE-12", "estimate"): ("", "3"),
    }
    loads = {load["name"]: (load["before"], load["after"]) for load in trial["loads"]}
    assert loads == {"Ines Costa": (0.5, 2.5), "Ravi Nair": (13, 5), "Zoë Hart": (13, 13)}


def test_accepting_changes_exactly_the_fields_that_the_diff_showed(lead):
    rng = random.Random(0)
    fields = {"place": "in_sprint", "priority": "urgency"}
    forms = ["ASSIGN {} Ines", "ASSIGN {} Ravi", "ESTIMATE {} 13", "SET_PRIORITY {} P0", "FLAG_RISK {} late"]
    for _ in range(6):
        commands = [rng.choice(forms).format(f"CAFE-{rng.randint(3, 14)}") for _ in range(5)]
        proposal, before = propose(lead, [*commands, "ADD_NOTE CAFE-3 Seen."]), lead.items()
        accept(lead, proposal)
        changed = {
            # An item's `owner` follows from its holder.
            (key, "holder" if name == "owner" else name)
            for key, item in lead.items().items()
            for name in item
            if item[name] != before[key][name]
        }
        assert changed == {(key, fields.get(name, name)) for key, name in changes_in(proposal["diff"])}


def test_an_accepted_proposal_is_one_change_in_the_history(lead, agent):
    before = everything_on(lead.board)
    accept(lead, agent("propose_changes", title="Mend it", commands=COMMANDS))
    assert lead.api("POST", "undo/")["messages"] == ["Undid: Accepted 'Mend it', from Planner for admin."]
    assert everything_on(lead.board) == before


def test_a_member_accepts_a_part_and_the_agent_learns_which(lead, agent):
    proposal = propose(lead)
    assert "no change for 'CAFE-3'" in accept(lead, proposal, 400, keys=["CAFE-3"])
    assert "No change was chosen" in accept(lead, proposal, 400, keys=[])
    accept(lead, proposal, keys=["CAFE-7"], comment="We promised the stamps.")
    assert (lead.items()["CAFE-7"]["in_sprint"], lead.items()["CAFE-10"]["in_sprint"]) == (True, True)
    outcome = agent("read_proposal", proposal_id=proposal["id"])
    assert [story["key"] for story in outcome["applied"]] == ["CAFE-7"]
    assert (outcome["closed_by"], outcome["comment"]) == ("admin", "We promised the stamps.")


@pytest.mark.parametrize("state", ["accepted", "declined"])
def test_a_proposal_is_decided_once(lead, state):
    proposal = propose(lead, ["ADD_NOTE CAFE-7 Ask Bo."])
    if state == "accepted":
        accept(lead, proposal)
    else:
        lead.api("POST", f"proposals/{proposal['id']}/decline/")
    assert accept(lead, proposal, 409) == f"This proposal was already {state}, by admin."
    assert len(lead.items()["CAFE-7"]["notes"]) == (state == "accepted")


def test_a_teammates_later_edit_is_never_overwritten_unseen(lead):
    proposal = propose(lead)
    lead.move("ESTIMATE CAFE-12 8")
    assert "changed since you read" in accept(lead, proposal, 409)
    now = read(lead, proposal)
    assert now["changed_since"] == ["CAFE-12"]
    assert changes_in(now["trial"]["stories"])["CAFE-12", "estimate"] == ("8", "3")

    lead.move("ESTIMATE CAFE-11 8")
    assert accept(lead, now)["state"] == "accepted"


def test_a_proposal_that_no_longer_fits_says_why(lead):
    proposal = propose(lead)
    lead.move("REMOVE_FROM_SPRINT CAFE-10")
    assert "CAFE-10 is not in the sprint" in accept(lead, proposal, 409)
    page = text_of(lead.page(f"proposals/{proposal['id']}/"))
    assert "CAFE-10 is not in the sprint" in page
    assert "Accept the ticked" not in page


def test_subtasks_are_in_the_diff_and_a_part_does_only_what_was_shown(lead):
    lead.load((ROOT / "tests/planning/boards/planning/files/subtasks.csv").read_text(), "farm")
    lead.set_team()
    proposal = propose(lead, ["ASSIGN FARM-2 Bo", "ASSIGN FARM-1 Al"])
    named = {story["key"]: story["is_named"] for story in proposal["diff"]}
    assert named == {"FARM-1": True, "FARM-2": True, "FARM-3": False}
    assert "choose both or neither" in accept(lead, proposal, 400, keys=["FARM-1"])
    accept(lead, proposal, keys=["FARM-1", "FARM-2"])
    assert [lead.items()[key]["holder"] for key in named] == ["Al", "Bo", "Al"]


def test_a_refused_form_keeps_the_reviewers_comment_and_choice(lead):
    proposal = propose(lead, reasoning="<b>Trust me</b>")
    form = {"accept": "", "fingerprint": "old", "key": ["CAFE-7"], "comment": "Only the P0."}
    page = lead.page(f"proposals/{proposal['id']}/", form)
    assert "changed since you read" in page.text
    assert "Only the P0.</textarea>" in page.text
    assert page.text.count("checked>") == 1
    assert "<b>" not in page.text
