import re
from random import Random

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.html import strip_tags

import sprintboard
from planning.campaigns.pages.board import board_context
from planning.campaigns.pages.charts import line_chart, short_money
from planning.campaigns.pages.forms import command_from
from planning.campaigns.pages.people import Entry, Opinion, Record, days_available
from planning.campaigns.pages.retrospective import retrospective_context
from planning.campaigns.pages.work import items_of, rank_command
from sprintboard.errors import InvalidInput
from sprintboard.games.campaign.scenario import Absence
from tests.browser.steps import HOSTILE


@pytest.fixture
def env():
    env = sprintboard.make("campaign", "one_sprint", mode="practice")
    env.reset(seed=3)
    return env


def send(env, command):
    observation = env.step({"command": command}).observation
    assert not observation.error
    return observation.board


def order(board):
    return [key for key, item in items_of(board).items() if item.is_ranked]


def posted(**fields):
    form = QueryDict(mutable=True)
    form.update(fields)
    return command_from(form, current_board=None)


def test_an_item_lands_at_its_place_and_the_others_keep_their_order(env):
    rng, board, checked = Random(0), send(env, "ADVANCE 1"), 0
    for _ in range(40):
        # Interleaves the features' stories, as a player's own ranking does.
        movable = [s.key for s in board.stories if s.state != "done" and s.kind != "incident"]
        board = send(env, f"RANK {' '.join(rng.sample(movable, 3))}")
        before = order(board)
        key, place = rng.choice(before), rng.randint(1, len(before))
        own = {story.key for story in items_of(board)[key].stories}
        is_tied = any((s.key in own) != (need in own) for s in board.stories for need in s.waits_for)
        board = send(env, rank_command(board, key, place))
        if not is_tied:
            before.remove(key)
            assert order(board) == [*before[: place - 1], key, *before[place - 1 :]]
            checked += 1
    assert checked


@pytest.mark.parametrize("note", ["one\nAUTOPILOT", '"quoted" and \\ not', "it's 'so'"])
def test_a_note_is_kept_as_written_and_never_run(env, note):
    board = send(env, posted(note=note))
    assert (board.notes, board.day) == ((note.replace("\n", " "),), 1)


def test_forecasts_are_sent_before_the_clock_runs():
    assert posted(command="ADVANCE", **{"chance-F1": "70"}) == "FORECAST F1 70%\nADVANCE"


@pytest.mark.parametrize("place", ["F1", "F1 first", "F1 -1", "F1 " + "9" * 5000])
def test_a_place_must_be_a_number(place):
    with pytest.raises(InvalidInput, match="whole number"):
        posted(place=place)


def test_every_open_story_is_on_the_board_once_on_every_day(env):
    board = send(env, "HELP")
    while not board.is_over:
        page = render_to_string("campaign/board.html", board_context(board))
        for story in board.stories:
            assert story.state == "done" or page.count(f'data-travels="{story.key}"') == 1
        board = send(env, "ADVANCE 1")


def test_an_authors_words_stay_text(env):
    board = send(env, "HELP")
    hostile = {
        "briefing": HOSTILE,
        "features": [each.model_copy(update={"title": HOSTILE, "pitch": HOSTILE}) for each in board.features],
        "stories": [each.model_copy(update={"title": HOSTILE, "skill": HOSTILE}) for each in board.stories],
    }
    context = board_context(board.model_copy(update=hostile)) | {"playable": True}
    page = render_to_string("campaign/board.html", context)
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "<img" not in page


def test_a_record_is_its_median_and_passes_over_a_claim_of_nothing():
    assert Record([Entry("", 2, 1), Entry("", 1, 1), Entry("", 1, 30), Entry("", 0, 5)]).ratio == 1
    assert Record([]).ratio is None


@pytest.mark.parametrize("values", [(0,), (0, 0), (0, -360), (0, -5, 1_250_000)])
def test_a_chart_holds_its_whole_line_and_its_zero(values):
    chart = line_chart({"player": values}, days=10, label=short_money, levels=3)
    heights = [float(point.split(",")[1]) for point in chart.lines[0].points.split()]
    assert all(0 <= height <= 100 for height in heights)
    assert (f"{heights[0]:.2f}", "$0") in chart.levels


@pytest.mark.parametrize(
    ("figure", "ratio", "scaled"), [(1500, 0.283, 420), (2500, 1.5, 3800), (0, 2, 0), (900, None, None)]
)
def test_a_figure_is_scaled_by_its_givers_record(figure, ratio, scaled):
    assert Opinion(None, True, figure, ratio).by_record == scaled


def test_the_teams_days_leave_out_known_absences(env):
    board = send(env, "HELP")
    spells = [(), (Absence(first_day=9, last_day=12, reason="away"),), (Absence(first_day=4, reason="gone"),)]
    team = [board.team[0].model_copy(update={"absences": absences}) for absences in spells]
    assert days_available(board.model_copy(update={"team": team}), last_day=10) == 10 + 8 + 3


def test_each_sprint_opens_with_what_the_last_one_earned_and_shipped():
    env = sprintboard.make("campaign", "release")
    board, reviews = env.reset().board, []
    assert board_context(board)["review"] is None
    while board.sprint < board.sprints:
        board = send(env, "ADVANCE")
        context = board_context(board)
        assert (context["review"] is not None) == board.is_sprint_start
        assert all(item.feature.deadline.day >= board.day for item in context["next_dates"])
        reviews += [context["review"]] if board.is_sprint_start else []
    assert sum(review.earned for review in reviews) == board.earned
    shipped = [feature.key for review in reviews for feature in review.shipped]
    assert sorted(shipped) == sorted(feature.key for feature in board.features if feature.live_on) != []


def words(page):
    return " ".join(strip_tags(page).split())


def test_a_request_shows_its_claim_and_offers_the_other_end_of_the_backlog():
    env = sprintboard.make("campaign", "one_sprint")
    board, offered = env.reset().board, []
    while not board.is_over:
        context = board_context(board) | {"playable": True}
        page = render_to_string("campaign/board/prompts.html", context)
        for event, item in context["decisions"]:
            if event.kind == "request":
                assert f"{item.feature.sponsor} claims ${item.feature.claim:,} a day" in words(page)
                offered += re.findall(rf'value="(\w+ {item.key})"', page)
        board = send(env, "ADVANCE")
    assert offered == ["REMOVE_FROM_SPRINT F9", "RANK F10"]


def test_a_developers_pace_is_beside_their_name():
    board = sprintboard.make("campaign", "one_sprint").reset().board
    page = render_to_string("campaign/board/lanes.html", board_context(board))
    assert "Ines backend 0.54\N{MULTIPLICATION SIGN}, data 1.1\N{MULTIPLICATION SIGN}" in words(page)


def test_the_decisions_stand_beside_the_whole_shortfall(env):
    send(env, "AUTOPILOT")
    debrief = env.match.debrief()
    context = retrospective_context(debrief) | {"debrief": debrief}
    said = words(render_to_string("campaign/retrospective/decisions.html", context))
    assert f"Hindsight earned ${debrief.curves.hindsight[-1] - env.grade().details['value']:,} more" in said
    assert "Questions and spikes" not in said
