"""A result says how its score came about, and no list is cut without a sign."""

import re

import pytest

import sprintboard
from sprintboard.episodes.pages import play as play_pages
from sprintboard.episodes.plugins import plugin_for
from sprintboard.games.grooming.actions import action
from sprintboard.games.grooming.missing_details import missing_details
from tests.episodes.pages.steps import page_text, play

pytestmark = pytest.mark.django_db

DONE = action("done")


def result_of(client, *arguments, **settings):
    return page_text(client, play(*arguments, **settings).get_absolute_url())


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("sprint", "Investigation and process are multiplied by planning, which is 0%"),
        ("grooming", "the score and all its parts are 0, even where a check passes"),
        ("product", "Review and structure are multiplied by grounding, which is 0%"),
        ("campaign", "Forecasts are multiplied by delivery, which is 0%"),
    ],
)
def test_a_score_of_nothing_says_why(client, name, note):
    actions = sprintboard.play(sprintboard.make(name, seed=1), "noop").actions
    assert note in result_of(client, name, actions)


@pytest.mark.parametrize(
    ("name", "options"),
    [("sprint", {}), ("campaign", {}), ("product", {}), ("product", {"roles": ["taylor"]})],
)
def test_a_parts_working_gives_its_points(name, options):
    grade = sprintboard.play(sprintboard.make(name, seed=1, **options), "reference").grade
    axes = plugin_for(name).explain(grade)["axes"]
    assert sum(axis.points for axis in axes) == pytest.approx(grade.score, abs=1e-5)
    for axis in axes:
        product = 1.0
        for number, percent in re.findall(r"([\d.]+)(%?)", axis.working):
            product *= float(number) / (100 if percent else 1)
        assert product == pytest.approx(axis.points, abs=0.01)


@pytest.mark.parametrize("seed", [None, 1, 2])
@pytest.mark.parametrize("task_id", ["easy", "medium", "hard"])
def test_every_report_that_needs_information_is_known_to_lack_something(task_id, seed):
    env = sprintboard.make("grooming", task_id, seed=seed)
    env.reset()
    env.step(DONE)
    reports = {issue.id: issue for issue in env.debrief().issues}
    for miss in env.debrief().misses:
        assert bool(missing_details(miss, reports[miss.id])) == (miss.expected == "need-info")


def test_a_miss_opens_to_its_report_and_originals(client):
    issues = sprintboard.make("grooming", "medium", seed=1).scenario.issues
    duplicate = next(issue for issue in issues if (issue.duplicate_of or 1) > 1)
    wrong = action("mark_duplicate", item_id=duplicate.id, duplicate_of=1)
    text = result_of(client, "grooming", [wrong, DONE], task_id="medium")
    assert text.count("It does not give <mark>") == sum(issue.decision == "need-info" for issue in issues) > 0
    miss = text.partition(f'id="miss-{duplicate.id}"')[2].partition("</details>")[0]
    assert re.findall(r"<h2>#(\d+)", miss) == [str(duplicate.id), str(duplicate.duplicate_of), "1"]


def test_an_inboxs_miss_shows_the_original_from_its_tracker(client):
    scenario = sprintboard.make("grooming", "inbox", seed=1).scenario
    duplicate = next(issue for issue in scenario.issues if issue.id in scenario.inbox and issue.duplicate_of)
    text = result_of(client, "grooming", [DONE], task_id="inbox")
    miss = text.partition(f'id="miss-{duplicate.id}"')[2].partition("</details>")[0]
    assert re.findall(r"<h2>#(\d+)", miss) == [str(duplicate.id), str(duplicate.duplicate_of)]


@pytest.mark.parametrize("task_id", ["easy", "inbox"])
def test_only_a_correction_in_train_mode_is_told_that_the_first_answer_counts(client, task_id):
    item = sprintboard.make("grooming", task_id, seed=1).reset().issues[0].id
    moves = [action("triage_item", item_id=item, decision=decision) for decision in ("close", "keep")]
    remark = f"your first answer counts, so #{item} is still graded as closed."
    assert remark in result_of(client, "grooming", moves, task_id=task_id, mode="train")
    assert "still graded" not in result_of(client, "grooming", moves[:1], task_id=task_id, mode="train")
    assert "first answer counts" not in result_of(client, "grooming", moves, task_id=task_id, mode="exam")


def test_a_cut_log_counts_the_moves_and_leads_to_them_all(client, game, monkeypatch):
    monkeypatch.setattr(play_pages, "LATEST_STEPS_SHOWN", 2)
    moves = [{"malformed": f"move {number}"} for number in range(3)]
    assert "more-moves" not in result_of(client, game.name, moves[:2], mode="practice")
    url = play(game.name, moves, mode="practice").get_absolute_url()
    assert f'the latest 2 of 3 moves. <a href="{url}moves/">' in page_text(client, url)
    assert "move 0" in page_text(client, f"{url}moves/")
