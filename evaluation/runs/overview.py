"""What every list, page and answer says of a run, so that no two of them disagree."""

from collections.abc import Iterable
from dataclasses import dataclass

from evaluation.models import Run
from evaluation.ranking.standing import Standing, Standings
from evaluation.results.progress import Progress, progress_of_runs
from evaluation.runs.status import Status, WorkerActivity


@dataclass(frozen=True, slots=True)
class Overview:
    run: Run
    status: Status
    standing: Standing
    progress: Progress

    @property
    def only_its_judge_failed(self) -> bool:
        """It is incomplete, and can be resumed, though every episode has its score."""
        return self.status == "incomplete" and self.progress.graded == self.progress.episodes


def overviews_of(runs: Iterable[Run]) -> list[Overview]:
    """More runs take no more queries."""
    runs = list(runs)
    activity, standings, progress = WorkerActivity.now(), Standings.of(runs), progress_of_runs(runs)
    return [
        Overview(run, activity.status_of(run), standings.standing_of(run), progress[run.pk]) for run in runs
    ]


def overview_of(run: Run) -> Overview:
    return overviews_of([run])[0]
