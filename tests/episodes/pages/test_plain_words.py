"""What a person reads is plain English, even where an agent's text is versioned and stays as it is."""

import re

import pytest
from django.urls import reverse

import sprintboard
from sprintboard.games.grooming.actions import action
from sprintboard.web.template_filters import with_code
from tests.episodes.pages.steps import page_text, play

pytestmark = pytest.mark.django_db


def test_grooming_says_what_an_item_should_be(client):
    issues = sprintboard.make("grooming", "medium", seed=1).scenario.issues
    urgent = next(issue.id for issue in issues if issue.priority == "next_release")
    wrong = action("triage_item", item_id=urgent, decision="close")
    url = play("grooming", [wrong], task_id="medium", mode="practice").get_absolute_url()
    assert f"#{urgent} should not be closed." in page_text(client, url)
    assert re.search(r"#1 should be (kept|closed|sent back)", page_text(client, f"{url}hint/"))

    url = play("grooming", [wrong, action("done")], task_id="medium").get_absolute_url()
    result = page_text(client, url)
    assert f"#{urgent} should be kept for the next release, not closed, by the rule" in result
    assert "should be sent back for more information, not left undecided" in result
    assert not re.search(r"#\d+ is (keep|close|need-info|a duplicate)", result)


def test_backticks_become_code_and_nothing_else_is_markup(client):
    assert with_code("`<b>` <i> `") == "<code>&lt;b&gt;</code> &lt;i&gt; `"
    board = page_text(client, play("grooming", task_id="hard", seed=4).get_absolute_url())
    assert re.search(r"<h2>#\d+ [^<]*<code>", board)
    assert not re.search(r"<(h2|dd)>[^<]*`", board)


def test_a_campaigns_result_names_delivery(client):
    result = page_text(client, play("campaign", [{"command": "AUTOPILOT"}]).get_absolute_url())
    assert "so delivery, the share of that gap that you closed, is 0.00" in result


def test_a_hint_with_nothing_to_build_on_says_what_to_undo():
    env = sprintboard.make("product", "easy", mode="practice")
    env.reset()
    need = {"id": "NEED-1", "text": "People forget their passwords."}
    env.step({"agent_id": "maya", "action_type": "SUMMARIZE_INSIGHTS", "content": "Notes.", "items": [need]})
    assert re.search(r"In the RESEARCH, NEED-1 .* Undo back to the RESEARCH", env.hint())


def test_the_agent_menu_says_what_each_script_is(client):
    menu = page_text(client, reverse("agent-choices"))
    assert "reference (a script that tries, and can err)" in menu
    assert "(a script)" not in menu


def test_the_admins_headings_differ(admin_client):
    headings = [app["name"] for app in admin_client.get("/admin/").context["app_list"]]
    assert len(headings) == len(set(headings)) > 1
