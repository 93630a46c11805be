"""Throwaway PostgreSQL and Redis on loopback. `python -m tests.services COMMAND` runs a command with both."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.support import eventually, free_port, require


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return require(installed[-1] if installed else shutil.which(name), "PostgreSQL")


class Service:
    def __enter__(self):
        self.folder, self.port = tempfile.mkdtemp(prefix="sprintboard-"), free_port()
        self.create()
        return self.start()

    def create(self):
        pass

    def start(self):
        self.process = self.launch()
        eventually(self._is_up)
        return self

    def _is_up(self):
        # After a kill, PostgreSQL refuses to start until its old children have gone.
        if self.process.poll() is not None:
            self.process = self.launch()
        with suppress(psycopg.OperationalError, redis.ConnectionError):
            return self.answers()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __exit__(self, *error):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()
        shutil.rmtree(self.folder)


class Postgres(Service):
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None

    def create(self):
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--auth", "trust", "--username", "postgres", "--encoding", "UTF8", "--no-sync", "."]
        assert self._run("initdb", *options).wait() == 0

    def launch(self):
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", "max_connections=400"]
        return self._run("postgres", "-D", ".", *options)

    def _run(self, name, *options):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen([postgres_program(name), *options], cwd=self.folder, user=self.user, **quiet)

    def answers(self):
        psycopg.connect(self.url).close()
        return True

    def kill(self):
        """Its children too, as a crash of the machine would."""
        self.process.send_signal(signal.SIGSTOP)
        children = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True).stdout.split()
        for child in children:
            with suppress(ProcessLookupError):
                os.kill(int(child), signal.SIGKILL)
        super().kill()


class Redis(Service):
    def create(self):
        self.url = f"redis://127.0.0.1:{self.port}"

    def launch(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", "", "--databases", "10000"]
        program = require(shutil.which("redis-server"), "Redis")
        return subprocess.Popen([program, *options], cwd=self.folder, stdout=subprocess.DEVNULL)

    def answers(self):
        with redis.Redis.from_url(self.url) as client:
            return client.ping()


if __name__ == "__main__":
    with Postgres() as database, Redis() as broker:
        addresses = {"TEST_DATABASE_URL": database.url, "TEST_REDIS_URL": broker.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | addresses))
