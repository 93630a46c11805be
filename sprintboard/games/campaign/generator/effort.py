"""How long stories really take, beside their estimates. `fit` holds it to real teams' figures."""

from random import Random

from sprintboard.games.campaign.signs import Sign

_SHARES: dict[Sign, float] = {
    "ordinary": 0.53,
    "routine": 0.16,
    "foreign": 0.1,
    "unclear": 0.21,
}
_MOST_LUCK = 1.8
"""A story with no warning sign never doubles. The rules say so."""


def draw_sign(rng: Random) -> Sign:
    return rng.choices(list(_SHARES), list(_SHARES.values()))[0]


def draw_effort(rng: Random, estimate: float, sign: Sign | None) -> float:
    if sign == "unclear":
        usual = 3.7 if rng.random() < 0.42 else 0.4
    else:
        usual = {"routine": 0.38, "foreign": 1.3}.get(sign or "", 0.75)
    luck = min(_MOST_LUCK, max(1 / _MOST_LUCK, rng.lognormvariate(0, 0.3)))
    return max(0.2, round(estimate * usual * luck, 1))
