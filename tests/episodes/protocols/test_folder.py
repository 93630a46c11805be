"""`sprintboard export_openenv` writes a folder for `openenv push`. No test pushes it."""

import subprocess
import sys
import zipfile

import pytest
import yaml
from django.core.management import call_command

from sprintboard.errors import InvalidInput
from tests.support import ROOT, require

# What `openenv push` does before it signs in and uploads.
CHECK_AND_STAGE = """
import importlib, sys
from pathlib import Path

push = importlib.import_module("openenv.cli.commands.push")
folder, staged = map(Path, sys.argv[1:])
name, _ = push._validate_openenv_directory(folder)
push._prepare_staging_directory(folder, name, staged, push.DEFAULT_PUSH_IGNORE_PATTERNS)
sys.path.insert(0, str(folder.parent))
assert importlib.import_module(folder.name).SprintBoardEnv.reset
"""


@pytest.fixture
def folder(tmp_path):
    call_command("export_openenv", tmp_path / "space", game="grooming")
    return tmp_path / "space"


def test_the_folder_has_what_a_push_needs_and_serves_the_chosen_game(folder):
    needed = {"openenv.yaml", "__init__.py", "client.py", "README.md", "pyproject.toml", "Dockerfile"}
    assert needed <= {path.name for path in folder.iterdir()}
    manifest = yaml.safe_load((folder / "openenv.yaml").read_text())
    assert manifest["variables"]["SPRINTBOARD_ROOT_GAME"] == "grooming"
    assert list(folder.parent.iterdir()) == [folder]


def test_a_folder_that_holds_something_is_left_alone(tmp_path):
    (tmp_path / "README.md").write_text("Mine.")
    for path in (tmp_path, tmp_path / "README.md"):
        with pytest.raises(InvalidInput, match="in the way"):
            call_command("export_openenv", path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine."]


@pytest.mark.slow
def test_openenv_accepts_the_folder_and_what_it_would_upload_builds_our_package(folder, tmp_path):
    python, staged = require(ROOT / ".venv-openenv/bin/python", ".venv-openenv"), tmp_path / "staged"
    subprocess.run([python, "-B", "-c", CHECK_AND_STAGE, folder, staged], check=True)
    validate = [ROOT / ".venv-openenv/bin/openenv", "validate", folder, "--level", "static"]
    subprocess.run(validate, check=True)

    def wheel_of(source, output):
        subprocess.run(
            [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", output, source], check=True
        )
        with zipfile.ZipFile(next(output.glob("*.whl"))) as wheel:
            return set(wheel.namelist())

    assert wheel_of(staged, tmp_path / "theirs") == wheel_of(ROOT, tmp_path / "ours")
