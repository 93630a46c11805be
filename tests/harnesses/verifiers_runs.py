"""`vf-eval ID,ID... OPTIONS`, which also saves the summary that a run would upload. It needs verifiers."""

import json
import sys
from pathlib import Path

from prime_runs import metrics
from verifiers.v1.cli.eval.main import main

summarise = metrics.from_episodes


def summarise_and_save(episodes):
    Path("summary.json").write_text(json.dumps(summary := summarise(episodes)))
    return summary


metrics.from_episodes = summarise_and_save
ids, *options = sys.argv[1:]
for one in ids.split(","):
    main([one, *options])
