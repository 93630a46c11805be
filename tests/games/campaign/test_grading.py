import pytest

import sprintboard
from sprintboard.errors import ScenarioError
from sprintboard.games.campaign.game import GAME
from sprintboard.games.core.playing import play_scripted
from tests.games.campaign.small import Table, campaign, developer, story

# The autopilot earns 600 + 600 and F3 is out of reach. Hindsight does F3, then F2: 6,000 + 1,200.
SCENARIO = GAME.prepare(
    campaign(story("F1a", 4), story("F2a", 4), story("F3a", 4), F2={"value": 300}, F3={"value": 1_000})
)


def test_the_scale_runs_from_the_autopilot_to_hindsight():
    assert (SCENARIO.scale.autopilot, SCENARIO.scale.value) == (1_200, 6_600)
    grade = Table(SCENARIO).finish("RANK F3").env.grade()
    assert [grade.details[name] for name in ("value", "autopilot", "hindsight")] == [6_200, 1_200, 6_600]
    assert grade.parts == {"delivery": pytest.approx(0.85 * 5_000 / 5_400), "forecasts": 0}


@pytest.mark.parametrize(
    ("chances", "skill"), [((1, 1, 0), 1), ((1, 1, 0.5), 2 / 3), ((0.9, 0.9, 0.1), 0.96), ((0, 0, 1), 0)]
)
def test_forecasts_are_graded_by_brier_skill(chances, skill):
    forecasts = [f"FORECAST {key} {chance}" for key, chance in zip(("F3", "F2", "F1"), chances, strict=True)]
    assert Table(SCENARIO).finish("RANK F3 F2", *forecasts).seen.score == pytest.approx(0.85 + 0.15 * skill)


def test_forecasts_earn_nothing_without_delivery():
    assert Table(SCENARIO).finish("FORECAST F1 1", "FORECAST F2 1", "FORECAST F3 0").seen.score == 0


def test_assigned_work_must_be_forecast_however_low_it_is_ranked():
    table = Table(campaign(story("F1a", 20), story("F2a", 2)))
    assert table.seen.board.to_forecast == ("F1",)
    assert "F2" in table.play("ASSIGN F2a Ana").seen.board.to_forecast


def test_the_autopilot_finishes_an_episode_that_runs_out_of_steps():
    table = Table(SCENARIO).play("RANK F3 F2")
    while not table.env.last.done:
        table.send("HELP")
    assert table.env.last.truncated
    assert table.seen.score == pytest.approx(0.85)


def test_train_mode_pays_as_value_is_earned_and_sums_to_the_score():
    table, rewards = Table(SCENARIO, mode="train").play("RANK F3 F2"), []
    while not table.env.last.done:
        rewards.append(table.play("ADVANCE 1").env.last.reward)
    assert rewards[:5] == [0, 0, 0, 0, pytest.approx(0.85 * 900 / 5_400)]
    assert sum(rewards) == pytest.approx(table.seen.score)


def test_train_mode_ranks_play_that_is_worse_than_the_autopilot():
    table = Table(SCENARIO, mode="train").finish("ASK Tam F1")
    assert table.seen.score == 0
    assert table.env.last.reward < 0


def test_the_retrospective_replays_the_seed_without_each_decision():
    table = Table(SCENARIO).play("RANK F3 F2", "ADVANCE 4").finish("RANK F1")
    debrief = table.env.debrief()
    assert [(each.day, each.decision, each.effect) for each in debrief.costliest] == [
        (5, "Doing F1 (Feature F1)", -400),
    ]
    assert [(each.decision, each.effect) for each in debrief.best] == [("Doing F3 (Feature F3)", 5_000)]
    assert debrief.features[0].key == "F2"
    assert [curve[-1] for curve in dict(debrief.curves).values()] == [6_200, 1_200, 6_600]


def test_a_campaign_that_the_autopilot_already_wins_is_refused():
    with pytest.raises(ScenarioError, match="more than the autopilot"):
        GAME.prepare(campaign(story("F1a")))


@pytest.mark.parametrize("seed", range(2))
def test_the_oracle_earns_exactly_hindsight(seed):
    grade = play_scripted(sprintboard.make("campaign", "one_sprint", seed=seed), "oracle").grade
    assert grade.details["value"] == grade.details["hindsight"]
    assert grade.score == 1


def costliest(table):
    return [(each.decision, each.effect) for each in table.env.debrief().costliest]


def test_the_retrospective_prices_work_that_was_given_up():
    table = Table(campaign(story("F1a", 30), story("F2a", 2), story("F3a", 30)))
    table.play("ADVANCE 3").finish("REMOVE_FROM_SPRINT F1")
    assert ("Starting F1 (Feature F1), which was never finished", -300) in costliest(table)


def test_the_retrospective_names_a_slow_owner():
    team = [developer(pace={"web": 2}), developer("Bo", pace={"web": 0.5})]
    table = Table(campaign(story("F1a", 4), team=team)).finish()
    assert costliest(table) == [("Leaving F1a to Ana, though Bo is quicker", -600)]
    assert table.env.debrief().costliest[0].otherwise == "F1 would have shipped on day 2"


def test_the_retrospective_blames_nothing_on_the_time_that_questions_took():
    deadline = {"kind": "contract", "day": 2, "amount": 9_000}
    table = Table(campaign(story("F1a", 2), F1={"deadline": deadline})).finish("ASK Tam F1")
    debrief = table.env.debrief()
    assert (debrief.costliest, debrief.inquiry_days) == ((), 0.5)
    assert [each.effect for each in debrief.best] == [table.value] == [700]


def test_a_feature_that_nobody_works_on_cannot_pad_the_forecasts():
    blocked = story("F2a", 1, supplier={"name": "Acme", "promised_on": 15, "delivers_on": 15})
    table = Table(campaign(story("F1a", 4), blocked))
    assert table.seen.board.to_forecast == ("F1", "F2")
    table.finish("FORECAST F1 0.5", "FORECAST F2 0")
    assert table.env.grade().details["forecast_skill"] == 0
