"""What a tracker's own words for status, priority and type mean for planning."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Literal

from sprintboard.backlogs.headings import plain

_plain = lru_cache(maxsize=4_096)(plain)


class Urgency(IntEnum):
    HIGHEST = 0
    HIGH = 1
    MEDIUM = 2
    LOW = 3


_FINISHED = frozenset(
    "done|closed|resolved|complete|completed|finished|released|canceled|cancelled|duplicate|removed|"  # noqa: SIM905
    "rejected|won t do|won t fix|finalizada|finalizado|hecho|listo|cerrada|cerrado|resuelta|fertig|erledigt|"
    "geschlossen|termine|termine e|terminee|ferme|fermee|resolu".split("|")
)
_URGENCIES = {
    word: urgency
    for urgency, words in {
        Urgency.HIGHEST: "highest|urgent|blocker|critical|p0|0|1|must|mas alta|la mas alta|hochste",
        Urgency.HIGH: "high|p1|2|alta|hoch|haute|elevee",
        Urgency.MEDIUM: "medium|major|normal|3|media|mittel|moyenne",
        Urgency.LOW: "low|lowest|minor|trivial|p2|p3|p4|4|5|baja|mas baja|niedrig|niedrigste|basse",
    }.items()
    for word in words.split("|")
}
_PRIORITY_WORD = re.compile(r"\b(?:priority|prio)\b")


def is_finished(status: str) -> bool:
    return _plain(status[:100]) in _FINISHED


def urgency_of(priority: str, labels: Sequence[str]) -> Urgency:
    """GitHub and GitLab keep priorities in labels, where a bare number means something else."""
    labelled = (_PRIORITY_WORD.sub("", _plain(label[:100])).strip() for label in labels)
    words = [_plain(priority[:100]), *(word for word in labelled if not word.isdecimal())]
    return next((_URGENCIES[word] for word in words if word in _URGENCIES), Urgency.MEDIUM)


def kind_of(item_type: str, labels: Sequence[str]) -> Literal["epic", "bug", "debt", "feature"]:
    if _plain(item_type[:100]) in ("epic", "epica", "epopee", "initiative"):
        return "epic"
    words = {word for text in (item_type, *labels) for word in _plain(text[:100]).split()}
    if words & {"bug", "defect", "error", "fehler", "bogue"}:
        return "bug"
    return "debt" if words & {"debt", "chore"} else "feature"
