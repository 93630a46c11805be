"""Training runs. They are stored from the command line, so these only read."""

from datetime import datetime
from typing import Self
from uuid import UUID

from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from evaluation.models import TrainingRun
from evaluation.training.access import find_training, listed_trainings
from evaluation.training.boards import Board, boards_of
from sprintboard.accounts.callers import caller_of
from sprintboard.training.folder_figures import TrainingCurves, TrainingFigures
from sprintboard.web.endpoints import PAGE, JsonObject, endpoint, page_of, paged


class TrainingListing(BaseModel):
    id: UUID
    name: str
    game: str
    model: str
    rules_version: int
    generator_version: int
    split: str
    created: datetime
    replayed: bool = Field(description="Every episode was replayed to its score when it was stored.")
    why_no_replays: str | None
    figures: TrainingFigures

    @classmethod
    def of(cls, training: TrainingRun, **more: object) -> Self:
        fields = {name: getattr(training, name) for name in TrainingListing.model_fields}
        return cls.model_validate(fields | {"why_no_replays": training.why_no_replays or None} | more)


class TrainingDetail(TrainingListing):
    settings: JsonObject
    curves: TrainingCurves
    runs: dict[str, UUID] = Field(description="Each stage's run, which has its episodes and exports.")


class StagePlay(BaseModel):
    run_id: UUID
    job_id: int
    score: float
    replay: str = Field(description="The path of the page that replays it.")


class TrainingBoard(BaseModel):
    task_id: str
    seed: str
    gain: float | None = Field(description="The score of grpo less that of sft.")
    stages: dict[str, StagePlay]

    @classmethod
    def of(cls, board: Board) -> Self:
        stages = {
            stage: StagePlay(run_id=play.run_id, job_id=play.job_id, score=play.score, replay=play.url)
            for stage, play in board.plays.items()
        }
        return cls(task_id=board.task_id, seed=board.seed, gain=board.gain, stages=stages)


class TrainingListView(APIView):
    @endpoint("list_training_runs", page_of(TrainingListing), parameters=[PAGE])
    def get(self, request: Request) -> Response:
        """Your training runs, newest first."""
        return paged(request, listed_trainings(caller_of(request)), TrainingListing.of)


class TrainingDetailView(APIView):
    @endpoint("read_training_run", TrainingDetail)
    def get(self, request: Request, training_id: UUID) -> Response:
        """A training run's settings, figures and curves."""
        training = find_training(caller_of(request), training_id)
        runs = dict(training.stages.values_list("name", "run"))
        return Response(
            TrainingDetail.of(training, settings=training.settings, curves=training.curves, runs=runs)
        )


class TrainingBoardListView(APIView):
    @endpoint("list_training_boards", page_of(TrainingBoard), parameters=[PAGE])
    def get(self, request: Request, training_id: UUID) -> Response:
        """Each board that the stages were scored on, with each stage's score and replay."""
        training = find_training(caller_of(request), training_id)
        return paged(request, boards_of(training.pk), TrainingBoard.of)
