"""The games as a verifiers environment. The modules in `verifiers_ids` give it a name for each game."""

from collections.abc import Iterator
from typing import Any

import verifiers.v1 as vf

from sprintboard.agents.completion import ModelError
from sprintboard.errors import SprintBoardError
from sprintboard.games.core.registry import game_names
from sprintboard.games.core.types import Split
from sprintboard.harnesses.exams import Attempt, Exam, list_exams
from sprintboard.harnesses.verifiers_model import ProxyEndpoint

__all__ = ["GameEnv", "GameHarness", "GameTaskset"]

RESULT = "sprintboard"


class GameTasksetConfig(vf.TasksetConfig):
    task_id: str | None = None
    """One task, or several with commas between them. Default: all."""
    seeds: int | None = None
    """How many generated scenarios of each task. Default: the curated one."""
    split: Split = "train"
    """Train on `train`, and report `test`."""
    options: dict[str, Any] = {}
    """The game's own, such as `{"size": "large"}`."""


class GameData(vf.TaskData):
    exam: Exam


class GameTask(vf.Task[GameData, vf.State, vf.TaskConfig]):
    @vf.reward
    async def grade(self, trace: vf.Trace) -> float:
        return float(_result_of(trace)["score"])

    @vf.metric
    async def measures(self, trace: vf.Trace) -> dict[str, float]:
        result = _result_of(trace)
        return {
            name: float(result[name]) for name in ("success", "finished", "bad_moves", "truncated_prompts")
        }


def _result_of(trace: vf.Trace) -> Any:
    # verifiers scores a rollout that timed out, though a hung request may have used up the time.
    if trace.is_timeout:
        raise SprintBoardError("The episode ran out of time, so it has no score.")
    if RESULT not in trace.info:
        raise SprintBoardError("No episode was played. A game needs its own harness, which is the default.")
    return trace.info[RESULT]


class GameTaskset(vf.Taskset[GameTask, GameTasksetConfig]):
    def load(self) -> Iterator[GameTask]:
        config = self.config
        for exam in list_exams(
            _game_in(config.id), config.task_id, config.seeds, config.split, config.options
        ):
            yield GameTask(
                GameData(id=exam.name, name=exam.name, prompt=exam.summary, exam=exam), config.task
            )


def _game_in(taskset_id: str) -> str:
    """`sprintboard-sprint` is the sprint game. verifiers reads `-` and `_` alike."""
    name = taskset_id.lower().replace("-", "_").removeprefix("sprintboard_")
    return next((game for game in game_names() if game.replace("-", "_") == name), name)


class GameHarness(vf.Harness[vf.HarnessConfig]):
    """Plays in process. Every request goes through verifiers, which records it for training."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: GameData,
    ) -> vf.ProgramResult:
        model = ProxyEndpoint(
            endpoint, ctx.model, secret, max_tokens=ctx.sampling.max_tokens, preamble=data.system_prompt
        )
        attempt = Attempt(data.exam, model)
        try:
            await attempt.play(abandon_on_cancel=True)
        except ModelError:
            # verifiers refuses a request once a budget of turns or tokens is spent. That is no failure.
            if trace.stop_condition is None:
                raise
        finally:
            model.cancel.set()
        trace.info[RESULT] = await attempt.result()
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


class GameEnvConfig(vf.EnvConfig):
    # The default runtime rents a sandbox, and nothing here needs one.
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class GameEnv(vf.Env[GameEnvConfig]):
    async def run(self, task: GameTask, agents: vf.Agents) -> None:
        await agents.agent.run(task)

    async def finalize(self, task: GameTask, episode: vf.Episode) -> None:
        """verifiers counts a failed trace as 0 in a run's mean reward, unless it is not for training."""
        for trace in episode.traces:
            if trace.has_error:
                trace.agent.trainable = False
