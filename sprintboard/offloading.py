"""Has a server read long documents in other processes, where the work holds up no step.

They are plain subprocesses that end with their input. Those of `multiprocessing` outlive a killed server.
"""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import LifoQueue
from subprocess import PIPE, Popen
from threading import Timer
from typing import Any, TypeVar

from sprintboard.errors import SprintBoardError

T = TypeVar("T")

LONG_CHARACTERS = 8_000
PROCESSES = 2
NICENESS = 10
DEADLINE_SECONDS = 20.0


class ReaderLost(SprintBoardError):
    """The process died, or did not answer in time. The next call gets a new one."""


class _Reader:
    """One process, which is started when it is first needed, and again if it has died."""

    def __init__(self) -> None:
        self._process: Any = None

    def call(self, read: Callable[[str], T], text: str) -> T:
        if self._process is None or self._process.poll() is not None:
            # A group of its own keeps Ctrl+C from it, while the server finishes its requests.
            command = (sys.executable, "-P", "-m", __name__)
            self._process = Popen(command, stdin=PIPE, stdout=PIPE, process_group=0)
        # Killing it ends a blocked write as well as a blocked read.
        deadline = Timer(DEADLINE_SECONDS, self._process.kill)
        deadline.start()
        try:
            pickle.dump((read, text), self._process.stdin)
            self._process.stdin.flush()
            answer: T | Exception = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            self.stop()
            raise ReaderLost(
                "The process that reads long documents has stopped. Try again in a moment."
            ) from error
        finally:
            deadline.cancel()
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()
            self._process = None


_idle: LifoQueue[_Reader] | None = None


def offload_from_now_on() -> None:
    """For a web process."""
    global _idle
    _idle = LifoQueue()
    for _ in range(PROCESSES):
        _idle.put(_Reader())


def offloaded(read: Callable[[str], T], text: str) -> T:
    """`read(text)`. It must be a pure function, defined at the top of a module that needs no settings.

    If its process is lost, it is tried once more in a new one.
    """
    if _idle is None or len(text) < LONG_CHARACTERS:
        return read(text)
    reader = _idle.get()
    try:
        with suppress(ReaderLost):
            return reader.call(read, text)
        return reader.call(read, text)
    finally:
        _idle.put(reader)


def _answer_calls() -> None:
    os.nice(NICENESS)
    with suppress(EOFError, BrokenPipeError):
        while True:
            read, text = pickle.load(sys.stdin.buffer)
            try:
                answer = read(text)
            except Exception as error:  # It is raised in the server.
                answer = error
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _answer_calls()
