"""Chooses GRPO's boards and temperature so that a group's rollouts differ, since a tie teaches nothing."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sprintboard.errors import SprintBoardError
from sprintboard.games.core.curriculum import Curriculum
from sprintboard.games.core.seeding import derive_rng
from sprintboard.training.settings import Settings

RECENT_GROUPS = 20
MOST_HEATING = 1.5
# The run stops if no more than this many of the last `PATIENCE` groups gave a gradient.
NEAR_NONE = 1
PATIENCE = 40

Entry = Mapping[str, Any]
"""A rollout's line in the log."""


class NoSignal(SprintBoardError):
    """GRPO has nothing to learn from."""


class Board(NamedTuple):
    task_id: str
    seed: int


def groups_of(entries: Iterable[Entry]) -> list[list[Entry]]:
    groups: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[entry["group"]].append(entry)
    return list(groups.values())


def tied_share(entries: Iterable[Entry]) -> float:
    groups = groups_of(entries)
    return sum(bool(group[0]["dropped"]) for group in groups) / len(groups)


class SignalSeeker:
    """Its choices depend only on the groups recorded, so every process and a resumed run agree."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._curriculum = Curriculum(settings.task_list())
        self._tied: list[bool] = []
        self._tied_by_task: defaultdict[str, deque[bool]] = defaultdict(lambda: deque(maxlen=RECENT_GROUPS))
        self._undecided: list[Board] = []
        """The boards whose last group did not tie, oldest first."""
        self._recent_scores: deque[float] = deque(maxlen=PATIENCE)

    @property
    def groups_played(self) -> int:
        return len(self._tied)

    @property
    def temperature(self) -> float:
        """The setting, raised once more than half of the recent groups tie."""
        excess = max(0.0, 2 * self._recent_tied_share - 1)
        return round(self._settings.temperature * (1 + (MOST_HEATING - 1) * excess), 3)

    @property
    def _recent_tied_share(self) -> float:
        return sum(self._tied[-RECENT_GROUPS:]) / RECENT_GROUPS

    def board(self, offset: int = 0) -> Board:
        """The next group's board. Groups that are played at once each give their own `offset`."""
        number = self.groups_played + offset
        rng = derive_rng("grpo", self._settings.seed, number)
        # New boards teach more, so old ones come back only as far as new ones tie.
        if offset < len(self._undecided) and rng.random() < self._recent_tied_share / 2:
            return self._undecided[offset]
        # Squared, since a task that always ties would otherwise take a tenth of a short run.
        mix = {task: share * self._promise(task) ** 2 for task, share in self._curriculum.mix().items()}
        [task_id] = rng.choices(list(mix), list(mix.values()))
        return Board(task_id, self._settings.first_grpo_seed + number)

    def record(self, group: Sequence[Entry]) -> None:
        board = Board(group[0]["task_id"], group[0]["seed"])
        tied = group[0]["dropped"]
        self._tied.append(tied)
        self._tied_by_task[board.task_id].append(tied)
        self._undecided = [other for other in self._undecided if other != board] + ([] if tied else [board])
        score = sum(entry["score"] for entry in group) / len(group)
        self._recent_scores.append(score)
        self._curriculum.record(board.task_id, score)

    def check(self) -> None:
        """Raises `NoSignal` if the share of groups that give a gradient has stayed near 0."""
        useful = self._tied[-PATIENCE:].count(False)
        if self.groups_played < PATIENCE or useful > NEAR_NONE:
            return
        score = sum(self._recent_scores) / PATIENCE
        advice = (
            "The model has mastered these tasks: choose harder ones."
            if score > 0.9
            else "Choose easier tasks or another --sft-episodes, in a new --output. Or try a higher "
            "--temperature or --grpo-group there, and keep this SFT by naming this run's folder with --reuse."
        )
        raise NoSignal(
            f"GRPO stopped, since only {useful} of the last {PATIENCE} groups gave a gradient. In the others "
            f"all earned about the same. The mean score was {score:.2f}, at temperature "
            f"{self.temperature}. {advice}"
        )

    def _promise(self, task_id: str) -> float:
        """The chance that the task's next group will not tie. By Laplace's rule, it is never 0."""
        tied = self._tied_by_task[task_id]
        return (tied.count(False) + 1) / (len(tied) + 2)
