"""Real processes for tests to talk to."""

import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

import sprintboard

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, str(ROOT / "manage.py")]


def environment(home, **more):
    inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return inherited | {"SPRINTBOARD_HOME": str(home), **more}


def run(home, *arguments, stdin="", **variables):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, env=environment(home, **variables), capture_output=True, text=True, timeout=300
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return result


def require(path, what):
    """Outside CI a missing program skips the test. In CI it fails it."""
    if path and Path(path).exists():
        return str(path)
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed.")


def solved(game, task_id=None, **settings):
    return sprintboard.play(sprintboard.make(game, task_id, **settings))


class Server:
    def __init__(self, home, **variables):
        self.home, self.variables, self.port = home, variables, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=30)
        self.password = None

    def start(self):
        command = [*COMMAND, "serve", "--port", str(self.port), "--no-baselines"]
        self.process = subprocess.Popen(
            command, env=environment(self.home, **self.variables), stdout=subprocess.PIPE, text=True
        )
        assert self.url in self.process.stdout.readline()
        self.password = self.password or re.search(r"password (\S+)", self.process.stdout.readline())[1]
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def token(self, username):
        return run(self.home, "token", username, "--create").stdout.strip()

    def begin(self, game="sprint", headers=None, **settings):
        response = self.http.post("/api/v1/episodes/", json={"game": game, **settings}, headers=headers)
        assert response.status_code == 201, response.text
        return f"/api/v1/episodes/{response.json()['id']}/"

    def step(self, episode, action, headers=None, **more):
        return self.http.post(f"{episode}steps/", json={"action": action, **more}, headers=headers)
