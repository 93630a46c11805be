"""A run's figures. They hold scores and counts only, so they are public even on a secret suite."""

from collections.abc import Iterable, Sequence
from itertools import chain
from statistics import fmean
from typing import Self

from django.db.models import Count, Q
from pydantic import BaseModel, Field

from evaluation.models import Run, Turn
from evaluation.results.outcomes import Outcome, board_means, group_by, marks_in_mean, outcomes_of
from sprintboard.episodes.services.scenarios import list_tasks
from sprintboard.games.core.types import DIFFICULTIES
from sprintboard.stats import interval, interval_over_items, pass_hat_k
from sprintboard.words import counted


class Estimate(BaseModel):
    mean: float | None
    ci95: tuple[float, float] | None
    scored: int

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        """Trials of one board are not independent, so the interval is over boards.

        Nor are boards that share items, and then it is over the items.
        """
        means = list(board_means(outcomes).values())
        scored = sum(outcome.score is not None for outcome in outcomes)
        marks = marks_in_mean(outcomes)
        ci95 = interval_over_items(fmean(means), marks) if marks else interval(means)
        return cls(mean=_mean(means), ci95=ci95, scored=scored)


class Summary(Estimate):
    episodes: int
    errors: int
    tasks: dict[str, Estimate]
    tiers: dict[str, Estimate]
    parts: dict[str, float]
    success_rate: float | None
    pass_k: dict[str, float | None]
    invalid_rate: float | None
    mean_steps: float | None
    prompt_tokens: int | None
    completion_tokens: int | None
    cost: float | None
    judged: float | None
    truncated: int = Field(
        default=0, description="Episodes in which the server cut prompts short in silence."
    )
    dropped_turns: int = Field(default=0, description="Episodes that outgrew the model's context.")
    cut_off_replies: int = Field(default=0, description="Replies that reached a token limit.")
    empty_replies: int = Field(default=0, description="Other replies that held no answer.")

    @property
    def warnings(self) -> list[str]:
        """Why the scores may be lower than the model deserves."""
        warnings = []
        episodes = counted(self.episodes, "episode")
        if self.truncated:
            warnings.append(
                f"In {self.truncated} of {episodes} the server silently truncated the prompt: "
                "its count of tokens stopped growing. The model did not see the whole game, so this run is "
                "not ranked. Give the server more context (for Ollama, OLLAMA_CONTEXT_LENGTH) and run again."
            )
        if self.dropped_turns:
            warnings.append(f"In {self.dropped_turns} of {episodes} turns were left out to fit the context.")
        if self.cut_off_replies:
            warnings.append(
                f"Replies cut off at a token limit, each a bad move: {self.cut_off_replies:,}. "
                "A model that thinks may need a higher limit."
            )
        if self.empty_replies:
            warnings.append(
                f"Replies that held no answer, each a bad move: {self.empty_replies:,}. "
                "A replay shows what the server sent. It may have taken the answer for reasoning."
            )
        return warnings


def summary_of(run: Run) -> Summary:
    """The stored summary of a finished run, or the figures so far."""
    return Summary.model_validate(run.summary) if run.summary else summarise(run)


def summarise(run: Run) -> Summary:
    outcomes = outcomes_of(run)
    scored = [outcome for outcome in outcomes if outcome.score is not None]
    by_task = group_by(outcomes, lambda outcome: outcome.board.task_id)
    steps = sum(outcome.steps for outcome in scored)
    prompt_tokens = _total(outcome.prompt_tokens for outcome in outcomes)
    completion_tokens = _total(outcome.completion_tokens for outcome in outcomes)
    return Summary(
        **dict(Estimate.of(outcomes)),
        episodes=run.jobs.count(),
        errors=sum(outcome.failed for outcome in outcomes),
        tasks={task_id: Estimate.of(group) for task_id, group in by_task.items()},
        tiers=_by_difficulty(run.game, outcomes),
        parts=_mean_parts(scored),
        success_rate=_mean([outcome.success for outcome in scored]),
        pass_k=_pass_k(scored, run.trials),
        invalid_rate=sum(outcome.refused for outcome in scored) / steps if steps else None,
        mean_steps=_mean([outcome.steps for outcome in scored]),
        prompt_tokens=prompt_tokens,
        completion_tokens=completion_tokens,
        cost=None if prompt_tokens is None else run.config.cost(prompt_tokens, completion_tokens or 0),
        judged=_mean([outcome.judged for outcome in scored if outcome.judged is not None]),
        truncated=sum(outcome.truncated for outcome in outcomes),
        dropped_turns=sum(outcome.dropped_turns for outcome in outcomes),
        **_unanswered_turns(run),
    )


def _unanswered_turns(run: Run) -> dict[str, int]:
    scored = run.jobs.filter(episode__official_score__isnull=False).values("episode")
    return Turn.objects.filter(episode__in=scored).aggregate(
        cut_off_replies=Count("pk", filter=Q(cut_off=True)),
        empty_replies=Count("pk", filter=Q(cut_off=False, text="", fault="")),
    )


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def _total(counts: Iterable[int | None]) -> int | None:
    known = [count for count in counts if count is not None]
    return sum(known) if known else None


def _by_difficulty(game: str, outcomes: Sequence[Outcome]) -> dict[str, Estimate]:
    difficulty_of = {task.id: task.difficulty for task in list_tasks(game)}
    groups = group_by(outcomes, lambda outcome: difficulty_of.get(outcome.board.task_id))
    return {tier: Estimate.of(groups[tier]) for tier in DIFFICULTIES if tier in groups}


def _mean_parts(scored: Sequence[Outcome]) -> dict[str, float]:
    names = dict.fromkeys(chain.from_iterable(outcome.parts for outcome in scored))
    return {name: fmean(outcome.parts.get(name, 0) for outcome in scored) for name in names}


def _pass_k(scored: Sequence[Outcome], trials: int) -> dict[str, float | None]:
    successes_by_board = []
    for board_trials in group_by(scored, lambda outcome: outcome.board).values():
        successes_by_board.append([trial.success for trial in board_trials])
    return {str(k): pass_hat_k(successes_by_board, k) for k in range(1, trials + 1)}
