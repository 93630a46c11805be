"""Plays the hindsight plan, and forecasts from knowing how it goes."""

from sprintboard.games.campaign.engine.earnings import live_on
from sprintboard.games.campaign.engine.hindsight import hindsight_schedule, keep_to
from sprintboard.games.campaign.engine.project import Decision, Project
from sprintboard.games.campaign.engine.world import true_world
from sprintboard.games.campaign.players.orders import forecast_lines, step
from sprintboard.games.campaign.scenario import SPRINT_DAYS, CampaignScenario
from sprintboard.games.campaign.views import CampaignObservation
from sprintboard.games.core.players import Moves


def oracle_moves(scenario: CampaignScenario, observation: CampaignObservation) -> Moves[CampaignObservation]:
    project, schedule = Project(true_world(scenario)), hindsight_schedule(scenario)
    lines_on: dict[int, list[str]] = {}
    while not project.simulation.is_over:
        if decisions := keep_to(schedule, project):
            lines_on[project.day] = [_line(scenario, decision) for decision in decisions]
        project.work_a_day()
    live = {
        feature.key: live_on(project.simulation, prize)
        for feature, prize in zip(scenario.features, project.world.prizes, strict=True)
    }
    while True:
        board = observation.board
        lines = lines_on.pop(board.day, [])
        if board.is_sprint_start:
            if lines:
                board = (yield step(lines)).board
            lines = forecast_lines({key: live[key] < board.day + SPRINT_DAYS for key in board.to_forecast})
        observation = yield step([*lines, f"ADVANCE {min(lines_on) - board.day}" if lines_on else "ADVANCE"])


def _line(scenario: CampaignScenario, decision: Decision) -> str:
    owner = [] if decision.person is None else [scenario.team[decision.person].name]
    return " ".join(
        [decision.kind.upper(), *(scenario.stories[story].key for story in decision.stories), *owner]
    )
