import re

import pytest

import sprintboard
from sprintboard.games.product.game import GAME
from sprintboard.games.product.markdown import parse
from sprintboard.games.product.players import reference
from sprintboard.games.product.roles import ROLES, WRITES

ITEM = re.compile(r"^- (\w+-\d+): (.*)$", re.MULTILINE)
HARD = "hard_saas_platform"


def as_table(text):
    text = ITEM.sub(r"| \1 | \2 |", text)
    return re.sub(r"\n\n\|", "\n\n| Id | What |\n|---|---|\n|", text)


REWRITES = {
    "table": as_table,
    "stars": lambda text: ITEM.sub(r"* \1 - \2", text),
    "numbered": lambda text: ITEM.sub(r"1. \1: \2", text),
    "dots": lambda text: ITEM.sub(r"• \1 \2", text),
    "checkboxes": lambda text: ITEM.sub(r"- [ ] \1: \2", text),
    "bold ids": lambda text: re.sub(r"\b[A-Z]+-\d+", r"**\g<0>**", text),
    "underscores": lambda text: ITEM.sub(r"- __\1__: _\2_", text),
    "headings": lambda text: ITEM.sub(r"\n### \1\n\n\2", text),
    "nested": lambda text: ITEM.sub(r"- \1\n  - \2", text),
    "lower case": str.lower,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "prose": lambda text: f"We need 3 things.\n\n{text}\n\nREQ-1 is the riskiest, and TASK-2 may slip.\n",
}


def played(change, task=HARD, **settings):
    def move(seen):
        action = reference.move(seen)
        return action | {"content": change(action["content"])}

    return sprintboard.play(sprintboard.make("product", task, **settings), move)


def test_there_are_thirty_action_types_and_a_clean_pass_takes_eight():
    transcript = played(str)
    assert (len(WRITES), len(transcript.actions), transcript.grade.success) == (30, 8, True)
    assert transcript.grade.parts == pytest.approx({"grounding": 0.65, "review": 0.25, "structure": 0.1})


@pytest.mark.parametrize("name", REWRITES)
def test_a_documents_form_does_not_change_its_score(name):
    assert played(REWRITES[name]).grade.score == 1
    assert played(REWRITES[name], roles=["taylor"]).grade.score == 1


def test_a_tables_columns_give_bare_numbers_their_meaning():
    [task] = parse("| Work | Id | Points |\n|-|-|-|\n| Login | task-01 | 5 |", "TASK").items
    assert (task.id, task.text) == ("TASK-1", "Login | Points 5")


@pytest.mark.parametrize(
    ("pattern", "replacement", "says"),
    [
        (r"- TASK-1: .*", "", r"REQ-\d \(.*\) has no task"),
        (r"(- TASK-1: .*)", r"\1 After TASK-99.", "depends on TASK-99, which does not exist"),
        (r"(- TASK-(\d): .*)", r"\1 After TASK-1, TASK-2.", "dependency cycle"),
        (r"\d+ points\.", "1 points.", "typical effort"),
        (r"- MS-1:", "- MS-40:", "after the deadline"),
        (r"\n- MS-\d+:(?=(.|\n)*- MS-)", "\n- MS-1:", "defined twice|no milestone"),
        (r"(- REQ-1: )[^(]*", r"\1Something else ", "REQ-1 does not name its subject"),
        (r"\n- COMP-(?!1)\d+:", ",", "serves more than 3"),
    ],
)
def test_checks_say_exactly_what_is_wrong(pattern, replacement, says):
    grade = played(lambda text: re.sub(pattern, replacement, text)).grade
    assert re.search(says, " ".join(check.message for check in grade.checks))
    assert grade.score < 1
    assert not grade.success


@pytest.mark.parametrize("role", ROLES)
def test_a_role_sees_only_its_own_desk(role):
    env = sprintboard.make("product", HARD, roles=[role])
    desk = env.reset().desk
    has = [bool(part) for part in (desk.evidence, desk.requests, desk.catalogue, desk.subjects, desk.budget)]
    assert has == [role in (owner, "taylor") for owner in ("maya", "elon", "jordan", "robert", "sam")]


def test_feedback_is_resolved_by_a_real_fix_and_not_by_a_resubmission():
    env = sprintboard.make("product", roles=["robert"])
    seen = env.reset()
    for slips, resolved in ((["missing_task"], False), (["missing_task"], False), ([], True)):
        seen = env.step(reference.move(seen, slips=slips)).observation
        assert [note.resolved for note in seen.feedback if not note.superseded] in ([], [resolved] * 2)
        seen = env.step(reference.move(seen)).observation if seen.document_due == "ROADMAP" else seen
    assert (seen.phase, env.grade().success) == ("approved", True)


def test_a_third_request_for_revision_blocks_the_plan():
    env = sprintboard.make("product", roles=["sam"])
    env.reset()
    ask = {"agent_id": "sam", "action_type": "REQUEST_REVISION", "content": "No."}
    assert [env.step(ask).observation.phase for _ in range(3)] == ["strategy", "strategy", "blocked"]
    assert env.grade().score == 0


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"agent_id": "elon"}, "maya's turn"),
        ({"action_type": "WRITE_PRD"}, "maya cannot WRITE_PRD"),
        ({"content": " "}, "empty"),
        ({"content": "x" * 100_001}, "100,000"),
    ],
    ids=["turn", "action", "empty", "oversized"],
)
def test_a_bad_submission_is_a_counted_step(change, says):
    env = sprintboard.make("product")
    before = env.reset()
    after = env.step(reference.move(before) | change).observation
    assert says in after.error
    assert (after.step_number, after.documents) == (1, before.documents)


def test_lines_that_cannot_be_read_are_reported():
    env = sprintboard.make("product")
    content = "- NEED-x: one\n- NEED-1: two\n- NEED-1: three"
    said = env.step(reference.move(env.reset()) | {"content": content}).observation.text
    assert "'NEED-x: one' has no readable id" in said
    assert "NEED-1 is defined twice" in said


@pytest.mark.parametrize(
    "unit", ["[", "*a ", "> ", "- ", "|", "_", " ", "NEED-1 ", "\n- NEED-1: EV-1", "a|b\n-|-\n"]
)
def test_the_largest_hostile_document_is_read(unit):
    env = sprintboard.make("product")
    content = ("x\n\n" + unit * 100_000)[:99_999] + "x"
    assert env.step(reference.move(env.reset()) | {"content": content}).observation.error is None


def test_an_idea_of_your_own_is_graded_on_consistency_and_unranked():
    idea = "A tool library for neighbours: borrow a drill, reserve ahead and get return reminders"
    transcript = played(str, task_description=idea)
    assert transcript.grade.score == 1
    assert list(transcript.first_observation.desk.lines()) == []
    assert played(lambda text: text.replace("(NEED-1)", ""), task_description=idea).grade.score < 1
    assert not GAME.rankable(GAME.read_options({"task_description": idea}))
