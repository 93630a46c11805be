"""Django looks for an app's models here. They are defined in its packages."""

from issues.game.models import Issue, Repository, Rule
from issues.packs.models import BoardPack, StoredPack
from issues.trackers.models import DismissedPair, DuplicateSearch, Lookalikes, SuggestedPair, Triage

__all__ = [
    "BoardPack",
    "DismissedPair",
    "DuplicateSearch",
    "Issue",
    "Lookalikes",
    "Repository",
    "Rule",
    "StoredPack",
    "SuggestedPair",
    "Triage",
]
