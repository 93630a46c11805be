"""The output folder's record of what it was trained under, which keeps a resumed run from drifting."""

import json
from pathlib import Path
from typing import Any

from sprintboard.errors import InvalidInput
from sprintboard.training.settings import Settings, Versions

# Release 0.1.0 did not record these. Its grooming and product generators were at version 1.
SPRINT_GENERATOR_OF_FIRST_RELEASE = 3


def summary_from_other_versions(output: Path, settings: Settings) -> dict[str, Any] | None:
    """The stored summary, if `output` holds a finished run of another version of the game.

    None if training can go on in `output`. Raises `InvalidInput` if it can neither go on nor be read.
    """
    stored_settings = recorded_settings(output)
    if stored_settings is None:
        if stray := [phase for phase in settings.phases if (output / phase).exists()]:
            raise InvalidInput(
                f"{output} holds {stray[0]}/ but no settings.json to say how it was trained. "
                "Choose a new --output, and name the earlier run with --reuse."
            )
        return None
    versions = stored_versions(output, stored_settings.game)
    is_current = versions == stored_settings.versions()
    # Presets change with the game, so the command that made an earlier run now gives it other sizes.
    compared = Settings.model_fields if is_current else ("game", "model", "seed")
    if changes := settings.changes_from(stored_settings, compared):
        raise InvalidInput(
            f"{output} holds a run with another {changes}. To resume it, repeat its --preset and flags. "
            "Or choose another --output, and name an earlier run with --reuse to keep its finished phases."
        )
    if is_current:
        return None
    summary_file = output / "summary.json"
    if not summary_file.exists():
        raise InvalidInput(
            f"{output} holds an unfinished run under {versions}, and the {settings.game} game now has "
            f"{settings.versions()}. Their scores cannot be mixed, so choose another --output."
        )
    summary: dict[str, Any] = json.loads(summary_file.read_text())
    return summary | versions.model_dump()


def record_settings(output: Path, settings: Settings) -> None:
    if not (output / "settings.json").exists():
        output.mkdir(parents=True, exist_ok=True)
        # The versions come first, since settings with no versions beside them are read as release 0.1.0's.
        (output / "versions.json").write_text(settings.versions().model_dump_json(indent=2))
        (output / "settings.json").write_text(settings.model_dump_json(indent=2))


def recorded_settings(output: Path) -> Settings | None:
    file = output / "settings.json"
    return Settings.model_validate_json(file.read_text()) if file.exists() else None


def stored_versions(output: Path, game: str) -> Versions:
    versions_file = output / "versions.json"
    if versions_file.exists():
        return Versions.model_validate_json(versions_file.read_text())
    return versions_of_first_release(game)


def versions_of_first_release(game: str) -> Versions:
    generator_version = SPRINT_GENERATOR_OF_FIRST_RELEASE if game == "sprint" else 1
    return Versions(rules_version=1, generator_version=generator_version)
