"""Installs the project afresh in each of the documented ways, and uses it from another folder."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, Imported, Server, environment, eventually, solved

pytestmark = pytest.mark.slow


def call(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def from_a_wheel(venv, scratch):
    call(sys.executable, "-m", "venv", venv)
    call(venv / "bin/pip", "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
    call(venv / "bin/pip", "install", "--no-compile", *scratch.glob("*.whl"))


def from_git(venv, scratch):
    """From a commit of the files as they are now, so that it needs no history and sees uncommitted work."""
    call("git", "init", "--quiet", scratch)
    git = ("git", "--git-dir", scratch / ".git", "--work-tree", ROOT)
    call(*git, "add", "--all", cwd=ROOT)
    call(*git, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--message", "All")
    call(sys.executable, "-m", "venv", venv)
    call(venv / "bin/pip", "install", "--no-compile", f"git+file://{scratch}")


def as_the_image_does(venv, scratch):
    """The Dockerfile's own build commands, on just the files that .dockerignore lets in."""
    for name in re.findall(r"(?m)^!(.+)", (ROOT / ".dockerignore").read_text()):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, scratch / name)
    build = (ROOT / "Dockerfile").read_text().split("FROM")[1]
    for command in re.findall(r"(?m)^RUN (.+)", build):
        command = command.replace("/opt/sprintboard", shlex.quote(str(venv)))
        call("sh", "-c", re.sub(r"^python\b", shlex.quote(sys.executable), command), cwd=scratch)


@pytest.mark.parametrize("install", [from_a_wheel, from_git, as_the_image_does])
def test_an_installed_copy_serves_and_evaluates(install, tmp_path):
    venv, source, folder, home = (tmp_path / name for name in ("venv", "source", "folder", "home"))
    source.mkdir(), folder.mkdir()
    install(venv, source)
    shutil.rmtree(source)
    for name in ("evaluation", "issues", "planning"):
        (folder / f"{name}.py").write_text("raise SystemExit('The user\\'s own file was imported.')")
    command = [venv / "bin/sprintboard"]

    arguments = ("eval", "--game", "sprint", "--agent", "reference", "--json")
    assert json.loads(call(*command, *arguments, cwd=folder, env=environment(home)))["mean"] == 1
    # A generated backlog needs the report library's files.
    arguments = (
        "eval",
        "--game",
        "grooming",
        "--task",
        "easy",
        "--agent",
        "oracle",
        "--seeds",
        "1",
        "--json",
    )
    assert json.loads(call(*command, *arguments, cwd=folder, env=environment(home)))["mean"] == 1
    with Server(home, command=command, cwd=folder) as server:
        for page in ("/", "/static/sprintboard/app.css", "/static/admin/css/base.css", "/api/docs/"):
            server.http.get(page).raise_for_status()
        episode = server.begin()
        for action in solved("sprint").actions:
            server.step(episode, action)
        assert eventually(lambda: server.http.get(episode).json()["official_score"]) == 1
        assert Imported(server, {"Authorization": f"Bearer {server.token('ada')}"}, "cafe").audit()
        health_check = json.loads(re.search(r"HEALTHCHECK .* CMD (.+)", (ROOT / "Dockerfile").read_text())[1])
        call(
            venv / "bin/python", "-I", *(word.replace("8000", str(server.port)) for word in health_check[1:])
        )
    shutil.rmtree(venv)
