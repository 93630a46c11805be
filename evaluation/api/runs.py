"""Runs."""

from dataclasses import asdict
from datetime import datetime
from typing import Self
from uuid import UUID

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from evaluation.models import Job, Run
from evaluation.results.comparison import Comparison, compare
from evaluation.results.exports import download, jobs_of, record_of
from evaluation.results.report import Miss, Report, report_of
from evaluation.results.summary import Summary, summary_of
from evaluation.runs import access
from evaluation.runs.episodes import next_outside_episode
from evaluation.runs.lifecycle import resume_run, stop_run
from evaluation.runs.line import place_of
from evaluation.runs.opening import RunRequest, open_run
from evaluation.runs.overview import Overview, overview_of, overviews_of
from evaluation.runs.status import Status
from sprintboard.accounts.callers import Caller, caller_of
from sprintboard.episodes.api.episodes import EpisodeDetail, just_started
from sprintboard.web.endpoints import PAGE, endpoint, page_of, paged, read_storable


class AgentSettings(BaseModel):
    """The agent as it was when the run opened. Its address is shown in the admin only."""

    model: str
    role_models: dict[str, str]
    max_tokens: int | None
    temperature: float | None
    input_price: float | None
    output_price: float | None


class RunListing(BaseModel):
    id: UUID
    agent: str
    game: str
    rules_version: int
    generator_version: int
    suite: int | None = Field(description="The suite that its secret seeds came from.")
    split: str
    ranked: bool = Field(description="It is played as ranking requires, and nothing has spoiled it.")
    listed: bool = Field(description="Its scores are on the leaderboard now.")
    why_not_listed: str | None
    created: datetime
    status: Status
    episodes: int
    graded: int = Field(description="Episodes that were played to the end and have an official score.")
    abandoned: int = Field(description="Episodes that a stopped outside run left unfinished. Each scores 0.")

    @classmethod
    def of(cls, overview: Overview) -> Self:
        run, standing = overview.run, overview.standing
        return cls(
            id=run.id,
            agent=run.agent_name,
            game=run.game,
            rules_version=run.rules_version,
            generator_version=run.generator_version,
            suite=run.suite_id,
            split=run.split,
            ranked=standing.ranked,
            listed=standing.listed,
            why_not_listed=standing.reason or None,
            created=run.created,
            status=overview.status,
            **overview.progress._asdict(),
        )


class RunDetail(RunListing):
    agent_settings: AgentSettings
    scores_only: bool = Field(description="Its suite is in use, so you may not see its boards or moves.")
    stopped: str | None
    place_in_line: int | None = Field(description="While it waits for a worker: 1 if it is next.")
    summary: Summary


class RunEpisode(BaseModel):
    job_id: int
    task_id: str
    seed: str | None
    scenario_hash: str | None
    trial: int
    state: str
    score: float | None
    error: str | None
    episode_id: UUID | None = Field(default=None, description="Given only to the run's owner.")


class NextEpisode(BaseModel):
    episode: EpisodeDetail | None


def _run_detail(caller: Caller, run: Run) -> RunDetail:
    return RunDetail(
        **dict(RunListing.of(overview_of(run))),
        agent_settings=AgentSettings.model_validate(run.config, from_attributes=True),
        scores_only=access.sees_scores_only(caller, run),
        stopped=access.stop_reason_for(caller, run) or None,
        place_in_line=place_of(run),
        summary=summary_of(run),
    )


class RunListView(APIView):
    @endpoint("list_runs", page_of(RunListing), parameters=[PAGE])
    def get(self, request: Request) -> Response:
        """Your runs and the ranked ones, newest first."""
        response = paged(request, access.listed_runs(caller_of(request)), lambda run: run)
        response.data["results"] = [RunListing.of(each) for each in overviews_of(response.data["results"])]
        return response

    @endpoint("open_run", RunDetail, status=status.HTTP_201_CREATED, request=RunRequest)
    def post(self, request: Request) -> Response:
        """Queue a run, or with `outside` open one that you play yourself."""
        caller = caller_of(request)
        run = open_run(read_storable(RunRequest, request.data), caller)
        return Response(_run_detail(caller, run), status=status.HTTP_201_CREATED)


