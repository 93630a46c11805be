"""Loads a model's weights and tokenizer. They need the `train` extra, which is imported only when used."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sprintboard.agents.completion import ModelMisconfigured
from sprintboard.errors import shorten


def _require_extra() -> None:
    missing = [name for name in ("torch", "transformers", "peft", "trl") if find_spec(name) is None]
    if missing:
        raise ModelMisconfigured(
            f"This needs the train extra ({', '.join(missing)} not found). "
            "Install it with: pip install 'sprintboard[train]'"
        )


def gpu_has_bfloat16() -> bool:
    """Where it is only emulated, as on most CPUs, bfloat16 is many times slower than float32."""
    import torch

    return bool(torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False))


def is_adapter(name: str) -> bool:
    return (Path(name) / "adapter_config.json").exists()


def load_tokenizer(name: str) -> Any:
    _require_extra()
    if name.startswith(("/", ".")) and not Path(name).is_dir():
        raise ModelMisconfigured(f"Cannot load the model '{name}': there is no such folder.")
    from transformers import AutoTokenizer

    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise ModelMisconfigured(f"Cannot load the model '{name}': {shorten(error, 300)}") from error
    if not tokenizer.chat_template:
        raise ModelMisconfigured(f"The model '{name}' has no chat template. Choose an instruction-tuned one.")
    return tokenizer


def load_network(name: str, *, trainable: bool = False) -> Any:
    """A model from the hub or a folder. A folder that holds an adapter gives it on top of its base."""
    _require_extra()
    import torch
    from accelerate import PartialState
    from peft import AutoPeftModelForCausalLM
    from transformers import AutoModelForCausalLM

    dtype = torch.bfloat16 if gpu_has_bfloat16() else torch.float32
    try:
        if is_adapter(name):
            network = AutoPeftModelForCausalLM.from_pretrained(name, dtype=dtype, is_trainable=trainable)
        else:
            network = AutoModelForCausalLM.from_pretrained(name, dtype=dtype)
    except Exception as error:  # Each file format has errors of its own.
        raise ModelMisconfigured(f"Cannot load the model '{name}': {shorten(error, 300)}") from error
    return network.to(PartialState().device) if torch.cuda.is_available() else network
