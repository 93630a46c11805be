"""How a game accounts for a run whose episodes all draw their items from one pool."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from pydantic import Field

from sprintboard.frozen import Frozen
from sprintboard.stats import Mark


class Figure(Frozen):
    """A share of some items. An item counts once, with its mean over the episodes that it was in."""

    name: str
    label: str
    count: float
    out_of: int
    share: float | None
    ci95: tuple[float, float] | None


class Mistake(Frozen):
    episode: int = Field(description="The place of its episode among those reported on.")
    step: int | None = Field(description="The step that made it. Null if the item was left undecided.")
    kind: str
    item: str
    explanation: str


class RunReport(Frozen):
    title: str
    item_name: str = Field(description="What one item is called, such as 'issue'.")
    items: int = Field(description="The distinct items that the run met.")
    decisions: int = Field(description="The same, counting an item each time that it came up.")
    figures: tuple[Figure, ...]
    mistakes: tuple[Mistake, ...] = Field(description="The gravest kind first.")
    notes: tuple[str, ...] = Field(description="What a reader must know before relying on the figures.")


class Reporter(ABC):
    """Reads the debriefs of a run's episodes."""

    @abstractmethod
    def marks(self, debrief: Any) -> Sequence[Mark]:
        """What each item adds to the episode's score, so that a run's interval can count each item once."""

    @abstractmethod
    def report(self, debriefs: Sequence[Any]) -> RunReport: ...
