"""Supervised fine-tuning with LoRA on a scripted player's transcripts. The control is more of it."""

from collections.abc import Callable
from math import ceil
from pathlib import Path
from time import process_time
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from rich.progress import Progress

from sprintboard.agents.loading import load_network
from sprintboard.training.learner import Learner, Lesson, rate_at
from sprintboard.training.logs import cpu_seconds_of
from sprintboard.training.packing import pack_frozen_weights
from sprintboard.training.processes import ProcessGroup
from sprintboard.training.settings import Settings
from sprintboard.training.sft_data import teacher_records
from sprintboard.training.tokens import exchanges_of


def train_sft(settings: Settings, tokenizer: Any, folder: Path, processes: ProcessGroup) -> None:
    learner = Learner(_with_new_adapter(settings), folder, processes)
    steps = ceil(settings.sft_episodes / (settings.sft_batch * processes.size))
    episodes = range(settings.sft_episodes)
    _imitate("SFT", settings, tokenizer, learner, processes, episodes, lambda: len(learner.log) / steps)


def train_control(
    settings: Settings,
    tokenizer: Any,
    adapter: Path,
    cpu_seconds: float,
    folder: Path,
    processes: ProcessGroup,
) -> None:
    """Goes on from the SFT adapter, on new boards, until it has had as much CPU time as GRPO."""
    learner = Learner.load(adapter, folder, processes)
    episodes = range(settings.sft_episodes, settings.first_grpo_seed - settings.first_sft_seed)
    _imitate(
        "Control",
        settings,
        tokenizer,
        learner,
        processes,
        episodes,
        lambda: cpu_seconds_of(learner.log) / cpu_seconds,
    )


def _imitate(
    name: str,
    settings: Settings,
    tokenizer: Any,
    learner: Learner,
    processes: ProcessGroup,
    episodes: range,
    progress: Callable[[], float],
) -> None:
    """Learns from the teacher's `episodes`, in order, until `progress` reaches 1."""
    step_size = settings.sft_batch * processes.size
    with Progress(disable=not processes.is_first) as display:
        bar = display.add_task(name, total=1)
        while progress() < 1:
            started, step = process_time(), len(learner.log) + 1
            own = episodes[(step - 1) * step_size : step * step_size][processes.rank :: processes.size]
            records = [record for index in own for record in teacher_records(settings, index)]
            exchanges = [one for record in records for one in exchanges_of(tokenizer, record["messages"])]
            weight = 1 / processes.total(sum(len(exchange.reply) for exchange in exchanges))
            lessons = [Lesson(exchange, weight) for exchange in exchanges]
            loss = processes.total(learner.learn(lessons, rate_at(settings.sft_rate, progress())))
            cpu_seconds = processes.total(process_time() - started)
            learner.log.append({"step": step, "loss": loss, "cpu_seconds": cpu_seconds})
            if step % settings.save_every == 0:
                learner.save_checkpoint()
                processes.say(f"{name} step {step}, {min(progress(), 1):.0%} done: loss {loss:.3f}")
            display.update(bar, completed=progress())
    learner.finish(tokenizer)


def _with_new_adapter(settings: Settings) -> Any:
    network = load_network(settings.model)
    depth = network.config.num_hidden_layers
    # Layers below the lowest adapter need no backward pass, which on a CPU saves a third of the time.
    frozen_count = depth - (settings.lora_layers or depth)
    frozen = "|".join(str(layer) for layer in range(frozen_count))
    lora = LoraConfig(
        r=settings.lora_rank,
        lora_alpha=2 * settings.lora_rank,
        target_modules="all-linear",
        exclude_modules=rf".*\.(?:{frozen})\..*" if frozen else None,
        task_type="CAUSAL_LM",
    )
    torch.manual_seed(settings.seed)
    return pack_frozen_weights(get_peft_model(network, lora))
