"""Connects the campaign to its tables and its pages."""

from typing import Any, cast

from django.http import QueryDict

from planning.campaigns import models, tables
from planning.campaigns.pages.board import board_context
from planning.campaigns.pages.forms import command_from
from planning.campaigns.pages.retrospective import explain_score, retrospective_context
from sprintboard.episodes.models import Episode
from sprintboard.episodes.plugins import GamePlugin
from sprintboard.episodes.services.reading import episode_status
from sprintboard.games.campaign.grading.retrospective import CampaignDebrief
from sprintboard.games.campaign.scenario import CampaignScenario
from sprintboard.games.campaign.views import BoardView, CampaignObservation
from sprintboard.games.core.types import Grade

SCRIPT, STYLESHEET = "sprintboard/campaign.js", "sprintboard/campaign.css"


class CampaignPlugin(GamePlugin):
    game = "campaign"
    model = models.Campaign
    validates_slowly = True

    def load(self, row: models.Campaign) -> dict[str, Any]:
        return tables.load(row)

    def store(self, scenario: CampaignScenario, **common: Any) -> models.Campaign:
        return tables.store(scenario, **common)

    def board(self, observation: CampaignObservation) -> dict[str, Any]:
        return {
            "script": SCRIPT,
            "stylesheet": STYLESHEET,
            "rules_template": "campaign/rules.html",
            **board_context(observation.board),
        }

    def result(self, debrief: CampaignDebrief, grade: Grade) -> dict[str, Any]:
        return {"stylesheet": STYLESHEET, **retrospective_context(debrief)}

    def explain(self, grade: Grade) -> dict[str, Any]:
        return explain_score(grade)

    def action_for(self, form: QueryDict, episode: Episode) -> dict[str, Any]:
        def current_board() -> BoardView:
            return cast(CampaignObservation, episode_status(episode).observation).board

        return {"command": command_from(form, current_board)}
