"""A training run's boards, each with what every stage made of it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from evaluation.models import Job
from evaluation.models.training import STAGE_LABELS
from sprintboard.training.folder_figures import TOLERANCE


class Play(NamedTuple):
    stage: str
    run_id: UUID
    job_id: int
    score: float

    @property
    def label(self) -> str:
        return STAGE_LABELS[self.stage]

    @property
    def url(self) -> str:
        return reverse("replay", args=[self.run_id, self.job_id])


@dataclass(frozen=True, slots=True)
class Board:
    task_id: str
    seed: str
    plays: dict[str, Play]
    """By stage, in the order of training. A stage may have played only some boards."""

    @property
    def gain(self) -> float | None:
        """GRPO's score less that of the SFT checkpoint."""
        if not {"sft", "grpo"} <= self.plays.keys():
            return None
        gap = self.plays["grpo"].score - self.plays["sft"].score
        return gap if abs(gap) > TOLERANCE else 0.0


def boards_of(training_id: UUID, **job_filter: str) -> list[Board]:
    """In the order in which they were played: by seed, with the tasks in turn."""
    jobs = Job.objects.filter(run__training_stage__training=training_id, **job_filter)
    columns = ("task_id", "seed", "run__training_stage__name", "run", "id", "episode__official_score")
    plays: defaultdict[tuple[str, str], dict[str, Play]] = defaultdict(dict)
    for task_id, seed, stage, run_id, job_id, score in jobs.values_list(*columns):
        plays[task_id, seed][stage] = Play(stage, run_id, job_id, score)
    boards = [Board(*board, by_stage) for board, by_stage in plays.items()]
    return sorted(boards, key=lambda board: int(board.seed))
