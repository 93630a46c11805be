"""The table that follows each need from its evidence to its sprint.

It follows citations alone, so it shows gaps without saying whether a link is sound.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sprintboard.games.product.items import Item, TracedItem
from sprintboard.games.product.reading.submission import items_of
from sprintboard.games.product.roles import DocumentName
from sprintboard.games.product.views import DocumentView

MAX_ROWS = 100

Plan = Mapping[DocumentName, Sequence[Item]]


@dataclass(frozen=True, slots=True)
class TraceRow:
    need_id: str
    """Empty for a requirement that cites no need."""
    title: str
    evidence: list[str]
    cells: list[list[str] | None]
    """Its requirements, technologies, components, tasks and milestones. None where they are not written."""


class Trace(NamedTuple):
    rows: list[TraceRow]
    left_out: int


def trace_of(documents: Iterable[DocumentView]) -> Trace:
    plan = {document.name: items_of(document) for document in documents if document.version}
    needs = plan.get("RESEARCH", ())
    need_ids = {need.id for need in needs}
    unsupported = [
        requirement for requirement in plan.get("PRD", ()) if need_ids.isdisjoint(requirement.cites)
    ]
    rows = [
        TraceRow(need.id, _title(need), need.cited("EV"), _cells(plan, _citing(plan, "PRD", [need.id])))
        for need in needs[:MAX_ROWS]
    ]
    rows += [TraceRow("", _title(one), [], _cells(plan, [one.id])) for one in unsupported[:MAX_ROWS]]
    return Trace(rows, left_out=len(needs) + len(unsupported) - len(rows))


def _title(item: Item) -> str:
    return (item.subject if isinstance(item, TracedItem) else None) or item.title


def _cells(plan: Plan, requirements: list[str] | None) -> list[list[str] | None]:
    requirement_ids = requirements or []
    technologies = _citing(plan, "TRD", requirement_ids)
    components = _citing(plan, "ARCHITECTURE", requirement_ids)
    tasks = _tasks_for(plan, requirement_ids, components or [])
    return [requirements, technologies, components, tasks, _citing(plan, "ROADMAP", tasks or [])]


def _citing(plan: Plan, document: DocumentName, ids: Iterable[str]) -> list[str] | None:
    if document not in plan:
        return None
    wanted = set(ids)
    return [item.id for item in plan[document] if wanted.intersection(item.cites)]


def _tasks_for(plan: Plan, requirements: list[str], components: list[str]) -> list[str] | None:
    """A component may serve several requirements, so it counts only for a task that cites none."""
    if "TASKS" not in plan:
        return None
    wanted = {*requirements, *components}
    return [task.id for task in plan["TASKS"] if wanted.intersection(task.cited("REQ") or task.cites)]
