"""Pools a player's exams on fresh seeds, from the running totals of each task."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from evaluation.models.ranking import POINTS_PER_SCORE
from sprintboard.stats import interval, interval_of_sums


class TaskSums(NamedTuple):
    episodes: int
    points: int
    squares: int

    @property
    def mean(self) -> float:
        return self.points / (self.episodes * POINTS_PER_SCORE)


def pooled_mean(tasks: Sequence[TaskSums]) -> float:
    """Tasks weigh alike, however often each was played."""
    return fmean([task.mean for task in tasks])


def pooled_interval(tasks: Sequence[TaskSums]) -> tuple[float, float] | None:
    # Only when every task was played equally often is the mean of tasks also the mean of episodes.
    if len({task.episodes for task in tasks}) > 1:
        return interval([task.mean for task in tasks])
    episodes, points, squares = map(sum, zip(*tasks, strict=True))
    return interval_of_sums(episodes, points / POINTS_PER_SCORE, squares / POINTS_PER_SCORE)
