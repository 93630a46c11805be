"""The score: what was earned, on a scale from the autopilot to hindsight, and how well it was foreseen."""

from statistics import fmean
from typing import NamedTuple

from sprintboard.games.campaign.engine.earnings import final_value, incident_cost, live_on
from sprintboard.games.campaign.play.phrases import money
from sprintboard.games.campaign.play.state import CampaignState
from sprintboard.games.core.types import Check, Grade

DELIVERY = 0.85
FORECASTS = 0.15
SUCCESS = 0.6
GOOD_SKILL = 0.3
NO_OPINION = 0.5


class Forecast(NamedTuple):
    sprint: int
    feature: str
    chance: float | None
    came_true: bool

    @property
    def squared_error(self) -> float:
        return ((NO_OPINION if self.chance is None else self.chance) - self.came_true) ** 2


def graded_forecasts(ended: CampaignState) -> list[Forecast]:
    return [
        Forecast(
            sprint.number,
            ended.scenario.features[feature].key,
            sprint.forecasts.get(feature),
            live_on(ended.project.simulation, ended.world.prizes[feature]) <= sprint.last_day,
        )
        for sprint in ended.sprints
        for feature in sprint.named
        # Or a sprint could be padded with features that are never begun, and are sure not to ship.
        if not sprint.worked_on.isdisjoint(ended.world.prizes[feature].stories)
    ]


def brier_skill(forecasts: list[Forecast]) -> float:
    if not forecasts:
        return 0.0
    return max(0.0, 1 - fmean(forecast.squared_error for forecast in forecasts) / NO_OPINION**2)


def grade(ended: CampaignState) -> Grade:
    scale, value = ended.scenario.scale, final_value(ended.project.simulation)
    share = (value - scale.autopilot) / (scale.value - scale.autopilot)
    delivery, forecasts = min(1.0, max(0.0, share)), graded_forecasts(ended)
    skill = brier_skill(forecasts)
    parts = {"delivery": DELIVERY * delivery, "forecasts": FORECASTS * skill * delivery}
    score = min(1.0, sum(parts.values()))
    earned = (
        f"You earned {money(value)}. Doing nothing earns {money(scale.autopilot)}, and the best plan found "
        f"with hindsight earns {money(scale.value)}, so D is {delivery:.2f} (good is {SUCCESS})."
    )
    given = sum(forecast.chance is not None for forecast in forecasts)
    foreseen = (
        f"You gave {given} of {len(forecasts)} forecasts, with a skill of {skill:.2f} (good is {GOOD_SKILL})."
    )
    return Grade(
        score=score,
        parts=parts,
        success=score >= SUCCESS,
        checks=(
            Check(name="delivery", passed=delivery >= SUCCESS, message=earned),
            Check(name="forecasts", passed=skill >= GOOD_SKILL, message=foreseen),
            Check.of("warnings", _unheeded_warnings(ended), "No warning turned into an incident.", shown=3),
        ),
        details={
            "value": value,
            "autopilot": scale.autopilot,
            "hindsight": scale.value,
            "unclamped_delivery": share,
            "forecast_skill": skill,
        },
    )


def total_reward(grade: Grade) -> float:
    """The score, except that falling behind the autopilot counts against it: bad rollouts do not all tie."""
    share = grade.details["unclamped_delivery"]
    assert isinstance(share, float)
    return grade.score + DELIVERY * min(0.0, share)


def _unheeded_warnings(ended: CampaignState) -> list[str]:
    simulation, stories = ended.project.simulation, ended.scenario.stories
    return [
        f"{stories[precaution].key} was not done by day {stories[incident].arrives_on - 1}, and its incident "
        f"cost {money(incident_cost(simulation, incident, ended.scenario.days))}."
        for incident in simulation.opened
        if (precaution := ended.world.work[incident].prevented_by) is not None
    ]
