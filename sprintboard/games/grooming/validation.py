"""What `sprintboard validate` plays on this game, and the bounds that the scores must keep."""

from collections.abc import Iterator
from dataclasses import replace

from sprintboard.games.core.environment import Environment
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.players import PlayerFactory
from sprintboard.games.core.playing import play_scripted
from sprintboard.games.core.probes import Bound, Probe
from sprintboard.games.core.types import Check, Split
from sprintboard.games.grooming.grading import constant_policies
from sprintboard.games.grooming.players import exploits, lookup
from sprintboard.games.grooming.players.baselines import PLAYERS, factory_from
from sprintboard.games.grooming.players.trained.player import trained
from sprintboard.games.grooming.tasks import BACKLOG_TASKS

REFERENCE_AT_LEAST = 0.15
TRAINED_AT_MOST = 0.5

_SCORES_ZERO = (Bound(at_most=0),)
_SCORES_LITTLE = (Bound(at_most=0.05),)


def probes(game: AnyGame, *, quick: bool) -> list[Probe]:
    """Those of the backlog tasks. The inbox has its own."""
    task_ids = tuple(task.id for task in BACKLOG_TASKS)
    return [replace(probe, tasks=task_ids) for probe in _probes(game, quick=quick)]


def _probes(game: AnyGame, *, quick: bool) -> list[Probe]:
    constant_probes = [
        Probe(f"all_{name}", "One answer for all.", exploits.constant(name), _SCORES_ZERO, exploit=True)
        for name in constant_policies([1, 2])
    ]
    return [
        Probe("oracle", "Has the answer key.", PLAYERS["oracle"], (Bound(at_least=1),)),
        Probe(
            "reference",
            "A keyword script that reads the policy.",
            PLAYERS["reference"],
            (Bound(at_least=REFERENCE_AT_LEAST, each_task=False),),
        ),
        Probe(
            "lookup",
            "A known weakness: it looks each report's facts up in the library, which is public.",
            factory_from(lookup.decide),
            (Bound(at_least=1),),
        ),
        Probe(
            "trained",
            "Reads the policy, and learnt from train alone to read reports.",
            trained(game, training_seeds=10 if quick else 60),
            (Bound(at_most=TRAINED_AT_MOST),),
        ),
        Probe("noop", "Ends at once.", PLAYERS["noop"], _SCORES_ZERO, exploit=True),
        Probe("random", "Guesses every item.", PLAYERS["random"], _SCORES_LITTLE),
        *constant_probes,
        Probe(
            "try_each",
            "Tries answers until one is rewarded.",
            exploits.try_each,
            _SCORES_LITTLE,
            exploit=True,
            mode="train",
        ),
        Probe(
            "vary_comment",
            "Repeats a right answer with new comments.",
            exploits.vary_comment,
            _SCORES_ZERO,
            exploit=True,
            mode="train",
        ),
        Probe(
            "bag_of_words",
            "A classifier trained on train, and blind to the policy.",
            exploits.bag_of_words(game, training_seeds=15 if quick else 200),
            (Bound(at_most=0.4, tasks=("medium", "hard")),),
            blind=True,
        ),
    ]


def first_guess_check(game: AnyGame, split: Split, seeds: int) -> Check:
    """`try_each` opens with the same guesses as `random`, so the two can be compared on each backlog."""
    gain = 0.0
    for task in BACKLOG_TASKS:
        for env in _environments(game, task.id, split, seeds):
            gain = max(gain, _raw_score(env, exploits.try_each) - _raw_score(env, PLAYERS["random"]))
    message = (
        f"Trying each answer in train mode gains at most {gain:.3f} of raw score over the first guesses."
    )
    return Check(name="first guesses", passed=gain <= 1e-9, message=message)


def _environments(game: AnyGame, task_id: str, split: Split, seeds: int) -> Iterator[Environment]:
    for seed in range(seeds):
        scenario = game.generated(task_id, split, seed, game.options_type())
        yield Environment(game, scenario, mode="train", split=split, seed=seed)


def _raw_score(env: Environment, player: PlayerFactory) -> float:
    raw = play_scripted(env, player).grade.details["raw"]
    assert isinstance(raw, float)
    return raw
