"""Draws a training run from its logs."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from pathlib import Path
from statistics import fmean, harmonic_mean
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from sprintboard.words import counted

COLOURS = {"random": "#b6bcc6", "base": "#6b7280", "sft": "#5e6ad2", "grpo": "#d9822b", "control": "#2f9e8f"}
SMOOTHING_STEPS = 15

Log = Sequence[Mapping[str, Any]]


def plot_curves(sft_log: Log, grpo_log: Log, validation: Log, path: Path) -> None:
    figure = Figure(figsize=(11, 3.2), layout="constrained")
    loss_axes, reward_axes, useful_axes = figure.subplots(1, 3)

    loss_axes.plot(_column(sft_log, "step"), _column(sft_log, "loss"), color=COLOURS["sft"], linewidth=1)
    loss_axes.set(title="SFT loss", xlabel="step", yscale="log")

    _plot_smoothed(reward_axes, grpo_log, "reward", fmean)
    reward_axes.set(title="GRPO reward")
    if validation:
        steps, means = _column(validation, "step"), _column(validation, "mean")
        reward_axes.plot(steps, means, "o--", color=COLOURS["base"], label="validation score")
    reward_axes.legend(frameon=False, fontsize=8)

    # Each step plays until it has its useful groups, so this mean is their share of all that were played.
    _plot_smoothed(useful_axes, grpo_log, "useful_share", harmonic_mean)
    useful_axes.set(title="Share of groups that gave a gradient")
    figure.savefig(path, dpi=100)


def plot_tasks(stages: Mapping[str, Mapping[str, Any]], split: str, path: Path) -> None:
    """A group of bars for each task, with one bar for each stage."""
    tasks = list(stages["sft"]["tasks"])
    spacing = 0.8 / len(stages)
    figure = Figure(figsize=(9, 1.2 + 0.2 * len(stages) * len(tasks)), layout="constrained")
    axes = figure.subplots()
    for index, (stage, summary) in enumerate(stages.items()):
        positions = [tasks.index(task) + spacing * index for task in summary["tasks"]]
        scores = list(summary["tasks"].values())
        bars = axes.barh(positions, scores, height=0.95 * spacing, label=stage, color=COLOURS[stage])
        axes.bar_label(bars, fmt=" %.2f", size=8)
    group_centre = spacing * (len(stages) - 1) / 2
    axes.set_yticks([row + group_centre for row in range(len(tasks))], tasks)
    axes.set(xlim=(0, 1.08), xlabel=f"mean score on {split} boards")
    axes.invert_yaxis()
    figure.legend(loc="outside upper center", ncols=len(stages), frameon=False)
    figure.savefig(path, dpi=110)


def _plot_smoothed(axes: Any, log: Log, name: str, mean: Callable[[list[float]], float]) -> None:
    steps, values = _column(log, "step"), _column(log, name)
    window = min(SMOOTHING_STEPS, ceil(len(values) / 5))
    means = [mean(values[max(0, end - window) : end]) for end in range(1, len(values) + 1)]
    axes.scatter(steps, values, s=8, color=COLOURS["random"])
    axes.plot(steps, means, color=COLOURS["grpo"], label=f"over the last {counted(window, 'step')}")
    axes.set(xlabel="step", ylim=(-0.05, 1.1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def _column(log: Log, name: str) -> list[float]:
    return [entry[name] for entry in log]
