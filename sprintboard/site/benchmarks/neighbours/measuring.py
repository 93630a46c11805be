"""Times the ordinary player just before each demand, and then during it."""

import time
from collections.abc import Iterator, Sequence

from sprintboard.errors import InvalidInput
from sprintboard.site.benchmarks.checkouts import THIS_CHECKOUT
from sprintboard.site.benchmarks.neighbours.demands import DEMANDS, Figures, Scene
from sprintboard.site.benchmarks.neighbours.ordinary import OrdinaryPlayer
from sprintboard.site.benchmarks.neighbours.slow_model import slow_model
from sprintboard.site.benchmarks.processes import percentile_ms, throwaway_site

QUIET_SECONDS = 5


def measure(database_url: str, rows: Sequence[str] = ()) -> Iterator[tuple[str, float]]:
    """`rows` are parts of the names of the demands to make. With none, all are made."""
    for row in rows:
        if not any(row in name for name in DEMANDS):
            raise InvalidInput(f"No row's name holds '{row}'. The rows are: {'; '.join(DEMANDS)}.")
    chosen = [name for name in DEMANDS if not rows or any(row in name for row in rows)]
    with (
        slow_model() as model,
        throwaway_site(database_url, API_BASE_URL=model.url, MODEL_NAME="slow", API_KEY="none") as site,
        site.signed_in("greedy") as greedy,
        site.signed_in("bystander") as bystander,
    ):
        token = site.command("token", "ordinary", "--create")
        player = OrdinaryPlayer(site.url, f"Bearer {token}", THIS_CHECKOUT.sprint_episodes())
        scene = Scene(site.url, greedy, bystander, model)
        # A server's first requests are slow, and would flatter the first demand.
        with player.playing():
            time.sleep(QUIET_SECONDS)
        for name in chosen:
            for figure, value in _beside(player, DEMANDS[name](scene)):
                yield f"{name}: {figure}", value


def _beside(player: OrdinaryPlayer, demand: Figures) -> Iterator[tuple[str, float]]:
    next(demand)
    with player.playing() as quiet:
        time.sleep(QUIET_SECONDS)
    with player.playing() as busy:
        own_figures = list(filter(None, demand))
    for way, seconds in busy.seconds.items():
        quiet_ms = percentile_ms(quiet.seconds[way], 95)
        yield f"{way} p95 when quiet, ms", quiet_ms
        yield f"{way} p95 over that", round(percentile_ms(seconds, 95) / quiet_ms, 1)
    yield "the slowest step, ms", round(1000 * max(map(max, busy.seconds.values())))
    yield "failed requests", quiet.failures + busy.failures
    yield from own_figures
