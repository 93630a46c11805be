"""Real processes for tests to talk to."""

import asyncio
import atexit
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import tomllib
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import httpx
import psycopg
import pytest
from django.urls import get_resolver

import sprintboard

ROOT = Path(__file__).parents[1]
EXAMPLE_GAME = ROOT / "examples/guessing_game"
SQLITE = {"DATABASE_URL": "", "REDIS_URL": ""}
COMMAND = [sys.executable, str(ROOT / "manage.py")]


def _migrate(database_url=""):
    """Migrates an empty database, and gives the data folder that was used."""
    home = Path(tempfile.mkdtemp(prefix="sprintboard-"))
    atexit.register(shutil.rmtree, home)
    variables = _inherited() | {"SPRINTBOARD_HOME": str(home), "DATABASE_URL": database_url}
    subprocess.run([*COMMAND, "migrate"], env=variables, stdout=subprocess.DEVNULL, check=True)
    return home


@cache
def migrated_file():
    """An empty SQLite database to copy. Migrating takes seconds, so it is kept until a migration changes."""
    packages = ("evaluation", "issues", "planning", "sprintboard")
    sources = sorted(path for name in packages for path in (ROOT / name).rglob("migrations/*.py"))
    sources += [ROOT / "evaluation/ranking/triggers.py", ROOT / "requirements.txt"]
    checksum = zlib.crc32(b"".join(path.read_bytes() for path in sources))
    kept = ROOT / f"build/migrated/{checksum}.sqlite3"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        # Another test process may be doing the same.
        draft = shutil.copy(_migrate() / "db.sqlite3", kept.with_suffix(f".{os.getpid()}"))
        Path(draft).replace(kept)
    return kept


@cache
def _migrated_template(server):
    """The name of an empty PostgreSQL database to copy."""
    name = f"migrated_{os.getpid()}"
    _migrate(_create_database(server, name))
    return name


def _create_database(server, name, template="template1"):
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server.rpartition('/')[0]}/{name}"


@cache
def _stack_for(home):
    """Under `python -m tests.services`, each data folder gets a database and a queue of its own."""
    if not (server := os.environ.get("TEST_DATABASE_URL")):
        return {}
    number = zlib.crc32(str(home).encode())
    return {
        "DATABASE_URL": _create_database(server, f"home_{number}", _migrated_template(server)),
        "REDIS_URL": f"{os.environ['TEST_REDIS_URL']}/{number % 10_000}",
    }


def _inherited():
    return {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}


def _skip_migrating(variables):
    """Gives a data folder that will use SQLite its database, unless it has one."""
    database = Path(variables["SPRINTBOARD_HOME"]) / "db.sqlite3"
    if not variables.get("DATABASE_URL") and not database.exists():
        database.parent.mkdir(exist_ok=True)
        shutil.copy(migrated_file(), database)


def environment(home, **more):
    return _inherited() | _stack_for(home) | {"SPRINTBOARD_HOME": str(home), **more}


def run(home, *arguments, stdin="", **variables):
    command, variables = [*COMMAND, *map(str, arguments)], environment(home, **variables)
    _skip_migrating(variables)
    return subprocess.run(command, input=stdin, env=variables, capture_output=True, text=True, timeout=300)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return result


def in_a_loop(coroutine):
    # The browser tests keep a loop running on this thread.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def require(path, what):
    """Outside CI a missing program skips the test. In CI it fails it."""
    if path and Path(path).exists():
        return str(path)
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed.")


def solved(game, task_id=None, **settings):
    return sprintboard.play(sprintboard.make(game, task_id, **settings))


