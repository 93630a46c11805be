"""Supervised fine-tuning with LoRA on a scripted player's transcripts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from datasets import Dataset
from peft import LoraConfig
from torch.nn.functional import cross_entropy
from trl import SFTConfig, SFTTrainer

from sprintboard.agents.loading import load_network
from sprintboard.training.settings import Settings
from sprintboard.training.tokens import TokenChat
from sprintboard.training.trainers import common_arguments, train_and_save

# The label that transformers leaves out of the loss.
IGNORED = -100


def _with_labels(chat: TokenChat) -> dict[str, list[int]]:
    labels = [token if is_reply else IGNORED for token, is_reply in zip(chat.ids, chat.mask, strict=True)]
    return {"input_ids": chat.ids, "labels": labels}


class ReplyOnlyTrainer(SFTTrainer):  # type: ignore[misc]
    """Computes logits for the replies alone. On a CPU TRL computes them all, which takes twice as long."""

    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        [targets] = inputs["labels"][:, 1:]
        positions = (targets != IGNORED).nonzero().flatten()
        output = model(input_ids=inputs["input_ids"], logits_to_keep=positions, use_cache=False)
        loss = cross_entropy(output.logits[0].float(), targets[positions], reduction="mean")
        return loss / self.args.gradient_accumulation_steps


def train_sft(settings: Settings, tokenizer: Any, examples: Sequence[TokenChat], folder: Path) -> None:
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
    arguments = SFTConfig(
        **common_arguments(settings, folder),
        num_train_epochs=1,
        gradient_accumulation_steps=settings.sft_batch,
        learning_rate=settings.sft_rate,
        warmup_steps=0.03,
        max_length=None,
    )
    dataset = Dataset.from_list([_with_labels(chat) for chat in examples])
    trainer = ReplyOnlyTrainer(
        network, arguments, train_dataset=dataset, processing_class=tokenizer, peft_config=lora
    )
    train_and_save(trainer, folder)
