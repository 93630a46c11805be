"""A real team's sprint, in which some work is started, some is impeded, and some is part of other work."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sprintboard.domain.plan import Plan
from sprintboard.domain.sprint import Sprint
from sprintboard.domain.work import Story

Holders = dict[str, str | None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Progress:
    """What a tracker knows about stories, by their keys. A game has none of it."""

    started: frozenset[str] = frozenset()
    impediments: Mapping[str, str] = field(default_factory=dict)
    """Why each impeded story cannot go on."""
    parents: Mapping[str, str] = field(default_factory=dict)
    """For each subtask, the story at the top of its family. That story may be finished, or unknown."""
    assignees: Mapping[str, str] = field(default_factory=dict)
    """Whom the tracker names, even for a story in the backlog, or else whom it left the sprint with."""
    absent: frozenset[str] = frozenset()
    """The stories that the tracker's latest export lacked."""


class TeamSprint(Sprint):
    """Its stories are in rank order. A plan's holder may be someone who is not among the developers."""

    def __init__(self, *, progress: Progress | None = None, **facts: Any) -> None:
        super().__init__(**facts)
        self.progress = progress or Progress()
        self.stuck.update(self.progress.impediments)
        parents = self.progress.parents
        started_parents = {parents[key] for key in self.progress.started if key in parents}
        self.started = self.progress.started | started_parents
        """Starting a subtask starts its parent."""

    def is_subtask(self, key: str) -> bool:
        return key in self.progress.parents

    def size(self, story: Story, plan: Plan) -> float:
        """A subtask's work is counted in its parent's estimate."""
        return 0 if self.is_subtask(story.key) else super().size(story, plan)

    def has_known_size(self, story: Story, plan: Plan) -> bool:
        return self.is_subtask(story.key) or super().has_known_size(story, plan)

    def is_urgent(self, story: Story, plan: Plan) -> bool:
        return not self.is_subtask(story.key) and super().is_urgent(story, plan)

    def loads(self, plan: Plan) -> dict[str, float]:
        """The points that each developer holds, and then each holder who is not on the team."""
        loads = dict.fromkeys(self.rooms, 0.0)
        for key, name in plan.holders.items():
            if name is not None:
                loads[name] = loads.get(name, 0.0) + self.size(self.stories[key], plan)
        return loads

    def owner(self, key: str, holders: Holders) -> str | None:
        """Who holds it in the sprint, or else whom the tracker names."""
        return holders.get(key) or self.progress.assignees.get(key)

    def subtasks_of(self, keys: Iterable[str]) -> list[str]:
        wanted = set(keys)
        return [subtask for subtask, parent in self.progress.parents.items() if parent in wanted]

    def move_subtasks(self, subtasks: Iterable[str], before: Holders, after: Holders) -> None:
        """Changes `after` so that these subtasks are where it has their parents.

        A subtask keeps an owner of its own. One that was its parent's owner's, and is not started, passes on.
        """
        for key in subtasks:
            parent = self.progress.parents[key]
            if parent not in after:
                after.pop(key, None)
                continue
            owner = before[key] if key in before else self.owner(key, before) or after[parent]
            goes_with_parent = owner == self.owner(parent, before) and key not in self.started
            after[key] = after[parent] if goes_with_parent and after[parent] else owner
