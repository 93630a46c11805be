"""Writes a finished run's summary and plots."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sprintboard.training.folder import LoggedEpisode
from sprintboard.training.folder_figures import stages_of
from sprintboard.training.logs import cpu_seconds_of, phase_log, read_lines, write_json
from sprintboard.training.seeking import tied_share
from sprintboard.training.settings import Settings


def write_report(settings: Settings, output: Path) -> dict[str, Any]:
    from sprintboard.training.plots import plot_curves, plot_tasks

    summary: dict[str, Any] = {
        "settings": settings.model_dump(),
        **settings.versions().model_dump(),
        **summarise(read_lines(output / "random.jsonl") + read_lines(output / "episodes.jsonl")),
        "cpu_seconds": {phase: cpu_seconds_of(phase_log(output / phase)) for phase in settings.phases},
        "tied_groups": tied_share(read_lines(output / "grpo" / "rollouts.jsonl")),
    }
    write_json(output / "summary.json", summary)
    validation = read_lines(output / "grpo" / "validation.jsonl")
    plot_curves(phase_log(output / "sft"), phase_log(output / "grpo"), validation, output / "curves.png")
    plot_tasks(summary["stages"], settings.split, output / "tasks.png")
    return summary


def summarise(episodes: Sequence[Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    """Each stage's figures, and the paired gains of those that went on from SFT."""
    stages = stages_of([LoggedEpisode.model_validate(episode) for episode in episodes], cpu_seconds={})
    return {
        "stages": {
            stage: figures.model_dump(include={"boards", "mean", "ci95", "valid"})
            | {"tasks": {task_id: task.mean for task_id, task in figures.tasks.items()}}
            for stage, figures in stages.items()
        },
        "gains": {stage: figures.gain.model_dump() for stage, figures in stages.items() if figures.gain},
    }
