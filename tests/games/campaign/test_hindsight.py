from random import Random

import pytest

from sprintboard.games.campaign.engine.earnings import final_value
from sprintboard.games.campaign.engine.hindsight import find_hindsight
from sprintboard.games.campaign.engine.planner import Planner
from sprintboard.games.campaign.engine.plans import play
from sprintboard.games.campaign.engine.simulation import Simulation
from sprintboard.games.campaign.engine.world import true_world
from tests.games.campaign.small import campaign, developer, drafted, story


def test_hindsight_cleans_up_first_takes_the_real_precaution_and_skips_the_false_alarm():
    stories = (
        story("W1", 1),
        story("F1a", 2, module="old"),
        story("F2a", 2, module="old"),
        story("C1", 1, module="old"),
        story("W2", 1, prevents="I1"),
        story("I1", 3, arrives_on=8, daily_cost=500),
    )
    found = find_hindsight(campaign(*stories, modules=[{"name": "old", "debt": 2}], F2={"value": 300}), 600)
    assert [key for key, _ in found.schedule] == ["C1", "F2a", "F1a", "W2"]
    assert found.value == 300 * 7 + 100 * 5


def test_hindsight_puts_a_filler_down_when_better_work_is_ready():
    team = [developer(), developer("Bo", pace={"app": 1})]
    stories = story("F1a", 2), story("F1b", 1, skill="app", depends_on=["F1a"]), story("F2a", 6, skill="app")
    found = find_hindsight(campaign(*stories, team=team, F1={"value": 1_000}), 300)
    # F1 is live on day 3. F2 loses that day and half of another.
    assert found.value == 1_000 * 7 + 100 * 2


@pytest.mark.parametrize("seed", range(3))
def test_a_draft_tells_a_better_plan_from_a_worse_one(seed):
    start = Simulation(true_world(drafted("release", seed)))
    planner = Planner(start, Random(seed))
    plans = planner.first_plan, planner.improve(planner.first_plan, 300)
    first, improved = (final_value(play(start, planner.schedule(plan))) for plan in plans)
    assert improved > first
