"""The REST views that hand a finished plan over."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from planning.products import handover
from sprintboard.accounts.callers import caller_of
from sprintboard.episodes.api.episodes import EpisodeDetail, detail
from sprintboard.episodes.services.reading import episode_status
from sprintboard.web.downloads import attachment
from sprintboard.web.endpoints import endpoint


class Package(APIView):
    @endpoint("download_package", OpenApiTypes.BINARY, media_types=("application/zip",))
    def get(self, request: Request, episode_id: UUID) -> HttpResponse:
        """A finished product episode's documents, as a zip of Markdown files."""
        content = handover.zip_of(caller_of(request), episode_id)
        return HttpResponse(content, "application/zip", headers=attachment("plan.zip"))


class SprintBoard(APIView):
    @endpoint("open_sprint_board", EpisodeDetail, status=201)
    def post(self, request: Request, episode_id: UUID) -> Response:
        """Start a practice sprint episode on an approved plan's tasks."""
        episode = handover.start_first_sprint(caller_of(request), episode_id)
        return Response(detail(episode, episode_status(episode)), status=201)


class Campaign(APIView):
    @endpoint("open_campaign", EpisodeDetail, status=201)
    def post(self, request: Request, episode_id: UUID) -> Response:
        """Start a practice campaign on an approved plan. Its values, true efforts and paces are invented."""
        episode = handover.start_campaign(caller_of(request), episode_id)
        return Response(detail(episode, episode_status(episode)), status=201)
