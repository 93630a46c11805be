"""Throwaway servers and workers to measure, on loopback and with a data folder of their own."""

import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import quantiles
from typing import Any

import httpx

from sprintboard.errors import SprintBoardError
from sprintboard.site.benchmarks.checkouts import THIS_CHECKOUT, Checkout

_SPRINTBOARD = [sys.executable, "-P", "-m", "sprintboard.site"]


@contextmanager
def started(command: list[str], environment: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(command: list[str], environment: dict[str, str]) -> Iterator[tuple[str, int]]:
    """The server's address and process id, once it answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with started([*command, "--port", str(port)], environment) as server:
        while not _answers(url):
            if server.poll() is not None:
                raise SprintBoardError(f"The server did not start: {' '.join(command)}")
            time.sleep(0.2)
        yield url, server.pid


def _answers(url: str) -> bool:
    try:
        return httpx.get(f"{url}/health").is_success
    except httpx.TransportError:
        return False


@dataclass(frozen=True, slots=True)
class Site:
    url: str
    pid: int
    environment: dict[str, str]

    def command(self, *arguments: str) -> str:
        return subprocess.check_output([*_SPRINTBOARD, *arguments], env=self.environment, text=True).strip()

    @contextmanager
    def signed_in(self, username: str) -> Iterator[httpx.Client]:
        """A client for the pages and the API. Any answer but a success is an error."""
        token = self.command("token", username, "--create")
        code = (
            f"from sprintboard.site.benchmarks.filling import session_for; print(session_for({username!r}))"
        )
        csrf = "bench".ljust(32, "0")
        with httpx.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {token}", "X-CSRFToken": csrf},
            cookies={"sessionid": self.command("shell", "-v0", "-c", code), "csrftoken": csrf},
            event_hooks={"response": [httpx.Response.raise_for_status]},
            timeout=120,
        ) as http:
            yield http

    def megabytes(self, measure: str) -> dict[str, int]:
        """Memory now (VmRSS) or at its peak (VmHWM), of the server and of its worker."""
        children = Path(f"/proc/{self.pid}/task/{self.pid}/children")
        if not children.exists():
            raise SprintBoardError("This measure reads memory from /proc, so it needs Linux.")
        sizes = {}
        for name, pid in (("server", self.pid), ("worker", children.read_text().split()[0])):
            status = Path(f"/proc/{pid}/status").read_text()
            kilobytes = status.partition(f"{measure}:")[2].split()[0]
            sizes[name] = int(kilobytes) // 1024
        return sizes


@contextmanager
def throwaway_site(database_url: str, checkout: Checkout = THIS_CHECKOUT, **variables: str) -> Iterator[Site]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        environment = checkout.environment() | {
            "SPRINTBOARD_HOME": home,
            "DATABASE_URL": database_url,
            "REDIS_URL": "",
            "SPRINTBOARD_GUEST_PLAY": "1",
            **variables,
        }
        with serving([*_SPRINTBOARD, "serve", "--no-baselines"], environment) as (url, pid):
            yield Site(url, pid, environment)


def timed(http: httpx.Client, method: str, path: str, **body: Any) -> float:
    return http.request(method, path, **body).raise_for_status().elapsed.total_seconds()


def percentile_ms(seconds: Iterable[float], percentile: int) -> float:
    return round(1000 * quantiles(seconds, n=100, method="inclusive")[percentile - 1], 1)
