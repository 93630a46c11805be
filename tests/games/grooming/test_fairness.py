"""An honest player loses points only by deciding wrongly."""

import pytest

import sprintboard
from sprintboard.games.core.match import BadMove
from sprintboard.games.grooming.actions import action
from sprintboard.games.grooming.fairness import fairness_checks
from sprintboard.games.grooming.game import GAME
from sprintboard.games.grooming.grading import Grader
from sprintboard.games.grooming.inbox.grading import InboxGrader
from sprintboard.games.grooming.inbox.tracker import Tracker
from sprintboard.games.grooming.match import GroomingMatch
from sprintboard.games.grooming.replies import from_text


def failed_checks():
    return [check.name for check in fairness_checks(GAME, "validation", 1) if not check.passed]


def test_the_fairness_checks_pass():
    assert failed_checks() == []


def test_a_game_that_reads_comments_fails_the_wording_check(monkeypatch):
    apply = GroomingMatch.apply

    def apply_unless_commented(match, move):
        if "security" in move.payload.get("comment", ""):
            raise BadMove("No.")
        return apply(match, move)

    monkeypatch.setattr(GroomingMatch, "apply", apply_unless_commented)
    assert failed_checks() == ["fairness, wording"]


def test_a_grader_that_wants_one_member_of_a_chain_fails_the_equal_answers_check(monkeypatch):
    monkeypatch.setattr(
        Grader, "is_right_original", lambda grader, issue, target: target == issue.duplicate_of
    )
    assert failed_checks() == ["fairness, equal answers"]


def test_an_inbox_that_wants_the_first_report_fails_the_equal_answers_check(monkeypatch):
    monkeypatch.setattr(InboxGrader, "is_right", lambda grader, issue, given: given == issue.right_answer)
    assert failed_checks() == ["fairness, equal answers"]


def test_a_search_that_finds_nothing_fails_the_originals_check(monkeypatch):
    monkeypatch.setattr(Tracker, "search", lambda tracker, query, before, count: [])
    assert failed_checks() == ["fairness, originals"]


def test_the_instructions_state_what_costs_points():
    instructions = sprintboard.make("grooming").reset().instructions
    for rule in ("55%", "35%", "Less 10% for each security report", "undecided is wrong"):
        assert rule in instructions


@pytest.mark.parametrize("mode", ["train", "exam", "practice"])
def test_the_instructions_say_which_answer_counts_in_this_mode(mode):
    instructions = sprintboard.make("grooming", mode=mode).reset().instructions
    assert ("Only your first" in instructions) == (mode == "train")
    assert ("the last one counts" in instructions) == (mode != "train")


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("need info #7", action("triage_item", item_id="7", decision="need info")),
        ("PRIORITY 7 won't fix", action("set_priority", item_id="7", priority="won't fix")),
        ("Priority 7: next release, clearly", action("set_priority", item_id="7", priority="next release")),
        ("DUPLICATE 7 of #3: same crash", action("mark_duplicate", item_id="7", duplicate_of="#3")),
        ("Close #7 since it is old.\nCLOSE 7", action("triage_item", item_id="7", decision="close")),
    ],
)
def test_a_reply_in_plain_words_makes_its_move(reply, expected):
    env = sprintboard.make("grooming", "easy")
    env.reset()
    env.step(from_text("KEEP 7"))
    assert from_text(reply) == expected
    assert env.step(expected).observation.error is None


@pytest.mark.parametrize("reply", ["Close 7? No.\nKEEP 7", "Done.\nKEEP 7", "KEEP 7\nPRIORITY 7 backlog"])
def test_a_reply_with_several_moves_is_refused_and_not_guessed_at(reply):
    with pytest.raises(BadMove, match="several actions"):
        from_text(reply)


def test_a_duplicate_with_no_original_is_listed_as_work_left():
    env = sprintboard.make("grooming", "easy")
    env.reset()
    assert "To give an original: 7" in env.step(from_text("DUPLICATE 7")).observation.text