def routes(patterns=None, prefix=""):
    """Each route of the site, with its view."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route, pattern.callback


def installed_game(folder, entry_points=None):
    """Variables under which a process finds the example game, by the metadata that pip would write for it."""
    project = tomllib.loads((EXAMPLE_GAME / "pyproject.toml").read_text())["project"]
    entry_points = entry_points or project["entry-points"]["sprintboard.games"]
    metadata = folder / "guessing_game-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    lines = [f"{name} = {target}" for name, target in entry_points.items()]
    (metadata / "entry_points.txt").write_text("\n".join(["[sprintboard.games]", *lines]))
    return {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, EXAMPLE_GAME, folder)))}


class Process:
    def __init__(self, home, *, command=COMMAND, cwd=None, **variables):
        self.home, self.command, self.cwd, self.variables = home, command, cwd, variables

    def launch(self, *arguments):
        variables = environment(self.home, **self.variables)
        # Another command, such as an installed wheel's, has to make its own database.
        if self.command == COMMAND:
            _skip_migrating(variables)
        self.process = subprocess.Popen(
            [*self.command, *arguments], env=variables, cwd=self.cwd, stdout=subprocess.PIPE, text=True
        )
        return self.process.stdout.readline()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()


class Worker(Process):
    def start(self):
        assert "running" in self.launch("worker")
        return self


class Server(Process):
    """It always has a worker, unless the test names a Redis of its own and so starts the workers too."""

    def __init__(self, home, password=None, **settings):
        super().__init__(home, **settings)
        self.port, self.password, self.worker = free_port(), password, None
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=30)

    def start(self):
        assert self.url in self.launch("serve", "--port", str(self.port), "--no-baselines")
        self.password = self.password or re.search(r"password (\S+)", self.process.stdout.readline())[1]
        if _stack_for(self.home) and "REDIS_URL" not in self.variables:
            self.worker = Worker(self.home, command=self.command, cwd=self.cwd, **self.variables).start()
        return self

    def kill(self):
        super().kill()
        if self.worker:
            self.worker.kill()

    def token(self, username):
        return run(self.home, "token", username, "--create", **self.variables).stdout.strip()

    def begin(self, game="sprint", headers=None, **settings):
        response = self.http.post("/api/v1/episodes/", json={"game": game, **settings}, headers=headers)
        assert response.status_code == 201, response.text
        return f"/api/v1/episodes/{response.json()['id']}/"

    def step(self, episode, action, headers=None, **more):
        return self.http.post(f"{episode}steps/", json={"action": action, **more}, headers=headers)


EXPORT = (ROOT / "examples/jira_export.csv").read_text(encoding="utf-8")
TEAM = [
    {"name": "Zoë Hart", "capacity": 10, "skills": ["web"]},
    {"name": "Ravi Nair", "capacity": 10, "skills": ["backend"]},
    {"name": "Ines Costa", "capacity": 10, "skills": ["web", "backend"]},
]


class Imported:
    """A board that was made over REST, and a worker's import."""

    def __init__(self, server, headers, name, content=EXPORT):
        self.server, self.headers, self.name = server, headers, name
        self.id = self.load(content)["board_id"]
        self.url = f"/api/v1/boards/{self.id}/"

    def call(self, method, path, status=None, **more):
        address = path if path.startswith("/") else self.url + path
        response = self.server.http.request(method, address, headers=self.headers, **more)
        assert response.status_code == status if status else response.is_success, response.text
        return (
            response.json() if response.headers.get("Content-Type") == "application/json" else response.text
        )

    def preview(self, content, status=201):
        files = {"file": ("export.csv", content.encode() if isinstance(content, str) else content)}
        return self.call("POST", "/api/v1/imports/", status, files=files, data={"board": self.name})

    def finish(self, upload):
        address = f"/api/v1/imports/{upload['id']}/"
        self.call("POST", f"{address}start/", 202)
        return eventually(lambda: (now := self.call("GET", address))["status"] in ("done", "failed") and now)

    def load(self, content):
        return self.finish(self.preview(content))

    def with_team(self, members=TEAM, **more):
        self.call("PUT", "team/", json={"members": members, **more})
        return self

    def items(self):
        return {item["key"]: item for item in self.call("GET", "items/")["results"]}

    def audit(self):
        return [finding["message"] for finding in self.call("GET", "audit/")["results"]]

    def move(self, *commands, status=None, **more):
        return self.call("POST", "moves/", status, json={"commands": commands, **more})
