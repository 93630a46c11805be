"""What a `quarter` costs in CPU time, with no server."""

import json
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean, median

from sprintboard.games.campaign.scenario import SPRINT_DAYS
from sprintboard.games.core.environment import Environment, make
from sprintboard.games.core.playing import Transcript, play_scripted

SEEDS, ROUNDS = 10, 5


def measure() -> Iterator[tuple[str, float]]:
    makers = [partial(make, "campaign", "quarter", seed=seed, mode="exam") for seed in range(SEEDS)]
    new_seeds = [_cpu_ms(maker) / 1_000 for maker in makers]
    yield "campaign, CPU-seconds for a new seed with hindsight, median", round(median(new_seeds), 2)
    yield f"campaign, CPU-seconds for the slowest of {SEEDS} new seeds", round(max(new_seeds), 2)
    yield "campaign, CPU-ms for a seed that is asked for again", round(median(map(_cpu_ms, makers)), 2)

    played = [(env, play_scripted(env, "reference")) for env in (maker() for maker in makers)]
    wholes = [median(_cpu_ms(partial(_replay, *each)) for _ in range(ROUNDS)) for each in played]
    yield "campaign, CPU-ms for the rules to play a quarter, median", round(median(wholes), 1)
    yield f"campaign, CPU-ms for the slowest of {SEEDS} quarters", round(max(wholes), 1)

    days = [_day_by_day(env) for env, _ in played for _ in range(ROUNDS)]
    for name, sprint in (("first", slice(SPRINT_DAYS)), ("last", slice(-SPRINT_DAYS, None))):
        costs = [cost for quarter in days for cost in quarter[sprint]]
        yield f"campaign, CPU-ms for a one-day step in the {name} sprint", round(median(costs), 2)

    steps = [step for _, each in played for step in zip(each.actions, each.results, strict=True)]
    stored = fmean(
        len(json.dumps(action)) + len(result.observation.text.encode()) for action, result in steps
    )
    yield "campaign, bytes of action and text that a step stores", round(stored)
    sent = fmean(len(result.observation.to_json()) for _, result in steps)
    yield "campaign, bytes of an observation as JSON", round(sent)


def _cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1_000 * (time.process_time() - start)


def _replay(env: Environment, transcript: Transcript) -> None:
    """Every observation and the grade are built, but the player's own thinking is left out."""
    env.reset()
    for action in transcript.actions:
        env.step(action)


def _day_by_day(env: Environment) -> list[float]:
    env.reset()
    costs = []
    while not env.last.done:
        costs.append(_cpu_ms(partial(env.step, {"command": "ADVANCE 1"})))
    return costs
