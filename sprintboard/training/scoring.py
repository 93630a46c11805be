"""Scores each stage's model on the same held-out boards."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.progress import track

from sprintboard.games.core.environment import Environment
from sprintboard.games.core.players import Player
from sprintboard.games.core.playing import play_out
from sprintboard.games.core.types import Split
from sprintboard.training.logs import read_lines, write_lines
from sprintboard.training.processes import SINGLE_PROCESS, ProcessGroup
from sprintboard.training.rollouts import roll_out
from sprintboard.training.settings import Settings

if TYPE_CHECKING:
    from sprintboard.training.sampling import GroupModel

# A model plays this many boards in the same passes.
BOARDS_AT_ONCE = 12

EpisodeLog = dict[str, Any]
Boards = Sequence[tuple[str, int]]
MakePlayer = Callable[[Environment], Player]


def evaluate(
    settings: Settings,
    stage: str,
    make_player: MakePlayer,
    log: Path,
    processes: ProcessGroup = SINGLE_PROCESS,
) -> None:
    """Adds a scripted player's missing episodes to the log."""

    def play(boards: Boards) -> Iterator[EpisodeLog]:
        for task_id, seed in boards:
            env = settings.environment(task_id, settings.split, seed)
            env.reset()
            played = play_out(env, make_player(env))
            refused = sum(result.observation.error is not None for result in played.results)
            outcome = {"actions": played.actions, "score": played.grade.score, "refused": refused}
            yield _heading(settings, settings.split, task_id, seed) | outcome

    _fill_log(settings, stage, play, log, processes)


def evaluate_model(
    settings: Settings, stage: str, load: Callable[[], "GroupModel"], log: Path, processes: ProcessGroup
) -> None:
    """Adds a model's missing episodes to the log. If none is missing, the model is never loaded."""
    model = cache(load)
    _fill_log(
        settings, stage, lambda boards: play_boards(settings, model(), settings.split, boards), log, processes
    )


def play_boards(
    settings: Settings, model: "GroupModel", split: Split, boards: Boards
) -> Iterator[EpisodeLog]:
    for start in range(0, len(boards), BOARDS_AT_ONCE):
        batch = boards[start : start + BOARDS_AT_ONCE]
        rollouts = roll_out(model, [settings.environment(task_id, split, seed) for task_id, seed in batch])
        for (task_id, seed), one in zip(batch, rollouts, strict=True):
            outcome = {"actions": one.actions, "score": one.score, "refused": one.refused}
            yield _heading(settings, split, task_id, seed) | outcome | {"replies": one.replies}


def _heading(settings: Settings, split: Split, task_id: str, seed: int) -> EpisodeLog:
    board = {"task_id": task_id, "split": split, "seed": seed}
    return {"game": settings.game} | settings.versions().model_dump() | board | settings.options


def _fill_log(
    settings: Settings,
    stage: str,
    play: Callable[[Boards], Iterator[EpisodeLog]],
    log: Path,
    processes: ProcessGroup,
) -> None:
    """Processes gather after every few boards. Left to wait for a whole stage, they would time out."""
    episodes = read_lines(log)
    played = {(episode["task_id"], episode["seed"]) for episode in episodes if episode["stage"] == stage}
    boards = [board for board in settings.scored_boards(stage) if board not in played]
    round_size = BOARDS_AT_ONCE * processes.size
    round_starts = range(0, len(boards), round_size)
    for start in track(round_starts, f"Evaluating {stage}", disable=not (boards and processes.is_first)):
        shared = boards[start : start + round_size]
        own = [{"stage": stage} | episode for episode in play(shared[processes.rank :: processes.size])]
        episodes += sorted(processes.gather(own), key=lambda one: shared.index((one["task_id"], one["seed"])))
        if processes.is_first:
            write_lines(log, episodes)
    processes.wait()
