"""What a training run does, and the presets."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from sprintboard.errors import InvalidInput, describe
from sprintboard.frozen import Frozen
from sprintboard.games.core.environment import Environment, make
from sprintboard.games.core.registry import BUILT_IN_GAMES, get_game
from sprintboard.games.core.types import Split, Task

# Each value of `Settings.seed` has a range of board seeds this wide: half for SFT and half for GRPO.
SEEDS_PER_RUN = 10**9


class Versions(Frozen):
    """What a score belongs to. It is kept apart from the settings, since nobody chooses it."""

    rules_version: int
    generator_version: int

    def __str__(self) -> str:
        return f"rules version {self.rules_version} and generator version {self.generator_version}"


class Settings(Frozen):
    game: str = Field(default="sprint", description=f"{', '.join(BUILT_IN_GAMES)} or an installed game.")
    tasks: tuple[str, ...] = Field(default=(), description="A task to train on.")
    roles: tuple[str, ...] = Field(default=(), description="A role to play, in product planning.")
    model: str = Field(default="Qwen/Qwen2.5-1.5B-Instruct", description="A name on the hub, or a folder.")
    seed: int = Field(default=0, ge=0, description="Each seed trains on boards of its own.")
    lora_rank: int = Field(default=16, ge=1, description="The adapter's rank.")
    lora_layers: int = Field(default=0, ge=0, description="Adapt only this many top layers; 0 means all.")
    reply_tokens: int = Field(default=0, ge=0, description="0 fits the reference player's longest reply.")
    working: bool = Field(default=False, description="Teach the model to write its reasoning before it acts.")
    sft_episodes: int = Field(default=2_000, ge=1, description="Transcripts to imitate, each seen once.")
    sft_batch: int = Field(default=8, ge=1, description="Episodes for each step and process.")
    sft_rate: float = Field(default=2e-4, gt=0, description="Learning rate.")
    grpo_steps: int = Field(default=300, ge=1, description="Updates. The rate falls to 0 over them.")
    grpo_groups: int = Field(
        default=1, ge=1, description="How many groups that do not tie make a step, for each process."
    )
    grpo_group: int = Field(default=8, ge=2, description="Rollouts of each board.")
    grpo_rate: float = Field(default=1e-5, gt=0, description="Learning rate.")
    least_spread: float = Field(default=0.015, gt=0, description="A group with closer rewards is tied.")
    give_up_after: int = Field(
        default=3, ge=0, description="Refused or repeated moves in a row that end a rollout; 0 means never."
    )
    rollout_tokens: int = Field(
        default=0, ge=0, description="A rollout gives up once it has written this many; 0 means never."
    )
    temperature: float = Field(default=1.0, gt=0, description="It rises by up to half while most groups tie.")
    min_p: float = Field(
        default=0, ge=0, lt=1, description="Skip tokens below this share of the likeliest's."
    )
    vllm: bool = Field(default=False, description="Write rollouts with vLLM, on a GPU.")
    control: bool = Field(default=False, description="Also give SFT as much more CPU time as GRPO took.")
    validation_boards: int = Field(default=0, ge=0, description="Played during GRPO, to draw its progress.")
    validate_every: int = Field(default=50, ge=1, description="GRPO steps.")
    split: Literal["test", "validation"] = Field(default="test", description="Where the stages are scored.")
    eval_boards: int = Field(default=300, ge=1, description="Boards that each stage is scored on.")
    eval_seed: int = Field(default=0, ge=0, description="Each task's first seed among those boards.")
    base_boards: int = Field(default=0, ge=0, description="Score the untrained model on fewer; 0 means all.")
    save_every: int = Field(default=20, ge=1, description="Steps between checkpoints.")

    @model_validator(mode="after")
    def _check_game_tasks_and_roles(self) -> Self:
        self.task_list()
        game = get_game(self.game)
        if self.roles and "roles" not in game.options_type.model_fields:
            raise ValueError(f"--role needs a --game with roles, such as product, and {game.name} has none")
        game.read_options(self.options)
        return self

    @property
    def options(self) -> dict[str, Any]:
        return {"roles": list(self.roles)} if self.roles else {}

    @property
    def phases(self) -> list[str]:
        return ["sft", "grpo", "control"] if self.control else ["sft", "grpo"]

    @property
    def first_sft_seed(self) -> int:
        return self.seed * SEEDS_PER_RUN

    @property
    def first_grpo_seed(self) -> int:
        return self.first_sft_seed + SEEDS_PER_RUN // 2

    def changes_from(self, earlier: Self, names: Iterable[str]) -> str:
        """Those of `names` that differ, as in 'seed (0, not 1)'. Empty if none does."""
        before, now = earlier.model_dump(mode="json"), self.model_dump(mode="json")
        return ", ".join(
            f"{name} ({before[name]}, not {now[name]})" for name in names if before[name] != now[name]
        )

    def versions(self) -> Versions:
        game = get_game(self.game)
        return Versions(rules_version=game.rules_version, generator_version=game.generator_version)

    def task_list(self) -> list[Task]:
        game = get_game(self.game)
        return [game.task(task_id) for task_id in self.tasks] or list(game.tasks)

    def board(self, index: int, first_seed: int = 0) -> tuple[str, int]:
        """A task id and a seed, taking the tasks in turn."""
        tasks = self.task_list()
        return tasks[index % len(tasks)].id, first_seed + index // len(tasks)

    def boards(self, count: int, first_seed: int = 0) -> list[tuple[str, int]]:
        return [self.board(index, first_seed) for index in range(count)]

    def scored_boards(self, stage: str) -> list[tuple[str, int]]:
        count = self.eval_boards
        if stage == "base" and self.base_boards:
            count = min(count, self.base_boards)
        return self.boards(count, self.eval_seed)

    def environment(self, task_id: str, split: Split, seed: int) -> Environment:
        return make(self.game, task_id, seed=seed, split=split, mode="exam", **self.options)


PRESETS: dict[str, dict[str, Any]] = {
    "gpu": {},
    "cpu": {
        "model": "HuggingFaceTB/SmolLM2-135M-Instruct",
        "tasks": ("unestimated_stories", "missing_dependency", "scope_creep"),
        "lora_layers": 18,
        "working": True,
        "sft_episodes": 90,
        "sft_batch": 1,
        "sft_rate": 1.6e-3,
        "grpo_steps": 100,
        "grpo_group": 6,
        # At 8e-4, six steps were enough to undo SFT.
        "grpo_rate": 1.5e-4,
        # More than valid moves alone can earn, so only a better grade is worth a backward pass.
        "least_spread": 0.06,
        "give_up_after": 2,
        # The teacher writes about 400. Rollouts that run far past that score 0, and cost the most.
        "rollout_tokens": 650,
        # Rollouts then part only at close calls, so it is clearer which choice earned the reward.
        "min_p": 0.2,
        "eval_boards": 150,
        # Earlier settings were scored on the `test` seeds below this.
        "eval_seed": 50,
        "base_boards": 30,
        "save_every": 2,
    },
}


def choose_settings(preset: str, overrides: dict[str, Any]) -> Settings:
    chosen = dict(PRESETS[preset])
    # A preset's tasks are the sprint game's.
    if overrides.get("game", "sprint") != "sprint":
        chosen.pop("tasks", None)
    # Its limit on a rollout fits only those tasks.
    if "tasks" not in chosen or "tasks" in overrides:
        chosen.pop("rollout_tokens", None)
    try:
        return Settings.model_validate(chosen | overrides)
    except ValidationError as error:
        raise InvalidInput(describe(error)) from None
