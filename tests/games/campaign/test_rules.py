import pytest

from tests.games.campaign.small import Table, campaign, developer, story

PAIR = [developer(), developer("Bo")]


def test_a_feature_earns_from_the_day_after_its_last_story_and_half_of_one_earns_nothing():
    table = Table(campaign(story("F1a", 2), story("F1b", 1), story("F2a", 1), story("F2b", 9))).finish()
    assert table.done_on("F1b", "F2a", "F2b") == [3, 4, None]
    assert table.value == 7 * 100


def test_live_features_pay_through_the_tail():
    scenario = campaign(story("F1a", 10)).model_copy(update={"tail_days": 5})
    assert Table(scenario).finish().value == 500


def test_the_rest_of_a_day_goes_to_the_next_story():
    table = Table(campaign(story("F1a", 0.5), story("F2a", 0.5), story("F3a", 0.1))).finish()
    assert table.done_on("F1a", "F2a", "F3a") == [1, 1, 2]


def test_a_story_is_ready_on_the_day_after_its_prerequisite():
    scenario = campaign(story("F1b", 0.2, depends_on=["F1a"]), story("F1a", 0.2), team=PAIR)
    assert Table(scenario).finish().done_on("F1a", "F1b") == [1, 2]


def test_ranking_brings_prerequisites_along():
    table = Table(campaign(story("F1a"), story("F2a"), story("F3a", depends_on=["F2a"]))).play("RANK F3")
    assert [card.key for card in table.seen.board.stories] == ["F2a", "F3a", "F1a"]


def test_own_stories_come_first_and_nobody_else_takes_them():
    scenario = campaign(story("F1a", 1), story("F2a", 3), story("F3a", 3), team=PAIR)
    table = Table(scenario).finish("ASSIGN F2a F3a Ana")
    assert table.done_on("F1a", "F2a", "F3a") == [1, 3, 6]
    assert table.card("F1a").owner == "Bo"


def test_pace_scales_the_time_and_work_outside_ones_skills_takes_double():
    team = [developer(pace={"web": 0.5}), developer("Bo", pace={"data": 0.5})]
    scenario = campaign(story("F1a", 4), story("F2a", 4), team=team)
    assert Table(scenario).finish().done_on("F1a", "F2a") == [2, 4]
    table = Table(scenario)
    assert "outside Bo's skills" in table.send("ASSIGN F2a Bo").text
    assert table.finish().done_on("F2a") == [8]


def test_debt_slows_only_what_starts_before_the_cleanup_is_done():
    scenario = campaign(
        story("F1a", 2, module="core"),
        story("C1", 1, module="core"),
        story("F2a", 2, module="core"),
        modules=[{"name": "core", "debt": 2}],
    )
    assert Table(scenario).finish().done_on("F1a", "C1", "F2a") == [4, 5, 7]


def test_moving_a_begun_story_keeps_the_work_and_adds_half_a_day():
    table = Table(campaign(story("F1a", 4), team=PAIR)).play("ADVANCE 1").finish("ASSIGN F1a Bo")
    assert (table.card("F1a").spent, table.card("F1a").owner) == (4.5, "Bo")


def test_removing_a_story_stops_the_work_and_sends_it_to_the_bottom():
    table = (
        Table(campaign(story("F1a", 5), story("F2a", 1))).play("ADVANCE 2").finish("REMOVE_FROM_SPRINT F1")
    )
    assert table.done_on("F2a", "F1a") == [3, 7]


def test_adding_a_story_displaces_as_little_as_it_can():
    table = Table(campaign(*(story(f"F{number}a", 4) for number in range(1, 6)))).play("ADD_TO_SPRINT F5")
    assert [card.key for card in table.seen.board.stories if card.state == "sprint"] == ["F1a", "F2a", "F5a"]


@pytest.mark.parametrize(
    ("kind", "day", "void", "extra"),
    [
        ("contract", 4, False, 1_000),
        ("contract", 3, False, 0),
        ("fine", 4, False, 0),
        ("fine", 3, False, -1_000),
        ("contract", 4, True, 0),
        ("fine", 3, True, 0),
    ],
)
def test_deadlines(kind, day, void, extra):
    deadline = {"kind": kind, "day": day, "amount": 1_000, "void": void}
    assert Table(campaign(story("F1a", 4), F1={"deadline": deadline})).finish().value == 600 + extra


def test_an_incident_interrupts_and_costs_for_each_day_that_it_is_open():
    table = Table(campaign(story("F1a", 4), story("I1", 2, arrives_on=3, daily_cost=50))).finish()
    assert table.done_on("I1", "F1a") == [4, 7]
    assert table.value == 300 - 100


def test_an_incident_can_be_given_to_someone_else_at_once():
    scenario = campaign(story("F1a", 4), story("F2a", 9), story("I1", 3, arrives_on=2), team=PAIR)
    table = Table(scenario).play("ADVANCE").finish("ASSIGN I1 Bo")
    assert (table.card("I1").owner, *table.done_on("I1", "F1a")) == ("Bo", 4, 5)


