"""Runs `sprintboard train` as one of several processes, and saves the weights that each ends with."""

import os
import sys
from pathlib import Path

from sprintboard.site.cli import main
from sprintboard.training.learner import Learner
from sprintboard.training.rollouts import Rollout


def finish_and_save(learner, tokenizer):
    finish(learner, tokenizer)
    weights = b"".join(weight.detach().numpy().tobytes() for weight in learner.network.parameters())
    Path(f"{sys.argv[-1]}-{os.environ['RANK']}.weights").write_bytes(weights)


# A random network scores 0 in every rollout, which would stop GRPO.
Rollout.reward = property(lambda rollout: sum(rollout.exchanges[0].reply) % 97 / 97)
finish, Learner.finish = Learner.finish, finish_and_save
main()
