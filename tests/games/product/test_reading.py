import pytest

import sprintboard
from sprintboard.games.core.match import BadMove
from sprintboard.games.product.game import GAME
from sprintboard.games.product.players import reference
from sprintboard.games.product.reading.submission import items_of, read_submission
from sprintboard.games.product.roles import DOCUMENTS
from sprintboard.games.product.text import TEMPLATES
from sprintboard.games.product.views import DocumentView
from tests.games.product.plans import IN_BRACKETS


def as_maya(**action):
    env = sprintboard.make("product", mode="exam")
    env.reset()
    return env.step({"agent_id": "maya", "action_type": "SUMMARIZE_INSIGHTS", **action}).observation


def test_a_submission_is_answered_with_how_it_was_read_and_not_whether_it_is_right():
    seen = as_maya(
        content="- NEED-1: Not EV-4. [cites: ev1, EV-09]\n- NEED-2: [cites: EV-2]\n- NEED-3: An aside"
    )
    assert seen.last_action_result.splitlines() == [
        "RESEARCH is at version 1; items read: 2.",
        "NEED-1 (password reset) [cites: EV-1, EV-9]",
        "NEED-2 (email signup) [cites: EV-2]",
        "NEED-3 was taken as prose, not as an item.",
    ]
    assert seen.text.startswith(seen.last_action_result)


