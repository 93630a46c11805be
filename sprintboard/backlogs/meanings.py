"""What a tracker's own words for status, priority and type mean for planning."""

import re
from collections.abc import Sequence
from enum import IntEnum, StrEnum
from typing import Literal

from sprintboard.backlogs.values import words_of


class State(StrEnum):
    OPEN = "open"
    STARTED = "started"
    FINISHED = "finished"


class Urgency(IntEnum):
    HIGHEST = 0
    HIGH = 1
    MEDIUM = 2
    LOW = 3


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(phrases)})\b")


# All these words are as `normalise` spells them.
# A status is finished only if it begins so: "Closed as duplicate" is, and "Dev done" is not.
_FINISHED = _any_of(
    "done", "closed", "resolved", "completed?", "finished", "released", "shipped", "fixed",
    "cancell?ed", "duplicate", "removed", "rejected", "declined", "abandoned", "aborted", "dropped",
    "obsolete", "archived", "invalid", "won ?t ?(?:do|fix)", "not planned", "(?:itens )?concluid[oa]s?",
    "finalizad[oa]s?", "terminad[oa]", "completad[oa]", "hech[oa]", "(?:listo|pronto)$", "cerrad[oa]",
    "resuelt[oa]", "cancelad[oa]", "feito", "fechad[oa]", "resolvid[oa]", "rejeitad[oa]", "fertig",
    "erledigt", "geschlossen", "abgeschlossen", "terminee?s?", "fermee?", "resolue?", "fait", "готово",
    "закрыта?", "выполнено", "verworfen", "abgelehnt", "abgebrochen", "storniert",
    r"deployed(?:$| to prod\w*)",
)  # fmt: skip
_NOT_STARTED = _any_of(
    "not", "nao", "no", "nicht", "sin", "non", "unstarted", "to ?do", "backlog", "icebox", "new", "open",
    "opened", "reopened", "triage", "planned", "unscheduled", "selected", "approved", "proposed", "next",
    "ideas?", "inbox", "draft", "ready$", "ready (?:for|to) (?:dev|development|sprint|start|work)",
    "refinement", "pending$", "por hacer", "pendientes?", "abiert[oa]", "nuev[oa]", "a fazer", "pendentes?",
    "abert[oa]", "nov[oa]", "offen", "neu", "zu erledigen", "aufgaben", "a faire", "ouverte?", "nouveau",
)  # fmt: skip
_STARTED = _any_of(
    "(?:in ?)?progress", "indeterminate", "doing", "started", "active", "committed", "ongoing", "wip",
    "working", "develop(?:ment|ing)", "dev", "implementing", "review(?:ing)?", "test(?:ing)?", "qa", "uat",
    "verif(?:y|ication)", "feedback", "staging", "ready (?:for|to) (?:deploy|merge|release)", "en curso",
    "progreso", "proceso", "revision", "pruebas", "desarrollo", "andamento", "progresso", "fazendo",
    "desenvolvimento", "revisao", "testes?", "homologacao", "in arbeit", "bearbeitung", "en cours", "revue",
    "в работе",
)  # fmt: skip
_IMPEDED = _any_of(
    "blocked",
    "impeded",
    "impediment",
    "on hold",
    "stuck",
    "bloquead[oa]",
    "impedid[oa]",
    "blockiert",
    "bloquee?",
)
# Statuses and resolutions with which work is closed but not done.
_DROPPED = {
    "canceled", "cancelled", "duplicate", "removed", "rejected", "declined", "invalid", "not planned",
    "won t do", "won t fix", "wontfix", "cannot reproduce", "obsolete", "abandoned", "duplicado", "duplicada",
    "cancelado", "cancelada", "no se hara", "duplikat", "doublon", "archived unfinished", "verworfen",
    "abgelehnt", "abgebrochen", "storniert", "not a problem", "not a bug", "works for me",
}  # fmt: skip
_NUMBERING = re.compile(r"^\d+ ")
# In this order, so that "very high" is not taken for "high".
_PRIORITY_WORDS = {
    Urgency.LOW: _any_of(
        "low", "lowest", "lo", "l", "minor", "trivial", "could", "won t", "wont", "nice to have", "optional",
        "not (?:urgent|important|critical)", "baj[oa]", "baix[oa]", "baixissima", "minima", "niedrig",
        "niedrigste", "gering", "basse", "faible", "низкий",
    ),
    Urgency.HIGHEST: _any_of(
        "highest", "very high", "urgente?", "blocker", "critical", "immediate", "showstopper",
        "emergency", "asap", "must", "(?:mas|mais|muy|muito) alta", "altissima", "maxima", "critic[oa]",
        "i[mn]+ediata", "hochste", "sehr hoch", "kritisch", "dringend", "sofort", "critique", "bloquante?",
        "(?:tres|plus) (?:haute|elevee)",
    ),
    Urgency.HIGH: _any_of(
        "high", "hi", "h", "should", "important", "alt[oa]", "hoch", "haute", "elevee", "высокий",
    ),
    Urgency.MEDIUM: _any_of(
        "medium", "med", "mid", "m", "moderate", "major", "normale?", "medi[oa]", "mittel", "moyenne",
        "средний",
    ),
}  # fmt: skip
_P_NUMBER = re.compile(r"\bp ?(\d)\b")
_LEADING_NUMBER = re.compile(r"(\d)\b")
_PRIORITY_WORD = _any_of("priority", "prio", "pri", "prioridade?", "prioritat", "priorite")
_PRIORITY_LABELS = _any_of(
    r"p\d(?: \w+)?", "highest", "urgent", "blocker", "critical", "high", "medium", "major", "normal", "low",
    "lowest", "minor", "trivial", "(?:must|should|could)(?: have)?", "nice to have", "alta", "media", "baja",
    "baixa", "hoch", "mittel", "niedrig", "haute", "moyenne", "basse",
)  # fmt: skip
_EPIC_TYPES = ("epic", "epica", "epico", "epopee", "initiative")
_BUG_WORDS = ("bug", "defect", "error", "erro", "defeito", "fehler", "bogue")
_DEBT_WORDS = ("debt", "chore")