class RunDetailView(APIView):
    @endpoint("read_run", RunDetail)
    def get(self, request: Request, run_id: UUID) -> Response:
        """A run's progress and figures."""
        caller = caller_of(request)
        return Response(_run_detail(caller, access.find_run(caller, run_id)))


class RunEpisodeListView(APIView):
    @endpoint("list_run_episodes", page_of(RunEpisode), parameters=[PAGE])
    def get(self, request: Request, run_id: UUID) -> Response:
        """Each of the run's episodes, and how it stands."""
        caller = caller_of(request)
        run = access.find_run(caller, run_id)
        scores_only = access.sees_scores_only(caller, run)
        shows_ids = access.may_change(caller, run) and not scores_only

        def describe(job: Job) -> RunEpisode:
            record = record_of(job, scores_only=scores_only)
            return RunEpisode(**asdict(record), episode_id=job.episode_id if shows_ids else None)

        return paged(request, jobs_of(run), describe)


class RunReportView(APIView):
    @endpoint("read_run_report", Report)
    def get(self, request: Request, run_id: UUID) -> Response:
        """For a run on a pack: what the agent would have done to the tracker, and at what cost."""
        return Response(report_of(access.find_run_in_full(caller_of(request), run_id))[0])


class RunMissListView(APIView):
    @endpoint("list_run_misses", page_of(Miss), parameters=[PAGE])
    def get(self, request: Request, run_id: UUID) -> Response:
        """Each miss in a run's report, the gravest first, with its replay."""
        _, misses = report_of(access.find_run_in_full(caller_of(request), run_id))
        return paged(request, misses, lambda miss: miss)


class NextEpisodeView(APIView):
    @endpoint("next_run_episode", NextEpisode)
    def post(self, request: Request, run_id: UUID) -> Response:
        """Start the next episode of your outside run. It is null when none is left."""
        loaded = next_outside_episode(access.find_run_to_change(caller_of(request), run_id))
        return Response(NextEpisode(episode=just_started(loaded) if loaded else None))


class CancelRunView(APIView):
    @endpoint("cancel_run", RunDetail)
    def post(self, request: Request, run_id: UUID) -> Response:
        """Stop a run. In an outside run that has begun, whatever is unfinished then counts as 0."""
        caller = caller_of(request)
        run = access.find_run_to_change(caller, run_id)
        stop_run(run)
        return Response(_run_detail(caller, run))


class ResumeRunView(APIView):
    @endpoint("resume_run", RunDetail)
    def post(self, request: Request, run_id: UUID) -> Response:
        """Play the episodes that have no score."""
        caller = caller_of(request)
        run = access.find_run_to_change(caller, run_id)
        resume_run(run)
        return Response(_run_detail(caller, run))


class CompareRunsView(APIView):
    @endpoint("compare_runs", Comparison)
    def get(self, request: Request, run_id: UUID, other_id: UUID) -> Response:
        """This run's score less the other's, on the boards that both played."""
        caller = caller_of(request)
        return Response(compare(access.find_run(caller, run_id), access.find_run(caller, other_id)))


class ExportRunView(APIView):
    @endpoint(
        "export_run",
        OpenApiTypes.STR,
        media_types=("text/csv", "application/jsonl"),
        parameters=[OpenApiParameter("extension", location=OpenApiParameter.PATH, enum=["csv", "jsonl"])],
    )
    def get(self, request: Request, run_id: UUID, extension: str) -> StreamingHttpResponse:
        """The run's episodes as a file. JSONL has their transcripts too."""
        caller = caller_of(request)
        run = access.find_run(caller, run_id)
        return download(run, extension, scores_only=access.sees_scores_only(caller, run))
