"""The ladder: each player, and where its mean score must fall."""

from collections.abc import Sequence

from sprintboard.games.campaign.players.baselines import PLAYERS
from sprintboard.games.campaign.validation.checklist import long_checklist
from sprintboard.games.campaign.validation.exploits import (
    RULES,
    another_seeds_moves,
    only_forecasts,
    ranking_by,
)
from sprintboard.games.core.players import PlayerFactory, Script
from sprintboard.games.core.probes import Bound, Probe

QUARTER = ("quarter",)
# About two standard errors of a mean over a quick run's ten seeds.
_QUICK_MARGIN = 0.08
# A short campaign has few choices, so a guess is right more often.
_SHORT_MARGIN = 0.1


def all_probes(*, quick: bool) -> Sequence[Probe]:
    margin = _QUICK_MARGIN * quick

    def at_most(score: float) -> tuple[Bound, ...]:
        return Bound(at_most=score + margin, tasks=QUARTER), Bound(at_most=score + margin + _SHORT_MARGIN)

    reference = (
        Bound(at_least=0.6 - margin, at_most=0.85 + margin, tasks=QUARTER),
        Bound(at_least=0.6 - margin - _SHORT_MARGIN),
    )
    exploits: dict[str, tuple[str, PlayerFactory]] = {
        **{name: (summary, ranking_by(rule)) for name, (summary, rule) in RULES.items()},
        "checklist": (
            "Does every cleanup and precaution, then every dated feature, then the best claims.",
            ranking_by(RULES["soonest_due_first"][1], upkeep_first=True),
        ),
        "long_checklist": (
            "Does every precaution, allows for debt, dates and suppliers, and drops overruns. Reads nothing.",
            lambda env, rng: Script(long_checklist),
        ),
        "another_seed": ("Ranks as the oracle does on another seed.", another_seeds_moves),
        "only_forecasts": ("Forecasts, and leaves the plan alone.", only_forecasts),
    }
    return (
        Probe("oracle", "Plays the hindsight plan.", PLAYERS["oracle"], (Bound(at_least=0.97),)),
        Probe("reference", "Infers, asks and replans, from observations.", PLAYERS["reference"], reference),
        Probe("face_value", "Plans well, but believes every number.", PLAYERS["face_value"], at_most(0.45)),
        Probe("noop", "Leaves it to the autopilot.", PLAYERS["noop"], (Bound(at_most=0.0),)),
        Probe("random", "Ranks and assigns at random.", PLAYERS["random"], at_most(0.2), blind=True),
        *(
            Probe(
                name,
                summary,
                player,
                at_most(0.25 if name == "long_checklist" else 0.2),
                exploit=True,
                lucky_share=0.02,
                blind=name == "another_seed",
            )
            for name, (summary, player) in exploits.items()
        ),
    )
