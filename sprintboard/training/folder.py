"""Reads a finished run's output folder, of this release or an earlier one. It needs no training extra."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, JsonValue, TypeAdapter, ValidationError, model_validator

from sprintboard.errors import InvalidInput, describe, shorten
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.registry import get_game
from sprintboard.parsing import find_flaw
from sprintboard.training.output import versions_of_first_release
from sprintboard.training.settings import Settings, Versions

T = TypeVar("T")

Stage = Literal["random", "base", "sft", "control", "grpo"]
STAGES: tuple[Stage, ...] = get_args(Stage)

Count = Annotated[int, Field(ge=0, lt=2**31)]
Score = Annotated[float, Field(ge=0, le=1)]


class _Entry(BaseModel):
    """Unknown fields are ignored, so that the trainer can log more."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class LoggedEpisode(_Entry):
    stage: Stage
    task_id: str = Field(pattern=r"^[\w-]{1,80}$")
    split: Literal["test", "validation"]
    seed: int = Field(ge=0)
    actions: list[Any] = Field(min_length=1)
    replies: list[str | None] | None = None
    """The model's whole text for each action."""
    score: Score
    refused: Count

    @model_validator(mode="after")
    def _check_counts(self) -> Self:
        if self.replies is not None and len(self.replies) != len(self.actions):
            raise ValueError("it must have as many replies as actions")
        if self.refused > len(self.actions):
            raise ValueError("it has more refused moves than actions")
        return self

    @property
    def board(self) -> tuple[str, int]:
        return self.task_id, self.seed

    def __str__(self) -> str:
        return f"{self.stage} episode of {self.task_id}, seed {shorten(self.seed)}"


class LoggedRollout(_Entry):
    group: str | int
    step: Count
    reward: float = Field(ge=-1e6, le=1e6)
    dropped: bool = False
    """Its group counted as tied, though the rewards may differ a little."""


class LoggedValidation(_Entry):
    step: Count
    mean: Score


class LoggedLoss(_Entry):
    step: Count | None = None
    loss: float | None = Field(default=None, allow_inf_nan=True)


class ClaimedStage(_Entry):
    boards: int
    mean: float


class _NamedSettings(_Entry):
    game: str
    model: str = Field(min_length=1)


class LoggedSummary(_Entry):
    settings: dict[str, JsonValue]
    rules_version: Count | None = None
    generator_version: Count | None = None
    stages: dict[Stage, ClaimedStage] = Field(min_length=1)
    cpu_seconds: dict[str, Annotated[float, Field(ge=0)] | None] = {}


@dataclass(frozen=True, slots=True)
class Folder:
    path: Path
    game: str
    model: str
    versions: Versions
    summary: LoggedSummary
    episodes: list[LoggedEpisode]
    losses: dict[Stage, list[LoggedLoss]]
    rollouts: list[LoggedRollout]
    validations: list[LoggedValidation]

    @property
    def split(self) -> Literal["test", "validation"]:
        return self.episodes[0].split

    @property
    def is_replayable(self) -> bool:
        """A board is logged as its seed, so it takes the same generator as well as the same rules."""
        game = get_game(self.game)
        return self.versions == Versions(
            rules_version=game.rules_version, generator_version=game.generator_version
        )

    def environment(self, task_id: str, seed: int) -> Environment:
        known = {
            name: value for name, value in self.summary.settings.items() if name in Settings.model_fields
        }
        settings = _checked(Settings, known, f"The settings in {self.path / 'summary.json'}")
        return settings.environment(task_id, self.split, seed)

    def digest(self) -> str:
        """Equal for two copies of one run. The summary is left out, since each rerun writes it anew."""
        logs: list[Sequence[_Entry]] = [self.episodes, self.rollouts, self.validations, *self.losses.values()]
        entries = [entry.model_dump() for log in logs for entry in log]
        content = json.dumps([self.game, self.model, str(self.versions), entries])
        return hashlib.sha256(content.encode()).hexdigest()


def read_folder(path: Path) -> Folder:
    """Raises `InvalidInput`, naming the file and the line, unless the folder holds a whole run."""
    summary_file = path / "summary.json"
    if not path.is_dir():
        raise InvalidInput(f"{path} is not a folder. Name the --output folder of `sprintboard train`.")
    if not summary_file.exists():
        if (path / "settings.json").exists():
            raise InvalidInput(f"The run in {path} has not finished. Run `sprintboard train` again to go on.")
        raise InvalidInput(f"{path} has no summary.json. Name the --output folder of `sprintboard train`.")
    summary = _parsed(LoggedSummary, summary_file.read_bytes(), str(summary_file))
    if flaw := find_flaw(summary.settings):
        raise InvalidInput(f"{summary_file} {flaw}.")
    named = _checked(_NamedSettings, summary.settings, f"The settings in {summary_file}")
    game = get_game(named.game).name
    return Folder(
        path=path,
        game=game,
        model=named.model,
        versions=_versions(summary, game),
        summary=summary,
        episodes=_episodes(path),
        losses={"sft": _losses(path / "sft/log.json"), "control": _losses(path / "control/log.json")},
        rollouts=_lines(LoggedRollout, path / "grpo" / "rollouts.jsonl"),
        validations=_lines(LoggedValidation, path / "grpo" / "validation.jsonl"),
    )


def _versions(summary: LoggedSummary, game: str) -> Versions:
    if summary.rules_version is not None and summary.generator_version is not None:
        return Versions(rules_version=summary.rules_version, generator_version=summary.generator_version)
    return versions_of_first_release(game)


def _episodes(path: Path) -> list[LoggedEpisode]:
    episodes = _lines(LoggedEpisode, path / "episodes.jsonl")
    if not episodes:
        raise InvalidInput(f"{path / 'episodes.jsonl'} is missing or empty.")
    episodes += _lines(LoggedEpisode, path / "random.jsonl")
    if len({episode.split for episode in episodes}) > 1:
        raise InvalidInput(f"{path} holds episodes of both splits, whose scores cannot be mixed.")
    times = Counter((episode.stage, episode.board) for episode in episodes)
    for episode in episodes:
        if times[episode.stage, episode.board] > 1:
            raise InvalidInput(f"{path} holds the {episode} more than once.")
    return episodes


def _losses(file: Path) -> list[LoggedLoss]:
    entries = _parsed(list[LoggedLoss], file.read_bytes(), str(file)) if file.exists() else []
    return [entry for entry in entries if entry.loss is not None and entry.step is not None]


def _lines(kind: type[T], file: Path) -> list[T]:
    """A missing file has none. Half a line is an error here, as the run is said to be finished."""
    lines = file.read_bytes().splitlines() if file.exists() else []
    return [
        _parsed(kind, line, f"Line {number} of {file}")
        for number, line in enumerate(lines, start=1)
        if line.strip()
    ]


def _parsed(kind: type[T], content: bytes, what: str) -> T:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise InvalidInput(f"{what} is not valid JSON. It may have been copied only in part.") from None
    return _checked(kind, data, what)


def _checked(kind: type[T], data: object, what: str) -> T:
    try:
        return TypeAdapter(kind).validate_python(data)
    except ValidationError as error:
        raise InvalidInput(f"{what} cannot be used: {describe(error)}.") from None
