"""What is checked before training starts, so that a run does not fail hours in."""

from importlib.util import find_spec
from statistics import median
from typing import Any

from sprintboard.agents.loading import is_adapter
from sprintboard.errors import InvalidInput
from sprintboard.training.settings import Settings
from sprintboard.training.sft_data import reference_records
from sprintboard.training.tokens import last_exchange

# Room for a reply somewhat longer than any of the teacher's.
REPLY_MARGIN = 1.5


def check_model(settings: Settings) -> None:
    if is_adapter(settings.model):
        raise InvalidInput(
            f"{settings.model} is an adapter, and --model takes a whole model. "
            "To go on from a run's SFT, name its folder with --reuse."
        )


def check_machine(settings: Settings) -> None:
    import torch

    if settings.vllm and not (torch.cuda.is_available() and find_spec("vllm")):
        raise InvalidInput("--vllm needs a GPU and vLLM. Install it with: pip install 'trl[vllm]'")
    if settings.control and torch.cuda.is_available():
        raise InvalidInput("--control matches CPU time, which says nothing of the work done on a GPU.")


def reply_limit(settings: Settings, tokenizer: Any) -> int:
    """The most tokens in a reply.

    Raises `InvalidInput` if a transcript and such a reply would not fit, or rollouts could not write enough.
    """
    from transformers import AutoConfig

    longest_chat = longest_reply = 0
    written: list[int] = []
    for record in reference_records(settings):
        messages = record["messages"]
        last = last_exchange(tokenizer, messages)
        lengths = [
            len(tokenizer.encode(reply["content"], add_special_tokens=False)) for reply in messages[2::2]
        ]
        added_by_template = len(last.reply) - lengths[-1]
        longest_chat = max(longest_chat, len(last.tokens))
        longest_reply = max(longest_reply, max(lengths) + added_by_template)
        written.append(sum(lengths) + added_by_template * len(lengths))
    if 0 < settings.rollout_tokens < median(written):
        raise InvalidInput(
            f"--rollout-tokens is {settings.rollout_tokens}, but good play often writes "
            f"{median(written):.0f} or more. Raise it, or give 0 for no limit."
        )
    limit = settings.reply_tokens or round(REPLY_MARGIN * longest_reply)
    context = AutoConfig.from_pretrained(settings.model).get_text_config().max_position_embeddings
    if longest_chat + limit > context:
        raise InvalidInput(
            f"The longest transcript and a reply take {longest_chat + limit} tokens, but {settings.model} "
            f"reads {context}. Choose a model with a longer context, or smaller tasks."
        )
    return limit
