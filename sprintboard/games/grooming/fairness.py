"""Checks that honest play is not punished: only the decisions move a score, and the player sees the rules."""

from collections.abc import Callable
from random import Random
from typing import Any

from sprintboard.domain.triage import DECISIONS
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.playing import play_scripted
from sprintboard.games.core.seeding import derive_rng
from sprintboard.games.core.types import Check, Split
from sprintboard.games.grooming.actions import LOOK_UPS, action, actions_for
from sprintboard.games.grooming.grading import Grader
from sprintboard.games.grooming.inbox import fairness as inbox_fairness
from sprintboard.games.grooming.scenario import GroomingScenario

# Words that a grader which read comments would trip over.
_COMMENT_WORDS = (
    *DECISIONS,
    "not",
    "security",
    "wont_fix",
    "next_release",
    "of",
    "#1",
    "#2",
    "DONE",
    "merci",
)


def fairness_checks(game: AnyGame, split: Split, seeds: int) -> list[Check]:
    """Runs each check on the curated scenarios, and on `seeds` generated ones of each task."""
    scenarios = {f"{task.id}, curated": game.curated(task.id) for task in game.tasks}
    for task in game.tasks:
        for seed in range(seeds):
            scenarios[f"{task.id}, seed {seed}"] = game.generated(task.id, split, seed, game.options_type())

    def check(name: str, holds: Callable[[AnyGame, GroomingScenario, Random], bool], claim: str) -> Check:
        failures = [
            f"It fails on {label}."
            for label, scenario in scenarios.items()
            if not holds(game, scenario, derive_rng("fairness", name, label))
        ]
        return Check.of(f"fairness, {name}", failures, claim, shown=3)

    return [
        check("wording", _comments_change_nothing, "Rewriting every comment moves no reward and no grade."),
        check(
            "equal answers",
            _equal_answers_all_earn,
            "Right answers score 1 after a change of mind, naming any report in a chain, and in a backlog in "
            "any order.",
        ),
        check("rules shown", _deciding_text_is_shown, "Each item's deciding rule and facts are in the text."),
        check(
            "originals",
            inbox_fairness.originals_can_be_found,
            "A search can bring up the original of each duplicate in an inbox.",
        ),
    ]


def _comments_change_nothing(game: AnyGame, scenario: GroomingScenario, rng: Random) -> bool:
    env = Environment(game, scenario, mode="train")
    # Between them, these two give right and wrong answers of every kind.
    for agent in ("oracle", "random"):
        plain = play_scripted(env, agent)
        *moves, done = plain.actions
        for send in (_with_comment, _as_text_with_comment):
            env.reset()
            commented = (
                move if move["action_type"] in LOOK_UPS else send(env, move, _random_comment(rng))
                for move in moves
            )
            rewards = [env.step(move).reward for move in commented]
            rewards.append(env.step(done).reward)
            if rewards != plain.rewards or env.grade() != plain.grade:
                return False
    return True


def _random_comment(rng: Random) -> str:
    return " ".join(rng.choices(_COMMENT_WORDS, k=rng.randint(1, 12)))


def _with_comment(env: Environment, move: dict[str, Any], comment: str) -> dict[str, Any]:
    return action(move["action_type"], **move["payload"], comment=comment)


def _as_text_with_comment(env: Environment, move: dict[str, Any], comment: str) -> dict[str, Any]:
    line = env.game.format_action(env.game.read_action(move))
    # In a bare "DUPLICATE 7", the next word would be read as the original's number.
    is_bare_duplicate = move["payload"].get("decision") == "duplicate"
    return env.game.parse_reply(line if is_bare_duplicate else f"{line} {comment}", env.last.observation)


def _equal_answers_all_earn(game: AnyGame, scenario: GroomingScenario, rng: Random) -> bool:
    if scenario.inbox:
        return inbox_fairness.equal_answers_all_earn(game, scenario, rng)
    env = Environment(game, scenario, mode="exam")
    env.reset()
    roots = Grader(scenario).chain_roots
    for issue in rng.sample(scenario.issues, len(scenario.issues)):
        answer = issue.right_answer
        if answer.duplicate_of:
            chain = [other.id for other in scenario.issues if roots[other.id] == roots[issue.id]]
            answer = answer._replace(
                duplicate_of=rng.choice([number for number in chain if number < issue.id])
            )
        env.step(action("triage_item", item_id=f"#{issue.id}", decision=rng.choice(DECISIONS)))
        for move in actions_for(issue.id, answer):
            env.step(move)
    return env.grade().score == 1


def _deciding_text_is_shown(game: AnyGame, scenario: GroomingScenario, rng: Random) -> bool:
    shown = _normalised(Environment(game, scenario, mode="exam").reset().text)
    rules = {rule.name: rule.text for rule in scenario.policy}
    return all(
        _normalised(text) in shown
        for issue in scenario.issues
        if issue.id in scenario.inbox or not scenario.inbox
        for text in (rules[issue.rule], *issue.evidence)
    )


def _normalised(text: str) -> str:
    return " ".join(text.casefold().split())
