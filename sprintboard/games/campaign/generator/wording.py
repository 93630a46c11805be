"""Names and titles. The sentences that carry facts are in `signs`."""

from dataclasses import dataclass, field
from random import Random

from sprintboard.games.campaign.generator.products import Product
from sprintboard.games.campaign.signs import SENTENCES, TEST_ONLY, Sign
from sprintboard.games.core.types import Split

NAMES = (
    *("Amara", "Bruno", "Chen", "Dalia", "Emeka", "Farah", "Goran", "Hana", "Ivo", "Jun", "Kavya", "Lars"),
    *("Mira", "Noor", "Oskar", "Priya", "Quinn", "Rosa", "Sami", "Tomas", "Uma", "Viktor", "Wren", "Yusuf"),
)
ROLES = ("head of sales", "head of marketing", "head of support", "founder", "head of operations")
COMMENTERS = ("Analytics", "Research", "Support desk", "Account team", "Finance")

STORY_TITLES = {
    "backend": ("API for {}", "Rules for {}", "Permissions for {}", "Background jobs for {}", "Validate {}"),
    "frontend": (
        "Screen for {}",
        "Settings for {}",
        "Admin page for {}",
        "Forms for {}",
        "Help pages for {}",
    ),
    "data": ("Store {}", "Reports on {}", "Backfill {}", "Index {}", "Audit trail for {}"),
    "mobile": (
        "App view of {}",
        "App alerts for {}",
        "Sync {} to the app",
        "Tablet layout for {}",
        "Widget for {}",
    ),
}
SKILLS = tuple(STORY_TITLES)

# For each skill: what is noticed, the precaution, and the incident that follows without it.
WARNINGS = {
    "backend": (
        ("The {} service uses more memory than it should.", "Fix the {} memory leak", "{} keeps crashing"),
        ("The {} queue is backing up.", "Add workers to the {} queue", "The {} queue has jammed"),
        ("The {} service is short of connections.", "Pool {} connections", "{} refuses connections"),
    ),
    "frontend": (
        ("The {} pages are getting slower.", "Trim the {} pages", "The {} pages time out"),
        ("Script errors in {} are rising.", "Upgrade the {} scripts", "The {} pages are blank"),
        ("The cache for {} is missing more often.", "Repair the {} cache", "{} shows stale pages"),
    ),
    "data": (
        ("The {} disk is filling up.", "Archive old {} rows", "The {} disk is full"),
        ("The {} replica is falling behind.", "Rebuild the {} replica", "{} is losing writes"),
        ("The {} table is running out of ids.", "Widen the {} ids", "{} cannot save anything"),
    ),
    "mobile": (
        ("Crashes in the app's {} tab are rising.", "Patch the {} tab", "The {} tab crashes on opening"),
        ("The app's {} sync retries too often.", "Rework the {} sync", "The {} sync is down"),
        ("The app's {} storage keeps growing.", "Cap the app's {} storage", "The {} tab freezes phones"),
    ),
}
SMALL_INCIDENTS = (
    "Wrong totals in {}",
    "Duplicate entries in {}",
    "Dates in {} are a day out",
    "Some users cannot open {}",
    "Accents are garbled in {}",
    "Search in {} finds nothing",
)
PLANNED_ABSENCES = ("on holiday", "at a conference", "on jury service", "moving house")


@dataclass(frozen=True, slots=True)
class Writer:
    rng: Random
    split: Split
    product: Product
    _decks: dict[Sign, list[str]] = field(default_factory=dict)

    def sentence(self, sign: Sign, **facts: object) -> str:
        """None is used again until all that mean the same have been."""
        if not self._decks.get(sign):
            sentences = SENTENCES[sign] if self.split == "test" else SENTENCES[sign][:-TEST_ONLY]
            self._decks[sign] = self.rng.sample(sentences, len(sentences))
        return self._decks[sign].pop().format(vendor=self.rng.choice(self.product.vendors), **facts)


def round_money(amount: float) -> int:
    """To two figures, as people quote it."""
    return max(10, int(float(f"{amount:.2g}")))
