"""Answers to questions and spikes. Each error is keyed to what was asked, so asking again changes nothing."""

from sprintboard.games.campaign.scenario import CampaignScenario, CampaignStory, Feature, Stakeholder
from sprintboard.games.core.seeding import derive_rng

ANSWER_ERROR = 0.25
SPIKE_ERROR = 0.1
"""The most that each is out, as a share of the truth. The player is told both."""


def opinion(scenario: CampaignScenario, stakeholder: Stakeholder, feature: Feature) -> int:
    rng = derive_rng("campaign", scenario.luck, "ask", stakeholder.name, feature.key)
    error = rng.uniform(-ANSWER_ERROR, ANSWER_ERROR)
    return int(float(f"{feature.value * stakeholder.bias * (1 + error):.2g}"))


def spike_finding(scenario: CampaignScenario, story: CampaignStory) -> float:
    rng = derive_rng("campaign", scenario.luck, "spike", story.key)
    return max(0.1, round(story.effort * (1 + rng.uniform(-SPIKE_ERROR, SPIKE_ERROR)), 1))
