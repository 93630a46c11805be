"""Explains a result: the value over time, what everything was really worth, and which decisions cost most."""

from pydantic import Field

from sprintboard.frozen import Frozen
from sprintboard.games.campaign.engine.earnings import (
    earned_by,
    feature_earnings,
    incident_cost,
    live_on,
)
from sprintboard.games.campaign.engine.hindsight import autopilot, follow_to_the_end, hindsight_schedule
from sprintboard.games.campaign.engine.simulation import NOT_DONE, Simulation
from sprintboard.games.campaign.engine.world import DAY, INQUIRY
from sprintboard.games.campaign.grading.decisions import DecisionReview, Reviewer
from sprintboard.games.campaign.grading.grader import graded_forecasts
from sprintboard.games.campaign.play.state import CampaignState

DECISIONS_SHOWN = 5


class Curves(Frozen):
    """The total earned by the end of each day, the paid days after the campaign included."""

    player: tuple[int, ...]
    autopilot: tuple[int, ...]
    hindsight: tuple[int, ...]


class FeatureReview(Frozen):
    key: str
    title: str
    sponsor: str
    claim: int
    value: int
    estimate: float
    effort: float
    deadline: str | None
    live_on: int | None
    earned: int
    hindsight_live_on: int | None
    hindsight_earned: int


class UpkeepReview(Frozen):
    """A cleanup or a precaution."""

    key: str
    title: str
    truth: str
    done_on: int | None
    hindsight_done_on: int | None


class ForecastReview(Frozen):
    sprint: int
    feature: str
    chance: float | None
    came_true: bool


class CampaignDebrief(Frozen):
    days: int
    curves: Curves
    costliest: tuple[DecisionReview, ...]
    best: tuple[DecisionReview, ...]
    inquiry_days: float
    incident_costs: int
    hindsight_incident_costs: int
    features: tuple[FeatureReview, ...] = Field(description="Those that hindsight gained most on come first.")
    upkeep: tuple[UpkeepReview, ...]
    forecasts: tuple[ForecastReview, ...]
    biases: dict[str, float]
    paces: dict[str, dict[str, float]]


def retrospective(ended: CampaignState) -> CampaignDebrief:
    scenario, world, played = ended.scenario, ended.world, ended.project.simulation
    best = follow_to_the_end(world, hindsight_schedule(scenario))
    reviews = Reviewer(ended).reviews()
    inquiries = len(ended.spikes) + sum(map(len, ended.answers.values()))
    features = [_review_feature(ended, index, best) for index in range(len(scenario.features))]
    return CampaignDebrief(
        days=scenario.days,
        curves=Curves(player=_curve(played), autopilot=_curve(autopilot(world)), hindsight=_curve(best)),
        costliest=tuple(review for review in reviews[:DECISIONS_SHOWN] if review.effect < 0),
        best=tuple(review for review in reviews[::-1][:DECISIONS_SHOWN] if review.effect > 0),
        inquiry_days=inquiries * INQUIRY / DAY,
        incident_costs=_incident_costs(played),
        hindsight_incident_costs=_incident_costs(best),
        features=tuple(sorted(features, key=lambda each: each.earned - each.hindsight_earned)),
        upkeep=tuple(
            _review_upkeep(ended, index, best)
            for index, story in enumerate(scenario.stories)
            if story.kind in ("cleanup", "precaution")
        ),
        forecasts=tuple(ForecastReview(**forecast._asdict()) for forecast in graded_forecasts(ended)),
        biases={stakeholder.name: stakeholder.bias for stakeholder in scenario.stakeholders},
        paces={developer.name: dict(developer.pace) for developer in scenario.team},
    )


def _curve(simulation: Simulation) -> tuple[int, ...]:
    world = simulation.world
    return tuple(earned_by(simulation, day) for day in range(1, world.days + world.tail_days + 1))


def _incident_costs(simulation: Simulation) -> int:
    return sum(incident_cost(simulation, incident, simulation.world.days) for incident in simulation.opened)


def _day_or_none(day: int) -> int | None:
    return None if day == NOT_DONE else day


def _review_feature(ended: CampaignState, index: int, best: Simulation) -> FeatureReview:
    feature, prize, played = (
        ended.scenario.features[index],
        ended.world.prizes[index],
        ended.project.simulation,
    )
    stories = [ended.scenario.stories[story] for story in prize.stories]
    last_day, deadline = ended.world.days + ended.world.tail_days, feature.deadline
    return FeatureReview(
        key=feature.key,
        title=feature.title,
        sponsor=feature.sponsor,
        claim=feature.claim,
        value=feature.value,
        estimate=sum(story.estimate for story in stories),
        effort=round(sum(story.effort for story in stories), 1),
        deadline=deadline and f"{'void ' * deadline.void}{deadline.kind}, day {deadline.day}",
        live_on=_day_or_none(live_on(played, prize)),
        earned=feature_earnings(played, prize, last_day),
        hindsight_live_on=_day_or_none(live_on(best, prize)),
        hindsight_earned=feature_earnings(best, prize, last_day),
    )


def _review_upkeep(ended: CampaignState, index: int, best: Simulation) -> UpkeepReview:
    story = ended.scenario.stories[index]
    if story.kind == "cleanup":
        debt = next(module.debt for module in ended.scenario.modules if module.name == story.module)
        truth = f"Work in {story.module} took {debt:g} times as long without it."
    elif story.prevents:
        incident = next(other for other in ended.scenario.stories if other.key == story.prevents)
        truth = f"A real danger, due on day {incident.arrives_on}."
    else:
        truth = "A false alarm."
    return UpkeepReview(
        key=story.key,
        title=story.title,
        truth=truth,
        done_on=_day_or_none(ended.project.simulation.done_on[index]),
        hindsight_done_on=_day_or_none(best.done_on[index]),
    )