@pytest.mark.parametrize(
    ("document", "content", "says"),
    [
        ("RESEARCH", "# Research\n\nPeople want things.", "no item that can be read"),
        ("RESEARCH", "- NEED-x: one", "'NEED-x: one' has no readable id"),
        ("RESEARCH", "- NEED-1: a [cites: EV-1", "close the bracket"),
        ("RESEARCH", "- NEED-1: a [cites: EV-1, 9]", "Give each id in full"),
        ("RESEARCH", "- NEED-1: a [cites: EV-1 to EV-3]", "Give each id in full"),
        ("RESEARCH", "- NEED-1: a [cites: EV-1..EV-3]", "Give each id in full"),
        ("RESEARCH", "- NEED-1: a [cites: EV-1]\n- NEED-2: b [cties: EV-4]", "cannot read .cties"),
        ("RESEARCH", "- NEED-1: a [cites: EV-1]\n- NEED-2: b [EV-4]", "cannot read .EV-4"),
        ("RESEARCH", "- NEED-1: a [cites: EV-1]\n- Sessions [cites: EV-4]", "must begin with the id"),
        ("RESEARCH", "- NEED-1: a [cites: EV-1]\n- NEED-1: b [cites: EV-4]", "defined twice"),
        ("RESEARCH", "- NEED-1: a [cites: EV-1]\n- REQ-1: b [cites: NEED-1]", "belongs in PRD"),
        ("RESEARCH", "\n".join(f"- NEED-{n} [cites: EV-1]" for n in range(1, 502)), "at most 500 items"),
        ("TRD", "- TECH-1: a [cites: NEED-1]", "but no REQ"),
        ("TASKS", "- TASK-1: a [cites: REQ-1]", "needs points"),
        ("TASKS", "- TASK-1: a [cites: REQ-1] [points: five]", "Give a number"),
        ("TASKS", "- TASK-1: a [points: 3] [points: 5]", "more than one"),
        ("TASKS", "- TASK-1: a [points: 3] [after: REQ-1]", "only for tasks"),
        ("VALIDATION", "- FIND-1: a [about: REQ-1]", "needs a kind"),
        ("VALIDATION", "- FIND-1: a [about: REQ-1] [kind: bad]", "Choose one of: bad_evidence"),
        ("VALIDATION", "- FIND-1: a [about: TASKS] [kind: no_task]", "which item"),
        *((name, TEMPLATES[name], "untouched template") for name in DOCUMENTS),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_is_refused_with_the_way_to_mend_it(document, content, says):
    with pytest.raises(BadMove, match=says):
        read_submission(document, content)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"agent_id": "elon"}, "maya's turn"),
        ({"action_type": "WRITE_PRD"}, "maya cannot WRITE_PRD"),
        ({"content": " "}, "empty"),
        ({"content": "x" * 100_001}, "100,000"),
        ({"content": TEMPLATES["RESEARCH"]}, "untouched template"),
        ({"items": [{"id": "NEED-1", "cites": ["EV-2"]}]}, "disagree on NEED-1"),
        ({"content": "", "items": [{"id": "REQ-1"}]}, "not an id for RESEARCH"),
        ({"content": "", "items": [{"id": "NEED-2"}, {}]}, "Two items have the id NEED-2"),
        ({"content": "", "items": [{"cites": ["the survey"]}]}, "Give each id in full"),
        ({"content": "", "items": [{"text": "x" * 100_000}]}, "100,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_is_a_counted_step_and_the_turn_does_not_pass(change, says):
    env = sprintboard.make("product")
    before = env.reset()
    after = env.step(reference.move(before) | change).observation
    assert says in after.error
    assert (after.step_number, after.current_agent, after.documents) == (1, "maya", before.documents)


def test_typed_items_are_the_decisions_and_the_content_is_only_prose():
    prose = "# Research\n\n- NEED-7: Social login (EV-3)"
    seen = as_maya(content=prose, items=[{"text": "Resets\n[cites: EV-2]", "cites": "ev-1"}])
    research = seen.documents[0]
    assert [(item.id, item.cites, item.subject) for item in research.items] == [
        ("NEED-1", ("EV-1",), "password reset")
    ]
    assert research.prose == prose
    assert [item.cites for item in read_submission("RESEARCH", research.content).items] == [("EV-1",)]


def test_typed_items_survive_being_written_as_a_reply_and_may_repeat_the_brackets():
    typed = [{"id": "NEED-1", "cites": ["EV-9", "EV-1"]}, {"cites": ["EV-4", "EV-8"]}, {"cites": ["EV-6"]}]
    both = as_maya(content=IN_BRACKETS[0]["content"], items=typed)
    assert both.documents[0].content == IN_BRACKETS[0]["content"]
    reply = GAME.format_action(GAME.read_action({"action_type": "SEARCH_MARKET", "items": typed}))
    assert [set(item.cites) for item in as_maya(content=reply).documents[0].items] == [
        set(t["cites"]) for t in typed
    ]


def test_typed_items_are_written_into_their_own_section():
    prose = "# Research\n\n## Needs\n\nThree hold up.\n\n## Method\n\nWe read it."
    content = as_maya(content=prose, items=[{"text": "Resets", "cites": ["EV-1"]}]).documents[0].content
    assert content == prose.replace("up.\n", "up.\n\n- NEED-1: Resets [cites: EV-1]\n")


def test_typed_items_do_not_run_on_from_a_list_in_the_prose():
    prose = "## Needs\n\nWe left out:\n- social login"
    content = as_maya(content=prose, items=[{"cites": ["EV-1"]}]).documents[0].content
    assert content == prose.replace("We left", "- NEED-1: [cites: EV-1]\n\nWe left")


def test_an_empty_list_of_items_does_not_hide_the_contents_own():
    assert len(as_maya(content=IN_BRACKETS[0]["content"], items=[]).documents[0].items) == 3
    assert len(read_submission("VALIDATION", "- FIND-1 [about: REQ-1] [kind: no_task]", ()).items) == 1


def test_one_pair_of_brackets_may_hold_several_decisions():
    [task] = read_submission("TASKS", "- TASK-2 [Cites: REQ-1 and COMP-1; points: 5 SP; after: none]").items
    assert (task.cites, task.points, task.after) == (("REQ-1", "COMP-1"), 5, ())


def test_without_brackets_a_tables_columns_give_bare_numbers_their_meaning():
    [task] = read_submission("TASKS", "| Work | Id | Points |\n|-|-|-|\n| Login | task-01 | 5 |").items
    assert (task.id, task.points) == ("TASK-1", 5)


def test_without_brackets_lines_that_were_not_read_are_reported():
    said = as_maya(content="- NEED-x: one\n- NEED-1: two\n- NEED-1: three").text
    assert "'NEED-x: one' has no readable id" in said
    assert "NEED-1 is defined twice" in said


def test_a_document_stored_with_no_items_is_read_from_its_markdown():
    stored = DocumentView(name="TASKS", author="robert", version=1, content="- TASK-1: Go (REQ-1). 5 points.")
    assert [(task.cites, task.points) for task in items_of(stored)] == [(("REQ-1",), 5)]


PADDED_TABLE = "a|" * 256 + "\n" + "-|" * 256 + "\n" + "a\n" * 256
DEEP_QUOTATION = "> " * 19 + "a\n" * 5_000


@pytest.mark.parametrize("intricate", [PADDED_TABLE, DEEP_QUOTATION], ids=["table", "quotation"])
def test_a_short_document_that_asks_for_much_parsing_is_refused(intricate):
    content = f"- NEED-1: Sign in [cites: EV-1]\n\n{intricate}"
    assert "too much structure" in as_maya(content=content).error
    assert items_of(DocumentView(name="TASKS", author="robert", version=1, content=content)) == ()


def test_a_long_grid_of_ticks_with_no_padding_is_read():
    grid = "|id|a|b|c|d|e|\n|-|-|-|-|-|-|\n" + "|REQ-12|x| |x| | |\n" * 500
    assert as_maya(content=f"- NEED-1: Sign in [cites: EV-1]\n\n{grid}").error is None


@pytest.mark.parametrize(
    "unit",
    [
        "[",
        "[cites:",
        "[cites: -",
        "*a ",
        "> ",
        "- ",
        "|",
        "_",
        " ",
        "NEED-1 ",
        "\n- NEED-1: EV-1",
        "a|b\n-|-\n",
    ],
)
def test_the_largest_hostile_document_is_read_or_refused(unit):
    seen = as_maya(content=("- NEED-1: EV-1 " + unit * 100_000)[:99_999] + "x")
    assert seen.documents[0].version == (seen.error is None)
