"""Starts a new run from whatever an earlier one finished with the same settings."""

import shutil
from pathlib import Path
from typing import NamedTuple, Self

from sprintboard.errors import InvalidInput
from sprintboard.training.logs import is_finished, read_lines, write_lines
from sprintboard.training.output import recorded_settings, stored_versions
from sprintboard.training.settings import Settings

SHAPING_SFT = (
    "game", "tasks", "roles", "model", "seed", "lora_rank", "lora_layers", "working",
    "sft_episodes", "sft_batch", "sft_rate",
)  # fmt: skip
# Any setting that is in neither list is taken to shape GRPO, and through its CPU time the control.
SHAPING_NO_PHASE = ("control", "split", "eval_boards", "eval_seed", "base_boards", "save_every")


class Reuse(NamedTuple):
    folder: Path
    phases: list[str]
    scored_stages: list[str]
    """Those whose episodes there would be played the same way here."""
    grpo_changes: str
    """The settings that differ, and so rule out its GRPO. Empty if none does."""

    @classmethod
    def find(cls, folder: Path, settings: Settings) -> Self:
        """Raises `InvalidInput` unless at least the SFT phase in `folder` serves these settings."""
        if not folder.is_dir():
            raise InvalidInput(f"Cannot reuse {folder}: there is no such folder.")
        earlier = recorded_settings(folder)
        if earlier is None or not is_finished(folder / "sft"):
            raise InvalidInput(f"{folder} holds no run whose SFT has finished, so there is nothing to reuse.")
        if (versions := stored_versions(folder, earlier.game)) != earlier.versions():
            raise InvalidInput(f"The run in {folder} cannot be reused, since it was under {versions}.")
        if changes := settings.changes_from(earlier, SHAPING_SFT):
            raise InvalidInput(f"The SFT in {folder} cannot be reused, since it had another {changes}.")
        shaping = [name for name in Settings.model_fields if name not in SHAPING_NO_PHASE]
        grpo_changes = settings.changes_from(earlier, shaping)
        alike = ["sft"] if grpo_changes else settings.phases
        phases = [phase for phase in alike if is_finished(folder / phase)]
        is_scored_alike = not settings.changes_from(earlier, ("split", "reply_tokens"))
        return cls(folder, phases, ["base", *phases] if is_scored_alike else [], grpo_changes)

    def __str__(self) -> str:
        kept = f"Reusing {', '.join(self.phases)} from {self.folder}."
        if not self.grpo_changes:
            return kept
        return (
            f"{kept} GRPO is trained afresh, since that run had another {self.grpo_changes}. "
            "To keep its GRPO instead, stop, and give its settings and a new --output."
        )

    def copy_to(self, output: Path, settings: Settings) -> None:
        for phase in self.phases:
            shutil.copytree(
                self.folder / phase, output / phase, ignore=shutil.ignore_patterns("checkpoint.*")
            )
        wanted = {(stage, *board) for stage in self.scored_stages for board in settings.scored_boards(stage)}
        episodes = read_lines(self.folder / "episodes.jsonl")
        kept = [one for one in episodes if (one["stage"], one["task_id"], one["seed"]) in wanted]
        write_lines(output / "episodes.jsonl", kept)
