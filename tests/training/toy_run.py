"""Runs the notebook's code at toy size, and checks what training did. It needs the train extra."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import torch
from safetensors.torch import load_file

from sprintboard.errors import InvalidInput
from sprintboard.training import rollouts, seeking
from sprintboard.training.learner import Learner
from sprintboard.training.logs import read_lines
from sprintboard.training.pipeline import train
from sprintboard.training.settings import Settings

tiny, folder = sys.argv[1], Path(sys.argv[2])
sizes = {
    "sft_episodes": 3,
    "sft_batch": 1,
    "grpo_steps": 3,
    "grpo_group": 2,
    "eval_boards": 2,
    "base_boards": 1,
}
checks = {"control": True, "validation_boards": 1, "validate_every": 2, "save_every": 1}
toy = Settings(model=tiny, tasks=("scope_creep",), reply_tokens=2, **sizes, **checks)

# A limit that the teacher's own play would pass is refused before any training.
with suppress(InvalidInput):
    train(toy.model_copy(update={"rollout_tokens": 5}), folder / "curt")
assert not (folder / "curt").exists()

# A random network scores 0 in every rollout, so GRPO stops before any held-out board is played.
with patch.object(seeking, "PATIENCE", 3), suppress(seeking.NoSignal):
    train(toy, folder / "flat")
assert len(read_lines(folder / "flat/grpo/rollouts.jsonl")) == 3 * 2
assert not (folder / "flat/episodes.jsonl").exists()

# Telling its rollouts apart gives GRPO a gradient to check, and leaves some groups tied.
rollouts.Rollout.reward = property(lambda rollout: (0, 0.01, 1, 1.01)[sum(rollout.exchanges[0].reply) % 4])
notebook = json.loads((Path(__file__).parents[2] / "notebooks/train.ipynb").read_text())
code = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
_, setup, training, _ = code
names = {}
exec(setup, names)
exec(training, names | {"settings": toy, "output": folder / "run"})

after_sft, after_grpo = (
    load_file(folder / f"run/{phase}/adapter/adapter_model.safetensors") for phase in ("sft", "grpo")
)
assert all(weights.any() for name, weights in after_sft.items() if "lora_B" in name)
assert any(not torch.equal(weights, after_grpo[name]) for name, weights in after_sft.items())
stages = [episode["stage"] for episode in read_lines(folder / "run/episodes.jsonl")]
assert stages == ["base", "sft", "sft", "grpo", "grpo", "control", "control"]
assert [entry["step"] for entry in read_lines(folder / "run/grpo/validation.jsonl")] == [0, 2, 3]

# Each step draws groups until one does not tie.
played = read_lines(folder / "run/grpo/rollouts.jsonl")
useful = [group for group in seeking.groups_of(played) if abs(group[0]["reward"] - group[1]["reward"]) > 0.5]
assert [group[0]["step"] for group in useful] == [0, 1, 2]
assert len(played) > 3 * 2

# The control stops at the first step that takes it past GRPO's CPU time.
spent = json.loads((folder / "run/summary.json").read_text())["cpu_seconds"]
last_step = json.loads((folder / "run/control/log.json").read_text())[-1]
assert spent["control"] - last_step["cpu_seconds"] < spent["grpo"] <= spent["control"]

# Run again, it finds everything done.
written = (folder / "run/grpo/log.json").stat().st_mtime
exec(training, names | {"settings": toy, "output": folder / "run"})
assert (folder / "run/grpo/log.json").stat().st_mtime == written

# Scored on the other split, it trains nothing again.
with patch.object(Learner, "learn", side_effect=AssertionError):
    rescored = train(
        toy.model_copy(update={"split": "validation"}), folder / "rescored", reuse=folder / "run"
    )
assert rescored["cpu_seconds"] == spent
assert {episode["split"] for episode in read_lines(folder / "rescored/episodes.jsonl")} == {"validation"}


# Stopped before the third update of each phase, it goes on to the same rollouts and weights.
def stop_once_in_each_phase(learner, *arguments):
    if len(learner.log) == 2 and stops.pop():
        raise KeyboardInterrupt
    return learn(learner, *arguments)


learn, stops = Learner.learn, [False, True, False, True]
with patch.object(Learner, "learn", stop_once_in_each_phase):
    for _ in range(3):
        with suppress(KeyboardInterrupt):
            train(toy.model_copy(update={"control": False, "validation_boards": 0}), folder / "stopped")
assert not stops
assert read_lines(folder / "stopped/grpo/rollouts.jsonl") == played
resumed = load_file(folder / "stopped/grpo/adapter/adapter_model.safetensors")
assert all(torch.allclose(weights, resumed[name], atol=1e-7) for name, weights in after_grpo.items())
