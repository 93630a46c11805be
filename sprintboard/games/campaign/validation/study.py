"""Prints the manual's tables: `python -m sprintboard.games.campaign.validation.study TASK SEEDS [SPLIT]`.

It gives the ladder with its spread between seeds. `--mechanics` adds what ignoring each costs the reference.
"""

import argparse
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from math import ceil, sqrt
from statistics import fmean, stdev

from sprintboard.games.campaign.players.baselines import thinking_with
from sprintboard.games.campaign.players.wits import IGNORING, Wits
from sprintboard.games.campaign.tasks import TASKS
from sprintboard.games.campaign.validation.probes import all_probes
from sprintboard.games.core.environment import make
from sprintboard.games.core.playing import play_scripted
from sprintboard.games.core.types import SPLITS, Grade, Split

DIFFERENCE = 0.1
# The normal deviates for a two-sided test at 5%, and for 80% power.
_DEVIATES = 1.96 + 0.84


def seeds_needed(spread_of_differences: float) -> int:
    return ceil((_DEVIATES * spread_of_differences / DIFFERENCE) ** 2)


def play_seed(task_id: str, split: Split, seed: int, *, mechanics: bool) -> dict[str, Grade]:
    players = {probe.name: probe.player for probe in all_probes(quick=False)}
    for wit, what in IGNORING.items() if mechanics else ():
        players[f"ignoring: {what}"] = thinking_with(replace(Wits(), **{wit: False}))
    env = make("campaign", task_id, seed=seed, split=split, mode="exam")
    return {name: play_scripted(env, player).grade for name, player in players.items()}


def table(grades: Mapping[str, list[Grade]]) -> Iterator[str]:
    yield "| Player | Mean | Spread | Under the reference by | Its spread | Seeds for 0.1 | Beat hindsight |"
    yield "|---|---|---|---|---|---|---|"
    for name, own in grades.items():
        scores = [grade.score for grade in own]
        gaps = [reference.score - score for reference, score in zip(grades["reference"], scores, strict=True)]
        beaten = sum(float(str(grade.details["unclamped_delivery"])) > 1 for grade in own)
        gap = f"{fmean(gaps):.3f} ± {1.96 * stdev(gaps) / sqrt(len(gaps)):.3f}"
        yield (
            f"| {name} | {fmean(scores):.3f} | {stdev(scores):.2f} | {gap} | {stdev(gaps):.2f} | "
            f"{seeds_needed(stdev(gaps))} | {beaten} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=[task.id for task in TASKS])
    parser.add_argument("seeds", type=int, choices=range(2, 10_001), metavar="seeds")
    parser.add_argument("split", choices=SPLITS, nargs="?", default="validation")
    parser.add_argument("--mechanics", action="store_true")
    parser.add_argument("--processes", type=int, default=1)
    arguments = parser.parse_args()
    play = partial(play_seed, arguments.task, arguments.split, mechanics=arguments.mechanics)
    with ProcessPoolExecutor(arguments.processes) as pool:
        by_seed = list(pool.map(play, range(arguments.seeds)))
    grades = {name: [of_seed[name] for of_seed in by_seed] for name in by_seed[0]}
    sys.stdout.writelines(f"{line}\n" for line in table(grades))


if __name__ == "__main__":
    main()