def state_of(status: str) -> State | None:
    """What a status's name says, or None for one that we do not know."""
    words = _NUMBERING.sub("", words_of(status))
    if _FINISHED.match(words):
        return State.FINISHED
    if _NOT_STARTED.search(words):
        return State.OPEN
    return State.STARTED if _STARTED.search(words) else None


def is_finished(status: str) -> bool:
    return state_of(status) is State.FINISHED


def is_dropped(status_or_resolution: str) -> bool:
    return words_of(status_or_resolution) in _DROPPED


def says_impeded(status_or_label: str) -> bool:
    return bool(_IMPEDED.match(words_of(status_or_label).removeprefix("status ")))


def named_urgency(priority: str) -> Urgency | None:
    """What a priority such as 'High', 'P1' or '2 - High' says, or None for one that we do not know."""
    words = _PRIORITY_WORD.sub("", words_of(priority)).strip()
    for urgency, pattern in _PRIORITY_WORDS.items():
        if pattern.search(words):
            return urgency
    if found := _P_NUMBER.search(words):
        return Urgency(min(int(found[1]), Urgency.LOW))
    if found := _LEADING_NUMBER.match(words):
        return Urgency(min(max(int(found[1]) - 1, 0), Urgency.LOW))
    return None


def priority_label(labels: Sequence[str]) -> str:
    """The label that is a priority, as 'priority: high' is and 'low hanging fruit' is not."""
    explicit = [label for label in labels if _PRIORITY_WORD.search(words_of(label))]
    bare = [label for label in labels if _PRIORITY_LABELS.fullmatch(words_of(label))]
    return next((label for label in explicit + bare if named_urgency(label) is not None), "")


def urgency_of(priority: str, labels: Sequence[str]) -> Urgency:
    """By these words alone. The reader also knows the file's scale, so prefer an item's own `urgency`."""
    urgency = named_urgency(priority)
    if urgency is None:
        urgency = named_urgency(priority_label(labels))
    return Urgency.MEDIUM if urgency is None else urgency


def kind_of(item_type: str, labels: Sequence[str]) -> Literal["epic", "bug", "debt", "feature"]:
    if words_of(item_type) in _EPIC_TYPES:
        return "epic"
    words = {word for text in (item_type, *labels) for word in words_of(text).split()}
    if words.intersection(_BUG_WORDS):
        return "bug"
    return "debt" if words.intersection(_DEBT_WORDS) else "feature"
