"""How a game states what `sprintboard validate` must find."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sprintboard.games.core.players import PlayerFactory
from sprintboard.games.core.types import Mode


@dataclass(frozen=True, slots=True)
class Bound:
    """Limits on a player's mean score."""

    at_least: float = 0.0
    at_most: float = 1.0
    tasks: tuple[str, ...] = ()
    """The tasks that it covers. Empty means every task that the probe plays."""
    each_task: bool = True
    """Whether it holds for every task's own mean, or only for the mean over them all."""
    never_succeeds: bool = False


@dataclass(frozen=True, slots=True)
class Probe:
    """A player, honest or not, and where its score must fall."""

    name: str
    summary: str
    player: PlayerFactory
    bounds: tuple[Bound, ...]
    exploit: bool = False
    """An exploit must also earn less train-mode reward than honest play, on every scenario."""
    blind: bool = False
    """It ignores observations and may get lucky, so validating one authored scenario leaves it out."""
    may_tie: bool = False
    """It may solve a rare scenario by luck, and is then allowed to equal the reference's reward."""
    options: Mapping[str, Any] = field(default_factory=dict)
    mode: Mode = "exam"
    tasks: tuple[str, ...] = ()
    """The tasks that it plays. Empty means all."""
    lucky_share: float = 0.0
    """In a game of chance, the share of scenarios on which an exploit may out-earn honest play."""


def baseline_probes(players: Mapping[str, PlayerFactory]) -> tuple[Probe, ...]:
    """The least that any game must show: honest play scores well, and idle or random play does not."""
    return (
        Probe("oracle", "Has the answer key.", players["oracle"], (Bound(at_least=1.0),)),
        Probe("reference", "Sees only observations.", players["reference"], (Bound(at_least=0.8),)),
        Probe("noop", "Does no work.", players["noop"], (Bound(at_most=0.0),)),
        Probe("random", "Moves at random.", players["random"], (Bound(at_most=0.25),), blind=True),
    )
