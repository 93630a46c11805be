"""The processes that share a run."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rich import get_console


class ProcessGroup(NamedTuple):
    """This process's place among those that share the work, and how they pool their results."""

    rank: int
    size: int
    gather: Callable[[list[Any]], list[Any]]

    @property
    def is_first(self) -> bool:
        """The first process alone writes files and shows progress."""
        return self.rank == 0

    def say(self, line: str) -> None:
        """A progress bar shows nothing in a log file, so a long run also reports in lines."""
        if self.is_first:
            get_console().out(line, highlight=False)

    def total(self, own: float) -> float:
        return float(sum(self.gather([own])))

    def wait(self) -> None:
        self.gather([])


SINGLE_PROCESS = ProcessGroup(rank=0, size=1, gather=list)


def join_processes() -> ProcessGroup:
    """Those that `accelerate launch` or `torchrun` started, or else this one alone."""
    import torch
    from accelerate import PartialState
    from accelerate.utils import gather_object

    state = PartialState(cpu=not torch.cuda.is_available())
    return ProcessGroup(state.process_index, state.num_processes, gather_object)
