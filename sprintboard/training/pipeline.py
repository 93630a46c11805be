"""The whole recipe: evaluate, SFT, evaluate, GRPO, evaluate. Run again, it goes on where it stopped."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from rich.progress import track

from sprintboard.agents.llm import LLMPlayer
from sprintboard.agents.loading import load_tokenizer
from sprintboard.agents.local import LocalModel
from sprintboard.errors import InvalidInput
from sprintboard.games.core.playing import create_player
from sprintboard.training.logs import read_lines
from sprintboard.training.output import record_settings, summary_from_other_versions
from sprintboard.training.scoring import ProcessGroup, evaluate, summarise
from sprintboard.training.settings import Settings
from sprintboard.training.sft_data import reference_records
from sprintboard.training.tokens import TokenChat

# Room for a reply somewhat longer than any of the reference player's.
REPLY_MARGIN = 1.5


def train(settings: Settings, output: Path) -> dict[str, Any]:
    """Writes adapters, logs, plots and `summary.json` under `output`, and returns the summary.

    Of several processes, all but the first return an empty one.
    """
    if earlier_summary := summary_from_other_versions(output, settings):
        return earlier_summary
    tokenizer = load_tokenizer(settings.model)
    # These load torch, so they wait until the extra is known to be there.
    import torch
    from accelerate import PartialState
    from accelerate.utils import gather_object

    from sprintboard.training.grpo import train_grpo
    from sprintboard.training.sft import train_sft

    examples = _sft_examples(settings, tokenizer)
    reply_tokens = _reply_limit(settings, examples)
    _check_context(settings, max(len(chat.ids) for chat in examples) + reply_tokens)
    state = PartialState(cpu=not torch.cuda.is_available())
    processes = ProcessGroup(state.process_index, state.num_processes, gather_object)
    with state.main_process_first():
        record_settings(output, settings)

    def evaluate_stage(stage: str, model: str, max_tokens: int) -> None:
        # A stage that was already evaluated never loads its model.
        load = cache(lambda: LocalModel.load(model, max_tokens=max_tokens))
        log = output / "episodes.jsonl"
        evaluate(settings, stage, lambda env: LLMPlayer(env.game, load()), log, processes)

    base_reply_tokens = reply_tokens
    if settings.working:
        # The base model has only the prompt, which asks for a bare action, so it needs no room for working.
        bare_examples = _sft_examples(settings.model_copy(update={"working": False}), tokenizer)
        base_reply_tokens = _reply_limit(settings, bare_examples)
    evaluate_stage("base", settings.model, base_reply_tokens)

    sft_folder, grpo_folder = output / "sft", output / "grpo"
    if not (sft_folder / "log.json").exists():
        train_sft(settings, tokenizer, examples, sft_folder)
    evaluate_stage("sft", str(sft_folder / "adapter"), reply_tokens)
    if not (grpo_folder / "log.json").exists():
        train_grpo(settings, tokenizer, sft_folder / "adapter", reply_tokens, grpo_folder)
    evaluate_stage("grpo", str(grpo_folder / "adapter"), reply_tokens)
    return _write_report(settings, output) if state.is_main_process else {}


def _sft_examples(settings: Settings, tokenizer: Any) -> list[TokenChat]:
    records = track(reference_records(settings), description="Playing the teacher")
    return [TokenChat.from_messages(tokenizer, record["messages"]) for record in records]


def _reply_limit(settings: Settings, examples: list[TokenChat]) -> int:
    longest = max(chat.longest_reply for chat in examples)
    return settings.reply_tokens or round(REPLY_MARGIN * longest)


def _check_context(settings: Settings, tokens_needed: int) -> None:
    from transformers import AutoConfig

    context = AutoConfig.from_pretrained(settings.model).max_position_embeddings
    if tokens_needed > context:
        raise InvalidInput(
            f"The longest transcript and a reply take {tokens_needed} tokens, but {settings.model} reads "
            f"{context}. Choose a model with a longer context, or smaller tasks."
        )


def _write_report(settings: Settings, output: Path) -> dict[str, Any]:
    from sprintboard.training.grpo import tied_share
    from sprintboard.training.plots import plot_curves, plot_tasks

    evaluate(settings, "random", lambda env: create_player(env, "random"), output / "random.jsonl")
    stages = summarise(read_lines(output / "random.jsonl") + read_lines(output / "episodes.jsonl"))
    rollouts = read_lines(output / "grpo" / "rollouts.jsonl")
    summary = {
        "settings": settings.model_dump(),
        **settings.versions().model_dump(),
        "stages": stages,
        "tied_groups": tied_share(rollouts),
    }
    (output / "summary.json").write_text(json.dumps(summary, indent=2))
    sft_log = json.loads((output / "sft" / "log.json").read_text())
    plot_curves(sft_log, rollouts, output / "curves.png")
    plot_tasks(stages, output / "tasks.png")
    return summary
