"""Scenarios with their answer keys. Staff only."""

from typing import Self

from pydantic import BaseModel, Field
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sprintboard.episodes.models import Scenario
from sprintboard.episodes.services.publishing import publish
from sprintboard.episodes.services.scenarios import as_file, create_scenario
from sprintboard.games.core.registry import get_game
from sprintboard.games.core.scenario_files import named_game, parse_scenario
from sprintboard.web.endpoints import PAGE, Body, endpoint, page_of, paged, read_storable
from sprintboard.web.errors import NotFound


class ScenarioSummary(BaseModel):
    id: int
    game: str
    task_id: str
    title: str
    built_in: bool
    published: bool

    @classmethod
    def of(cls, row: Scenario, **more: str) -> Self:
        return cls(
            id=row.pk,
            game=row.game,
            task_id=row.slug,
            title=row.title,
            built_in=row.built_in,
            published=row.published,
            **more,
        )


class ScenarioDetail(ScenarioSummary):
    yaml: str


class ScenarioFile(Body):
    yaml: str = Field(description="The text of a scenario file.")


class IsStaff(IsAdminUser):
    code = "forbidden"
    message = "Scenarios hold answer keys, so only staff may read or change them."


class StaffView(APIView):
    permission_classes = [IsStaff]


def _find(scenario_id: int) -> Scenario:
    if row := Scenario.objects.filter(pk=scenario_id).first():
        return row
    raise NotFound("There is no such scenario.")


class Scenarios(StaffView):
    @endpoint("list_scenarios", page_of(ScenarioSummary), parameters=[PAGE])
    def get(self, request: Request) -> Response:
        """Every scenario, drafts included."""
        return paged(request, Scenario.objects.all(), ScenarioSummary.of)

    @endpoint("create_scenario", ScenarioSummary, status=201, request=ScenarioFile)
    def post(self, request: Request) -> Response:
        """Import a scenario file as a draft."""
        text = read_storable(ScenarioFile, request.data).yaml
        scenario = parse_scenario(text, get_game(named_game(text)).scenario_type)
        return Response(ScenarioSummary.of(create_scenario(scenario)), status=201)


class OneScenario(StaffView):
    @endpoint("read_scenario", ScenarioDetail)
    def get(self, request: Request, scenario_id: int) -> Response:
        """A scenario as a file."""
        row = _find(scenario_id)
        return Response(ScenarioDetail.of(row, yaml=as_file(row)))


class Publication(StaffView):
    @endpoint("publish_scenario", ScenarioSummary)
    def post(self, request: Request, scenario_id: int) -> Response:
        """Run the validator, and publish the scenario if it passes."""
        row = _find(scenario_id)
        publish(row)
        return Response(ScenarioSummary.of(row))
