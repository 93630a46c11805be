"""One training run's page."""

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from evaluation.models import TrainingRun
from evaluation.models.training import STAGE_LABELS
from evaluation.pages.charts import Chart, step_chart
from evaluation.pages.paging import named_page
from evaluation.training.access import find_training
from evaluation.training.boards import boards_of
from sprintboard.accounts.callers import caller_of
from sprintboard.training.folder_figures import StageFigures, TrainingCurves, TrainingFigures

BOARDS_PER_PAGE = 25
STAGE_NOTES = {
    "random": "A script that moves at random",
    "base": "The model before training",
    "sft": "Fine-tuned on scripted play",
    "control": "More SFT, for as long as GRPO",
    "grpo": "Went on from SFT, by playing",
}
# The tabs above the boards. Each keeps those whose gain passes its test.
BOARD_TABS: dict[str, Callable[[float | None], bool]] = {
    "all": lambda gain: True,
    "better": lambda gain: gain is not None and gain > 0,
    "equal": lambda gain: gain == 0,
    "worse": lambda gain: gain is not None and gain < 0,
}


class StageRow(NamedTuple):
    name: str
    label: str
    note: str
    figures: StageFigures
    run_id: UUID | None

    @property
    def cpu_minutes(self) -> float | None:
        return None if self.figures.cpu_seconds is None else self.figures.cpu_seconds / 60


def training_page(request: HttpRequest, training_id: UUID) -> HttpResponse:
    training = find_training(caller_of(request), training_id)
    figures, curves = training.figures, training.curves
    run_ids = dict(training.stages.values_list("name", "run"))
    stages = [
        StageRow(name, STAGE_LABELS[name], STAGE_NOTES[name], of_stage, run_ids.get(name))
        for name, of_stage in figures.stages.items()
    ]
    context = {
        "training": training,
        "figures": figures,
        "gain": figures.stages["grpo"].gain if "grpo" in figures.stages else None,
        "untied_share": figures.untied_groups / figures.groups if figures.groups else None,
        "stages": stages,
        "task_rows": _task_rows(figures),
        "charts": _charts(curves),
        "diverged_steps": curves.diverged_steps,
        "settings": [(name, _as_text(value)) for name, value in sorted(training.settings.items())],
        "stylesheet": "sprintboard/training.css",
    }
    return render(request, "runs/training/page.html", context | _board_list(request, training, stages))


def _task_rows(figures: TrainingFigures) -> list[tuple[str, list[Any]]]:
    stages = figures.stages.values()
    task_ids = sorted({task_id for stage in stages for task_id in stage.tasks})
    return [(task_id, [stage.tasks.get(task_id) for stage in stages]) for task_id in task_ids]


def _charts(curves: TrainingCurves) -> dict[str, Chart]:
    # The control goes on from the SFT checkpoint, but counts its steps afresh.
    checkpoint = curves.sft_loss[-1][0] if curves.sft_loss else 0
    control_loss = [(checkpoint + step, loss) for step, loss in curves.control_loss]
    charts = {
        "loss": step_chart({"SFT": curves.sft_loss, "Control": control_loss}, log=True),
        "reward": step_chart({"GRPO": curves.reward}, label="{:.2f}"),
        "untied": step_chart({"GRPO": curves.untied_share}, label="{:.0%}"),
        "validation": step_chart({"GRPO": curves.validation}, label="{:.2f}"),
    }
    return {name: chart for name, chart in charts.items() if chart}


def _board_list(request: HttpRequest, training: TrainingRun, stages: Sequence[StageRow]) -> dict[str, Any]:
    boards = boards_of(training.pk)
    by_tab = {tab: [board for board in boards if keeps(board.gain)] for tab, keeps in BOARD_TABS.items()}
    tab = request.GET.get("show", "")
    tab = tab if tab in BOARD_TABS else "all"
    if tab != "all":
        by_tab[tab].sort(key=lambda board: -abs(board.gain or 0))
    shown = named_page(request, "boards", by_tab[tab], BOARDS_PER_PAGE)
    return {
        "board_tab": tab,
        "board_counts": {name: len(kept) for name, kept in by_tab.items()},
        "boards": shown,
        "board_rows": [
            (board, [(stage.name, board.plays.get(stage.name)) for stage in stages]) for board in shown.page
        ],
    }


def _as_text(setting: object) -> str:
    if isinstance(setting, list) and setting:
        return ", ".join(map(_as_text, setting))
    return setting if isinstance(setting, str) else json.dumps(setting, ensure_ascii=False)
