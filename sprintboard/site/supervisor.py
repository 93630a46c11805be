"""Keeps the worker that `serve` embeds alive. It is a process of its own, so that it never slows a step."""

import logging
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence

logger = logging.getLogger(__name__)

# -P keeps a user's own evaluation.py, in the current folder, from hiding the app of that name.
WORKER_COMMAND = (sys.executable, "-P", "-m", "sprintboard.site", "worker", "--embedded")
FIRST_DELAY_SECONDS = 1.0
LONGEST_DELAY_SECONDS = 60.0
# The worker gives itself less than this to stop.
STOP_SECONDS = 65.0


def next_delay(last_delay: float, lifetime: float) -> float:
    """It doubles for as long as the worker keeps dying young."""
    if lifetime >= LONGEST_DELAY_SECONDS:
        return FIRST_DELAY_SECONDS
    return min(max(2 * last_delay, FIRST_DELAY_SECONDS), LONGEST_DELAY_SECONDS)


class Supervisor:
    def __init__(self, command: Sequence[str] = WORKER_COMMAND) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None
        self._stopping = threading.Event()
        self._launching = threading.Lock()
        self._launched = 0.0

    @property
    def process_id(self) -> int | None:
        return self._process.pid if self._process else None

    @property
    def seconds_since_launch(self) -> float:
        return time.monotonic() - self._launched

    @property
    def is_alive(self) -> bool | None:
        """None if it was never started."""
        return None if self._process is None else self._process.poll() is None

    def start(self) -> None:
        self._launch()
        threading.Thread(target=self._restart_until_stopped, name="supervisor", daemon=True).start()

    def ask_to_stop(self) -> None:
        with self._launching:
            if self._process and not self._stopping.is_set():
                self._stopping.set()
                self._process.terminate()

    def hurry(self) -> None:
        """Has a stopping worker wait no longer for its work."""
        if self._process and self._stopping.is_set():
            self._process.send_signal(signal.SIGINT)

    def stop(self) -> None:
        """Returns once the worker has exited."""
        self.ask_to_stop()
        if self._process is None:
            return
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            logger.error("The worker did not stop within %g s, so it is killed.", STOP_SECONDS)
            self._process.kill()

    def _launch(self) -> None:
        with self._launching:
            if not self._stopping.is_set():
                self._launched = time.monotonic()
                # It exits when its input closes. A group of its own keeps Ctrl+C from it. A session of its
                # own would too, but Linux shares the CPU equally among sessions, however nice they are.
                self._process = subprocess.Popen(
                    self._command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, process_group=0
                )

    def _restart_until_stopped(self) -> None:
        delay = 0.0
        while self._process and self._process.stdin:
            began = time.monotonic()
            status = self._process.wait()
            self._process.stdin.close()
            if self._stopping.is_set():
                return
            delay = next_delay(delay, time.monotonic() - began)
            logger.error("The worker exited with status %d. It is restarted in %g s.", status, delay)
            self._stopping.wait(delay)
            try:
                self._launch()
            except OSError as error:
                logger.error("The worker could not be started: %s", error)


embedded_worker = Supervisor()
