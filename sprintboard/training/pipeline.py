"""The whole recipe: SFT, GRPO, the control, and then their scores. Run again, it goes on where it stopped."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from sprintboard.agents.loading import load_tokenizer
from sprintboard.games.core.playing import create_player
from sprintboard.training.logs import read_lines, write_json
from sprintboard.training.output import record_settings, summary_from_other_versions
from sprintboard.training.preflight import check_machine, reply_limit
from sprintboard.training.processes import ProcessGroup, join_processes
from sprintboard.training.scoring import evaluate, evaluate_model, gains_over_sft, summarise
from sprintboard.training.seeking import tied_share
from sprintboard.training.settings import Settings


def train(settings: Settings, output: Path) -> dict[str, Any]:
    """Writes adapters, logs, plots and `summary.json` under `output`, and returns the summary.

    Of several processes, all but the first return an empty one.
    """
    if earlier_summary := summary_from_other_versions(output, settings):
        return earlier_summary
    tokenizer = load_tokenizer(settings.model)
    check_machine(settings)
    reply_tokens = reply_limit(settings, tokenizer)
    processes = join_processes()
    if processes.is_first:
        record_settings(output, settings)
    processes.wait()
    _train_phases(settings, tokenizer, reply_tokens, output, processes)

    # The base model has only the prompt, which asks for a bare action, so it needs no room for working.
    bare = settings.model_copy(update={"working": False})
    base_reply_tokens = reply_limit(bare, tokenizer) if settings.working else reply_tokens
    _score_stage(settings, "base", settings.model, base_reply_tokens, output, processes)
    for phase in _phases(settings):
        _score_stage(settings, phase, str(output / phase / "adapter"), reply_tokens, output, processes)
    return _write_report(settings, output) if processes.is_first else {}


def _phases(settings: Settings) -> list[str]:
    return ["sft", "grpo", "control"] if settings.control else ["sft", "grpo"]


def _train_phases(
    settings: Settings, tokenizer: Any, reply_tokens: int, output: Path, processes: ProcessGroup
) -> None:
    # These load torch, so they wait until the extra is known to be there.
    from sprintboard.training.grpo import Grpo
    from sprintboard.training.sft import train_control, train_sft

    unfinished = [phase for phase in _phases(settings) if not (output / phase / "log.json").exists()]
    start = output / "sft" / "adapter"
    if "sft" in unfinished:
        train_sft(settings, tokenizer, output / "sft", processes)
    if "grpo" in unfinished:
        Grpo(settings, tokenizer, start, reply_tokens, output / "grpo", processes).train()
    if "control" in unfinished:
        train_control(settings, tokenizer, start, _cpu_seconds(output, "grpo"), output / "control", processes)


def _score_stage(
    settings: Settings, stage: str, name: str, reply_tokens: int, output: Path, processes: ProcessGroup
) -> None:
    from sprintboard.training.sampling import GroupModel

    load = partial(GroupModel.load, name, max_tokens=reply_tokens)
    evaluate_model(settings, stage, load, output / "episodes.jsonl", processes)


def _log(output: Path, phase: str) -> list[dict[str, Any]]:
    return list(json.loads((output / phase / "log.json").read_text()))


def _cpu_seconds(output: Path, phase: str) -> float:
    return float(sum(entry["cpu_seconds"] for entry in _log(output, phase)))


def _write_report(settings: Settings, output: Path) -> dict[str, Any]:
    from sprintboard.training.plots import plot_curves, plot_tasks

    evaluate(settings, "random", lambda env: create_player(env, "random"), output / "random.jsonl")
    episodes = read_lines(output / "episodes.jsonl")
    stages = summarise(read_lines(output / "random.jsonl") + episodes)
    rollouts = read_lines(output / "grpo" / "rollouts.jsonl")
    summary = {
        "settings": settings.model_dump(),
        **settings.versions().model_dump(),
        "stages": stages,
        "gains": gains_over_sft(episodes),
        "cpu_seconds": {phase: _cpu_seconds(output, phase) for phase in _phases(settings)},
        "tied_groups": tied_share(rollouts),
    }
    write_json(output / "summary.json", summary)
    validation = read_lines(output / "grpo" / "validation.jsonl")
    plot_curves(_log(output, "sft"), _log(output, "grpo"), validation, output / "curves.png")
    plot_tasks(stages, settings.split, output / "tasks.png")
    return summary