@pytest.mark.parametrize(("effort", "is_averted"), [(2, True), (2.1, False)])
def test_a_precaution_works_only_if_it_is_done_on_an_earlier_day(effort, is_averted):
    scenario = campaign(story("W1", effort, prevents="I1"), story("F1a"), story("I1", arrives_on=3))
    assert ("I1" not in [card.key for card in Table(scenario).finish().seen.board.stories]) == is_averted


def test_a_story_waits_for_someone_who_is_away_and_passes_on_when_they_leave():
    away = developer(absences=[{"first_day": 2, "last_day": 4, "reason": "away"}])
    assert Table(campaign(story("F1a", 3), team=[away, PAIR[1]])).finish().done_on("F1a") == [6]
    leaver = developer(absences=[{"first_day": 2, "reason": "leaving"}])
    table = Table(campaign(story("F1a", 3), story("F2a", 1), team=[leaver, PAIR[1]]))
    table.play("ASSIGN F1a F2a Ana", "ADVANCE")
    assert "has left" in table.send("ASSIGN F2a Ana").error
    assert table.finish().done_on("F1a", "F2a") == [4, 5]


def test_a_suppliers_slip_is_told_on_the_promised_day():
    supplier = {"name": "Acme", "promised_on": 3, "delivers_on": 7}
    table = Table(campaign(story("F1a", 1, supplier=supplier), story("F2a", 6)))
    assert table.play("ADVANCE 1").card("F1a").supplier.expected_on == 3
    assert table.play("ADVANCE").card("F1a").supplier.expected_on == 7
    assert table.seen.board.day == 3
    assert table.finish().done_on("F1a") == [7]


def test_an_urgent_request_stops_the_clock_and_jumps_to_the_top():
    scenario = campaign(story("F1a", 4), story("F2a"), story("F3a"), F3={"arrives_on": 3, "urgent": True})
    table = Table(scenario).play("ADVANCE")
    assert (table.seen.board.day, table.seen.board.stories[0].key) == (3, "F3a")


def test_what_is_left_is_told_only_once_the_estimate_is_used_up():
    table = Table(campaign(story("F1a", 8, estimate=3)))
    assert table.play("ADVANCE 2").card("F1a").left is None
    assert table.play("ADVANCE").card("F1a").left == 5


def test_each_new_inquiry_takes_half_a_day_and_a_repeat_is_free_and_the_same():
    table = Table(campaign(story("F1a", 2)))
    first = table.send("ASK Tam F1", "SPIKE F1a").text.splitlines()[:2]
    assert table.send("ASK tam f1", "SPIKE F1a").text.splitlines()[:2] == first
    assert table.finish().done_on("F1a") == [3]


def test_the_clock_stops_when_an_assigned_story_is_ready_and_its_owner_is_on_a_lower_one():
    stories = story("F1a", 2), story("F1b", depends_on=["F1a"]), story("F2a", 8)
    table = Table(campaign(*stories, team=PAIR)).play("ASSIGN F1b Bo", "ADVANCE")
    assert table.seen.board.day == 3
    assert "F1b is ready, but Bo will finish F2a first" in table.seen.text
    assert table.finish("UNASSIGN F2a").done_on("F1b") == [4]


def test_a_precaution_says_when_it_is_too_late():
    stories = story("F1a", 9), story("W1", prevents="I1"), story("I1", 1, arrives_on=3)
    table = Table(campaign(*stories)).play("ADVANCE 1")
    assert table.card("W1").title == "Story W1"
    assert "too late" in table.play("ADVANCE 1").card("W1").title


def test_a_forecast_that_will_not_be_graded_is_named():
    table = Table(campaign(story("F1a", 12), story("F2a")))
    table.play("FORECAST F1 0.1", "FORECAST F2 0.1", "ADVANCE 1")
    assert "Not graded, for want of a story in the sprint: F2." in table.seen.text


def test_the_clock_waits_for_a_forecast_that_the_same_step_made_due():
    table = Table(campaign(story("F1a", 6), story("F2a", 6), story("F3a", 6)))
    table.play("FORECAST F1 0.5", "RANK F3", "ADVANCE")
    assert table.seen.board.day == 1
    assert "so that you can forecast F3, new to the sprint" in table.seen.text
    assert table.play("ADVANCE").seen.board.is_over


def test_a_finished_story_says_what_slowed_it():
    stories = story("F1a", 2, module="old"), story("I1", 1, arrives_on=2)
    table = Table(campaign(*stories, modules=[{"name": "old", "debt": 2}])).finish()
    told = [event.text for event in table.seen.board.feed]
    assert "Ana finished F1a in 4.5 days (web, est 2, debt x2, put down once)." in told


def test_passing_an_incident_back_and_forth_changes_nothing():
    team = [developer(pace={"web": 0.67}), developer("Bo", pace={"web": 1.37})]
    scenario = campaign(story("F1a", 30), story("F2a", 30), story("I1", 7.7, arrives_on=2), team=team)
    table = Table(scenario).play("ADVANCE 1").finish(*["ASSIGN I1 Bo", "ASSIGN I1 Ana"] * 100)
    assert table.card("I1").spent == round(7.7 * 0.67, 1)
