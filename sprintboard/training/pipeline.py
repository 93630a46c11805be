"""The whole recipe: SFT, GRPO, the control, and then their scores. Run again, it goes on where it stopped."""

from pathlib import Path
from typing import Any

from sprintboard.agents.loading import load_tokenizer
from sprintboard.games.core.playing import create_player
from sprintboard.training.logs import cpu_seconds_of, is_finished, phase_log
from sprintboard.training.output import record_settings, summary_from_other_versions
from sprintboard.training.preflight import check_machine, check_model, reply_limit
from sprintboard.training.processes import ProcessGroup, join_processes
from sprintboard.training.report import write_report
from sprintboard.training.reuse import Reuse
from sprintboard.training.scoring import evaluate, evaluate_model
from sprintboard.training.settings import Settings


def train(settings: Settings, output: Path, reuse: Path | None = None) -> dict[str, Any]:
    """Writes adapters, logs, plots and `summary.json` under `output`, and returns the summary.

    A new run copies the phases that the run in `reuse` finished with the same settings.
    Of several processes, all but the first return an empty summary.
    """
    if earlier_summary := summary_from_other_versions(output, settings):
        return earlier_summary
    is_resumed = (output / "settings.json").exists()
    reused = Reuse.find(reuse, settings) if reuse and not is_resumed else None
    check_model(settings)
    tokenizer = load_tokenizer(settings.model)
    check_machine(settings)
    reply_tokens = reply_limit(settings, tokenizer)
    processes = join_processes()
    if is_resumed:
        unread = f" Only a new run reuses phases, so {reuse} is not read." if reuse else ""
        processes.say(f"Going on with the run in {output}.{unread}")
    if processes.is_first:
        if reused:
            reused.copy_to(output, settings)
            processes.say(str(reused))
        record_settings(output, settings)
    processes.wait()
    _train_phases(settings, tokenizer, reply_tokens, output, processes)

    # The base model has only the prompt, which asks for a bare action, so it needs no room for working.
    bare = settings.model_copy(update={"working": False})
    base_reply_tokens = reply_limit(bare, tokenizer) if settings.working else reply_tokens
    _score_stage(settings, "base", settings.model, base_reply_tokens, output, processes)
    for phase in settings.phases:
        _score_stage(settings, phase, str(output / phase / "adapter"), reply_tokens, output, processes)
    if not processes.is_first:
        return {}
    evaluate(settings, "random", lambda env: create_player(env, "random"), output / "random.jsonl")
    return write_report(settings, output)


def _train_phases(
    settings: Settings, tokenizer: Any, reply_tokens: int, output: Path, processes: ProcessGroup
) -> None:
    # These load torch, so they wait until the extra is known to be there.
    from sprintboard.training.grpo import Grpo
    from sprintboard.training.sft import train_control, train_sft

    unfinished = [phase for phase in settings.phases if not is_finished(output / phase)]
    start = output / "sft" / "adapter"
    if "sft" in unfinished:
        train_sft(settings, tokenizer, output / "sft", processes)
    if "grpo" in unfinished:
        Grpo(settings, tokenizer, start, reply_tokens, output / "grpo", processes).train()
    if "control" in unfinished:
        cpu_seconds = cpu_seconds_of(phase_log(output / "grpo"))
        train_control(settings, tokenizer, start, cpu_seconds, output / "control", processes)


def _score_stage(
    settings: Settings, stage: str, name: str, reply_tokens: int, output: Path, processes: ProcessGroup
) -> None:
    from sprintboard.training.packing import pack_frozen_weights
    from sprintboard.training.sampling import GroupModel

    def load() -> GroupModel:
        model = GroupModel.load(name, max_tokens=reply_tokens)
        pack_frozen_weights(model.network.requires_grad_(False))
        return model

    evaluate_model(settings, stage, load, output / "episodes.jsonl", processes)
