"""Tasks, episodes and steps."""

import json
from datetime import datetime
from typing import Any, Self
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sprintboard.accounts.callers import caller_of
from sprintboard.episodes.models import Episode, Step
from sprintboard.episodes.services.access import find_episode
from sprintboard.episodes.services.ranking import why_episode_unranked
from sprintboard.episodes.services.reading import EpisodeStatus, debrief_data, episode_status, hint_for
from sprintboard.episodes.services.scenarios import list_tasks
from sprintboard.episodes.services.starting import StartRequest, practise_again, start_episode
from sprintboard.episodes.services.stepping import LoadedEpisode, cache_episode, take_step
from sprintboard.games.core.registry import game_names
from sprintboard.games.core.types import Grade, Task
from sprintboard.web.endpoints import PAGE, Body, JsonObject, endpoint, page_of, paged, read


class GameTask(Task):
    game: str


class EpisodeSummary(BaseModel):
    id: UUID
    game: str
    task_id: str
    seed: int | None = Field(description="A secret seed is null until the end.")
    split: str
    mode: str
    ranked: bool
    why_not_ranked: str | None
    rules_version: int
    generator_version: int
    scenario_hash: str | None = Field(
        description="SHA-256 of the scenario. It is shown with the seed, or at the end if there is no seed."
    )
    created: datetime
    done: bool
    score: float | None
    official_score: float | None = Field(description="Null until a worker has replayed the episode.")

    @classmethod
    def of(cls, episode: Episode, **more: Any) -> Self:
        fields: dict[str, Any] = {
            "id": episode.id,
            "game": episode.game,
            "task_id": episode.task_id,
            "seed": episode.public_seed,
            "split": episode.split,
            "mode": episode.mode,
            "ranked": episode.ranked,
            "why_not_ranked": why_episode_unranked(episode) or None,
            "rules_version": episode.rules_version,
            "generator_version": episode.generator_version,
            "scenario_hash": episode.public_scenario_hash,
            "created": episode.created,
            "done": episode.finished is not None,
            "score": episode.score,
            "official_score": episode.official_score,
        }
        return cls(**fields | more)


class EpisodeDetail(EpisodeSummary):
    step_count: int
    observation: JsonObject
    grade: Grade | None


def detail(episode: Episode, status: EpisodeStatus) -> EpisodeDetail:
    return EpisodeDetail.of(
        episode,
        step_count=status.step_count,
        done=status.done,
        observation=status.observation,
        grade=status.grade,
    )


def just_started(loaded: LoadedEpisode) -> EpisodeDetail:
    """Describes a new episode, and keeps it in memory for its first step."""
    answer = detail(loaded.episode, EpisodeStatus(0, False, loaded.env.last.observation))
    cache_episode(loaded)
    return answer


class StepRequest(Body):
    action: dict[str, Any]
    expected_step: int | None = Field(default=None, ge=0, description="The episode's step_count before it.")


class StepAnswer(BaseModel):
    observation: JsonObject
    reward: float
    done: bool
    truncated: bool
    message: str


class StoredStep(BaseModel):
    number: int
    action: Any
    reward: float
    error: str | None
    text: str

    @classmethod
    def of(cls, step: Step) -> Self:
        action, error = json.loads(step.action), step.error or None
        return cls(number=step.number, action=action, reward=step.reward, error=error, text=step.text)


class Hint(BaseModel):
    hint: str


class Debrief(BaseModel):
    debrief: JsonObject | None


class Tasks(APIView):
    @endpoint("list_tasks", page_of(GameTask), parameters=[OpenApiParameter("game", enum=game_names()), PAGE])
    def get(self, request: Request) -> Response:
        """The tasks of one game or of all, without their answers."""
        games = [request.query_params["game"]] if request.query_params.get("game") else game_names()
        tasks = [GameTask(game=game, **dict(task)) for game in games for task in list_tasks(game)]
        return paged(request, tasks, lambda task: task)


class Episodes(APIView):
    @endpoint("list_episodes", page_of(EpisodeSummary), parameters=[PAGE])
    def get(self, request: Request) -> Response:
        """Your own episodes, newest first."""
        user = caller_of(request).require_user()
        own = Episode.objects.filter(owner=user, player="", staff_only=False)
        return paged(request, own.defer("ending", "debrief").order_by("-created"), EpisodeSummary.of)

    @endpoint("start_episode", EpisodeDetail, status=201, request=StartRequest)
    def post(self, request: Request) -> Response:
        """Start an episode."""
        loaded = start_episode(caller_of(request), StartRequest.read(request.data))
        return Response(just_started(loaded), status=201)


class OneEpisode(APIView):
    @endpoint("read_episode", EpisodeDetail)
    def get(self, request: Request, episode_id: UUID) -> Response:
        """Where an episode stands, with its instructions. The grade is null until the end."""
        episode = find_episode(caller_of(request), episode_id)
        return Response(detail(episode, episode_status(episode)))


class Practice(APIView):
    @endpoint("practise_again", EpisodeDetail, status=201)
    def post(self, request: Request, episode_id: UUID) -> Response:
        """Start a practice episode on a finished episode's scenario. It is never ranked."""
        caller = caller_of(request)
        return Response(just_started(practise_again(caller, find_episode(caller, episode_id))), status=201)


class Steps(APIView):
    stores_own_keys = True  # In the step's row, so that a key costs no second write.

    @endpoint("list_steps", page_of(StoredStep), parameters=[PAGE])
    def get(self, request: Request, episode_id: UUID) -> Response:
        """The steps so far."""
        return paged(request, find_episode(caller_of(request), episode_id).steps.all(), StoredStep.of)

    @endpoint(
        "take_step",
        StepAnswer,
        request=StepRequest,
        parameters=[OpenApiParameter("Idempotency-Key", location=OpenApiParameter.HEADER)],
    )
    def post(self, request: Request, episode_id: UUID) -> Response:
        """Make a move. A bad one is a counted step whose observation has `error` set."""
        episode, body = find_episode(caller_of(request), episode_id), read(StepRequest, request.data)
        key = request.headers.get("Idempotency-Key", "")
        result = take_step(episode, body.action, expected_step=body.expected_step, key=key)
        return Response(StepAnswer.model_validate(result, from_attributes=True))


class Hints(APIView):
    @endpoint("read_hint", Hint)
    def get(self, request: Request, episode_id: UUID) -> Response:
        """A good next move. Practice mode only; it costs no step."""
        return Response(Hint(hint=hint_for(find_episode(caller_of(request), episode_id))))


class Debriefs(APIView):
    @endpoint("read_debrief", Debrief)
    def get(self, request: Request, episode_id: UUID) -> Response:
        """A finished episode's final state beside the right answer."""
        return Response(Debrief(debrief=debrief_data(find_episode(caller_of(request), episode_id))))
