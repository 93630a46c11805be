"""Sets generated quarters, played by the autopilot, beside real teams' figures.

The real ones are from the SiP data set (Derek M. Jones and Stephen Cullum) and from the sprint reports of
Spring XD, Aurora and Usergrid (Randula Koralage).
"""

from collections import defaultdict
from statistics import geometric_mean, median, quantiles
from typing import NamedTuple

from sprintboard.games.campaign.generator.campaigns import draft_campaign
from sprintboard.games.campaign.play.state import CampaignState
from sprintboard.games.campaign.tasks import TASKS
from sprintboard.games.core.seeding import derive_rng
from sprintboard.games.core.types import Check, Split

_REAL_OVERRUNS = {25: 0.5, 50: 0.9, 75: 1.26, 90: 2.06, 95: 3.06}
NEAR = 0.25
"""A figure is near when it is within this share of the real one, or of the real ones' range."""


class Figure(NamedTuple):
    name: str
    generated: float
    real: tuple[float, ...]

    @property
    def is_near(self) -> bool:
        return min(self.real) * (1 - NEAR) <= self.generated <= max(self.real) * (1 + NEAR)


def figures(split: Split, seeds: int) -> list[Figure]:
    overruns: defaultdict[tuple[int, int], list[float]] = defaultdict(list)
    finished, added = [], []
    for seed in range(seeds):
        ended = CampaignState(draft_campaign(TASKS[-1], split, derive_rng("fit", split, seed))).played_out()
        simulation = ended.project.simulation
        for story, person in simulation.finished_by.items():
            if (work := ended.world.work[story]).kind == "feature":
                overruns[seed, person].append(simulation.time_booked[story] / work.estimate)
        for sprint in ended.sprints:
            items = len(sprint.planned) + len(sprint.added)
            finished.append(sprint.finished(ended.project) / items)
            added.append(len(sprint.added) / items)
    percentiles = quantiles([overrun for own in overruns.values() for overrun in own], n=100)
    return [
        *(
            Figure(f"actual over estimate, {percent}th percentile", percentiles[percent - 1], (real,))
            for percent, real in _REAL_OVERRUNS.items()
        ),
        Figure(
            "a person's usual actual over estimate",
            median(map(geometric_mean, overruns.values())),
            (0.71, 1.0),
        ),
        Figure("share of a sprint finished", median(finished), (0.44, 0.67, 0.77)),
        Figure("share of a sprint added after it began", median(added), (0.37, 0.38, 0.42)),
    ]


def fit_check(split: Split, seeds: int) -> Check:
    found = figures(split, seeds)
    message = "; ".join(
        f"{figure.name} {figure.generated:.2f} (real {', '.join(map(str, figure.real))})" for figure in found
    )
    return Check(
        name="like real teams", passed=all(figure.is_near for figure in found), message=f"{message}."
    )
