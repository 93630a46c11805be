"""Draws a training run from its logs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

COLOURS = {"random": "#b6bcc6", "base": "#6b7280", "sft": "#5e6ad2", "grpo": "#d9822b"}


def plot_curves(
    sft_log: Sequence[Mapping[str, Any]], rollouts: Sequence[Mapping[str, Any]], path: Path
) -> None:
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    loss, reward = figure.subplots(1, 2)
    points = [entry for entry in sft_log if "loss" in entry]
    loss.plot(
        [entry["step"] for entry in points], [entry["loss"] for entry in points], color=COLOURS["sft"], lw=1
    )
    loss.set(title="SFT loss", xlabel="step", yscale="log")

    steps = sorted({entry["step"] for entry in rollouts})
    means = [fmean(entry["reward"] for entry in rollouts if entry["step"] == step) for step in steps]
    reward.scatter(
        [e["step"] + 1 for e in rollouts], [e["reward"] for e in rollouts], s=10, color=COLOURS["random"]
    )
    reward.plot([step + 1 for step in steps], means, color=COLOURS["grpo"])
    reward.set(title="GRPO reward: each rollout, and the mean", xlabel="step", ylim=(-0.05, 1.1))
    reward.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.savefig(path, dpi=110)


def plot_tasks(stages: Mapping[str, Mapping[str, Any]], path: Path) -> None:
    tasks = list(next(iter(stages.values()))["tasks"])
    figure = Figure(figsize=(9, 1.2 + 0.8 * len(tasks)), layout="constrained")
    axes = figure.subplots()
    for index, (stage, summary) in enumerate(stages.items()):
        places = [row + 0.2 * index for row in range(len(tasks))]
        scores = [summary["tasks"][task] for task in tasks]
        axes.bar_label(
            axes.barh(places, scores, 0.19, label=stage, color=COLOURS[stage]), fmt=" %.2f", size=8
        )
    axes.set_yticks([row + 0.1 * (len(stages) - 1) for row in range(len(tasks))], tasks)
    axes.set(xlim=(0, 1.08), xlabel="mean score on test boards")
    axes.invert_yaxis()
    figure.legend(loc="outside upper center", ncols=len(stages), frameon=False)
    figure.savefig(path, dpi=110)
