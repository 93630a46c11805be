"""Proves that a game's scenarios can be solved and that its grader is hard to game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from statistics import fmean

from sprintboard.games.core.environment import Environment
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.playing import play_scripted
from sprintboard.games.core.probes import Bound, Probe
from sprintboard.games.core.types import Check, Options, Scenario, Split

TOLERANCE = 1e-9
PARTS_TOLERANCE = 1e-6


@dataclass(slots=True)
class ProbeResult:
    probe: Probe
    scores: dict[str, list[float]] = field(default_factory=dict)
    successes: dict[str, int] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)
    lucky: int = 0
    """Scenarios that an exploit marked `may_tie` solved by luck, or that one with a `lucky_share` won."""

    @property
    def task_means(self) -> dict[str, float]:
        return {task: fmean(scores) for task, scores in self.scores.items()}

    @property
    def mean(self) -> float:
        return fmean(self.task_means.values())


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    probes: list[ProbeResult]
    checks: list[Check]

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks) and not any(row.failures for row in self.probes)


def validate_game(
    game: AnyGame,
    *,
    seeds: int | None = None,
    split: Split = "test",
    task_ids: Sequence[str] = (),
    quick: bool = False,
    on_board: Callable[[], object] = lambda: None,
) -> Report:
    """Plays every probe on `seeds` generated scenarios of each task, and audits the curated ones."""
    seeds = seeds or game.validation_seeds
    chosen = [game.task(task_id).id for task_id in task_ids] or [task.id for task in game.tasks]
    results = [ProbeResult(probe) for probe in game.probes(quick=quick)]
    unsolvable, unstable = [], []
    for task_id in chosen:
        unsolvable += [
            f"{task_id}, curated: {problem}" for problem in scenario_problems(game, game.curated(task_id))
        ]
        for seed in range(seeds):
            seeded = _SeededTask(game, task_id, split, seed)
            unsolvable += [
                f"{seeded}: {problem}" for problem in game.audit(seeded.scenario(game.options_type()))
            ]
            if cause := seeded.nondeterminism():
                unstable.append(f"{seeded}: {cause}")
            for result in results:
                seeded.play(result)
            on_board()

    results = [result for result in results if result.scores]
    has_every_task = len(chosen) == len(game.tasks)
    for result in results:
        played, share = sum(map(len, result.scores.values())), result.probe.lucky_share
        if share and result.lucky > ceil(share * played):
            result.failures.append(f"It out-earned honest play on {result.lucky} of {played} scenarios.")
        # A mean over all tasks says nothing about a few of them.
        bounds = [bound for bound in result.probe.bounds if has_every_task or bound.each_task]
        result.failures += [failure for bound in bounds for failure in _bound_violations(result, bound)]
    checks = [
        _check("solvable", unsolvable, "Every scenario can be solved from what the player sees."),
        _check(
            "deterministic", unstable, "Each seed gives one scenario, and the same moves give one episode."
        ),
        *(game.extra_checks(split, seeds) if has_every_task else ()),
    ]
    return Report(f"{game.title}: {seeds} {split} seeds per task", results, checks)


def validate_scenario(
    game: AnyGame, scenario: Scenario, *, on_probe: Callable[[], object] = lambda: None
) -> Report:
    """Judges one prepared scenario. Bounds on mean scores do not apply to a single board."""
    results, exploited = [], []
    for probe in game.probes(quick=True):
        if probe.options or probe.blind or not game.can_probe(probe, scenario):
            continue
        on_probe()
        grade = play_scripted(Environment(game, scenario, mode=probe.mode), probe.player).grade
        results.append(ProbeResult(probe, {scenario.id: [grade.score]}, {scenario.id: int(grade.success)}))
        if probe.exploit and grade.success:
            exploited.append(f"The exploit '{probe.name}' solves it.")
    env = Environment(game, scenario)
    unstable = [] if _is_repeatable(env, env) else ["The same moves gave two different episodes."]
    checks = [
        _check(
            "solvable", scenario_problems(game, scenario), "It has work to do, and that work can be done."
        ),
        _check("deterministic", unstable, "The same moves give the same episode."),
        _check("hard to game", exploited, "No exploit solves it."),
    ]
    return Report(f"{game.title}: {scenario.title}", results, checks)


def scenario_problems(game: AnyGame, scenario: Scenario) -> list[str]:
    """Why a prepared scenario must not be published. Empty when it may be."""
    if problems := list(game.audit(scenario)):
        return problems
    env = Environment(game, scenario, mode="exam")
    oracle = play_scripted(env, "oracle")
    best = oracle.grade
    if best.score < 1 - TOLERANCE:
        errors = [result.observation.error for result in oracle.results if result.observation.error]
        reasons = [f"A move was refused: {error}" for error in errors[:1]]
        reasons += [check.message for check in best.checks if not check.passed][:3]
        problems.append(" ".join([f"Even with the answer key it scores {best.score:.2f}.", *reasons]))
    if abs(sum(best.parts.values()) - best.score) > PARTS_TOLERANCE:
        problems.append(f"The grade's parts sum to {sum(best.parts.values()):.2f}, not to its score.")
    if (idle := play_scripted(env, "noop").grade.score) > TOLERANCE:
        problems.append(f"It is already partly solved: doing nothing scores {idle:.2f}.")
    return problems


class _SeededTask:
    """One seed of one task, generated once for each set of options that a probe asks for."""

    def __init__(self, game: AnyGame, task_id: str, split: Split, seed: int) -> None:
        self.game, self.task_id, self.split, self.seed = game, task_id, split, seed
        self._scenarios: dict[Options, Scenario] = {}
        self._honest_rewards: dict[Options, float] = {}

    def __str__(self) -> str:
        return f"{self.task_id}, seed {self.seed}"

    def scenario(self, options: Options) -> Scenario:
        if options not in self._scenarios:
            self._scenarios[options] = self.game.generated(self.task_id, self.split, self.seed, options)
        return self._scenarios[options]

    def nondeterminism(self) -> str | None:
        options = self.game.options_type()
        scenario = self.scenario(options)
        if scenario != self.game.generated_afresh(self.task_id, self.split, self.seed, options):
            return "generate() gave two different scenarios."
        if not _is_repeatable(Environment(self.game, scenario), Environment(self.game, scenario)):
            return "the same moves gave two different episodes."
        return None

    def play(self, result: ProbeResult) -> None:
        probe = result.probe
        if probe.tasks and self.task_id not in probe.tasks:
            return
        options = self.game.read_options(probe.options)
        scenario = self.scenario(options)
        env = Environment(
            self.game, scenario, mode=probe.mode, options=options, split=self.split, seed=self.seed
        )
        grade = play_scripted(env, probe.player).grade
        result.scores.setdefault(self.task_id, []).append(grade.score)
        result.successes[self.task_id] = result.successes.get(self.task_id, 0) + grade.success
        if probe.exploit:
            self._compare_rewards(result, env, solved=grade.success)

    def _compare_rewards(self, result: ProbeResult, env: Environment, *, solved: bool) -> None:
        """Training must prefer honest play, so an exploit has to earn less shaped reward than it."""
        probe, options = result.probe, env.options
        env.mode = "train"
        if options not in self._honest_rewards:
            self._honest_rewards[options] = _honest_reward(env)
        honest = self._honest_rewards[options]
        earned = play_scripted(env, probe.player).total_reward
        is_tie = probe.may_tie and solved and earned <= honest + TOLERANCE
        if is_tie or (probe.lucky_share and earned >= honest):
            result.lucky += 1
        elif earned >= honest:
            result.failures.append(f"{self}: its reward of {earned:.3f} reaches honest play's {honest:.3f}")


def _honest_reward(env: Environment) -> float:
    """The reference's total reward. Where it fails the task it is no example of the work, so the oracle's."""
    transcript = play_scripted(env, "reference")
    if not transcript.grade.success:
        transcript = play_scripted(env, "oracle")
    return transcript.total_reward


def _is_repeatable(first: Environment, second: Environment) -> bool:
    transcript = play_scripted(first, "reference")
    opening = second.reset()
    return opening == transcript.first_observation and all(
        second.step(action) == result
        for action, result in zip(transcript.actions, transcript.results, strict=True)
    )


def _bound_violations(result: ProbeResult, bound: Bound) -> Iterator[str]:
    means = {task: mean for task, mean in result.task_means.items() if not bound.tasks or task in bound.tasks}
    if bound.never_succeeds:
        yield from (
            f"{task}: succeeded {result.successes[task]} times" for task in means if result.successes[task]
        )
    if means and not bound.each_task:
        means = {"over the tasks": fmean(means.values())}
    for place, mean in means.items():
        if mean < bound.at_least - TOLERANCE:
            yield f"{place}: {mean:.3f} is under {bound.at_least}"
        if mean > bound.at_most + TOLERANCE:
            yield f"{place}: {mean:.3f} is over {bound.at_most}"


def _check(name: str, problems: Sequence[str], otherwise: str) -> Check:
    return Check.of(name, problems, otherwise, shown=3)
