"""What a tracker's word for an outcome says that its maintainers decided."""

import re
from collections.abc import Mapping
from typing import Literal

from sprintboard.backlogs.items import TrackerItem
from sprintboard.backlogs.values import words_of

Meaning = Literal["keep", "close", "duplicate", "none"]
"""'none' is an outcome that is no judgement of the report, such as Abandoned or Moved."""

# As `normalise` spells them. Bugzilla runs its words together.
_PHRASES: dict[Meaning, tuple[str, ...]] = {
    "duplicate": ("duplicate[ds]?", "dupe?", "duplicad[oa]", "duplikat", "doublon"),
    "close": (
        "won ?t ?(?:fix|do|implement)", "will not (?:fix|do)", "not ?planned", "invalid", "incomplete",
        "not ?(?:a|an|our) ?(?:bug|problem|issue)", "(?:can ?not|can ?t|unable to) reproduce",
        "not reproducible", "works ?for ?me", "(?:works |working )?as (?:designed|intended|expected)",
        "by design", "out of scope", "question", "spam", "information provided", "insufficient data",
        "rejected", "declined", "cancell?ed", "no se hara", "no se puede reproducir", "rechazad[oa]",
        "rejeitad[oa]", "nao sera feito", "abgelehnt", "wird nicht (?:behoben|erledigt)",
        "nicht reproduzierbar", "rejetee?",
    ),
    "keep": (
        "fixed", "done", "completed?", "implemented", "delivered", "shipped", "released", "listo", "hech[oa]",
        "corregid[oa]", "feito", "corrigid[oa]", "concluid[oa]", "fertig", "erledigt", "behoben", "corrigee?",
        "terminee?",
    ),
    "none": (
        "abandoned", "later", "remind", "deferred", "workaround", "pending closed", "auto closed", "moved",
        "inactive", "expired", "stale", "obsolete", "timed out", "archived unfinished", "resolved", "closed",
        "verified",
    ),
}  # fmt: skip
# Bugzilla writes "RESOLVED FIXED", and a label may be "status: wontfix" or "*duplicate".
_PREFIX = "(?:(?:resolved|verified|closed|resolution|status|state|type|kind|triage) (?:as )?)?"
_MEANINGS = {meaning: re.compile(f"{_PREFIX}(?:{'|'.join(words)})") for meaning, words in _PHRASES.items()}
# GitHub gives these to every closed issue, so there a label says more.
_VAGUE = ("", "completed", "not planned")


def outcome_of(
    item: TrackerItem, given: Mapping[str, Meaning], *, has_original: bool = False
) -> tuple[str, Meaning | None]:
    """A finished item's outcome in the tracker's words, and its meaning if known. `given` overrides ours."""

    def meaning_of(outcome: str) -> Meaning | None:
        words = words_of(outcome)
        known = (meaning for meaning, pattern in _MEANINGS.items() if pattern.fullmatch(words))
        return given.get(words) or next(known, None)

    # GitHub long had no other reason for closing a duplicate, and our own gh script gives this one.
    if has_original and words_of(item.resolution) == "not planned":
        return item.resolution, given.get("not planned", "duplicate")
    if words_of(item.resolution) in _VAGUE:
        for wanted in ("duplicate", "close"):
            for label in item.labels:
                if meaning_of(label) == wanted:
                    return label, wanted
    outcome = item.resolution or item.status or "closed"
    return outcome, meaning_of(outcome)
