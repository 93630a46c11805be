"""An Inspect task for each game: `inspect eval sprintboard/sprint`."""

from collections.abc import Sequence
from typing import Any

import anyio
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import GenerateConfig
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import LimitExceededError

from sprintboard.agents.providers.retries import MAX_ATTEMPTS
from sprintboard.errors import SprintBoardError
from sprintboard.games.core.registry import game_names, get_game
from sprintboard.games.core.types import Split
from sprintboard.harnesses.exams import Attempt, Exam, list_exams
from sprintboard.harnesses.inspect_model import ask_model

RESULT = "sprintboard"
FAILED = "sprintboard_failed"
# The model spent these itself. A clock also runs while a request hangs, so it must not lead to a score.
BUDGETS = ("message", "turn", "token", "cost")


@solver
def play() -> Solver:
    """Plays the sample's episode to its end, or until a budget is spent."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        exam = Exam.model_validate(state.metadata["exam"])
        attempt = Attempt(exam, lambda messages: anyio.from_thread.run(ask_model, state, messages))
        try:
            await attempt.play()
        except LimitExceededError as limit:
            if limit.type in BUDGETS:
                state.store.set(RESULT, await attempt.result())
            raise
        except Exception:
            state.store.set(FAILED, True)
            raise
        state.store.set(RESULT, await attempt.result())
        return state

    return solve


@scorer(metrics=[mean(), stderr()])
def grade() -> Scorer:
    """The game's own grade, from 0 to 1."""

    async def score(state: TaskState, target: Target) -> Score:
        if state.store.get(FAILED):
            # Only --score-on-error comes here. To raise would hide the sample's own error.
            return Score.unscored(explanation="The episode was lost to an error.")
        result = state.store.get(RESULT)
        if result is None:
            raise SprintBoardError("The episode ran out of time or was stopped, so it has no score.")
        failed = [check["message"] for check in result["checks"] if not check["passed"]]
        return Score(value=result["score"], explanation="\n".join(failed), metadata=result)

    return score


def _register(game: str) -> None:
    def create(
        task_id: str | Sequence[str] | None = None,
        seeds: int | None = None,
        split: Split = "test",
        **options: Any,
    ) -> Task:
        rules = get_game(game)
        samples = [
            Sample(input=exam.summary, id=exam.name, metadata={"exam": exam.model_dump(mode="json")})
            for exam in list_exams(game, task_id, seeds, split, options)
        ]
        return Task(
            dataset=samples,
            solver=play(),
            scorer=grade(),
            version=f"{rules.rules_version}.{rules.generator_version}",
            # Left to itself, Inspect retries for ever, and one lost episode cancels the others.
            config=GenerateConfig(max_retries=MAX_ATTEMPTS - 1),
            continue_on_fail=True,
        )

    task(name=game)(create)


for _game in game_names():
    _register(_game)
