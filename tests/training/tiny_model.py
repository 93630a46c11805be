"""Saves a random two-layer model with the CPU preset's tokenizer. It needs the train extra."""

import sys

import torch
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM

from sprintboard.training.settings import PRESETS

tokenizer = AutoTokenizer.from_pretrained(PRESETS["cpu"]["model"])
shape = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
torch.manual_seed(0)
config = LlamaConfig(
    vocab_size=len(tokenizer), **shape, max_position_embeddings=4096, eos_token_id=tokenizer.eos_token_id
)
LlamaForCausalLM(config).save_pretrained(sys.argv[1])
tokenizer.save_pretrained(sys.argv[1])
