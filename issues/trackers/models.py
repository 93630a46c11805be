"""Decisions about a real tracker's items, and the search for their duplicates."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from planning.boards.models import Board, Item
from sprintboard.domain.triage import OUTCOMES, TriageDecision
from sprintboard.episodes.fields import choices
from sprintboard.web.jobs import LeasedModel


class Triage(models.Model):
    """A stored `TriageDecision`. An item with no row is in the inbox."""

    is_in_board_history = True

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True)
    outcome = models.CharField(max_length=12, choices=choices(OUTCOMES))
    original = models.ForeignKey(Item, models.CASCADE, null=True, related_name="+")
    decided = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(outcome="duplicate", original__isnull=False)
                | (~Q(outcome="duplicate") & Q(original=None)),
                name="triaged_duplicates_have_an_original",
            ),
            models.CheckConstraint(condition=~Q(original=models.F("item")), name="nothing_duplicates_itself"),
        ]

    def __str__(self) -> str:
        return self.outcome

    def to_domain(self) -> TriageDecision[str]:
        return TriageDecision.from_outcome(self.outcome, self.original.key if self.original else None)


class DuplicateSearch(LeasedModel):
    """Asks a worker to look for a board's duplicates, and again after each import."""

    board = models.OneToOneField(Board, models.CASCADE, primary_key=True)
    covers = models.DateTimeField(null=True, help_text="The import that it last finished with.")
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Duplicates in {self.board}"


class Lookalikes(models.Model):
    """What the last duplicate search found for one item."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True)
    found = models.JSONField(help_text="Pairs of an earlier item's id and its likeness, best first.")

    def __str__(self) -> str:
        return f"Items like {self.item_id}"


class SuggestedPair(models.Model):
    """One of the `Lookalikes` that is alike enough for the queue, as a row that can be sorted and paged."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="+", db_index=False)
    # As in `Lookalikes`, a removed original is kept, since an undo may bring it back with no new search.
    original = models.ForeignKey(
        Item, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    likeness = models.FloatField()
    rank = models.PositiveSmallIntegerField(help_text="Its place among the item's suggestions, from 0.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "original"], name="pair_is_suggested_once")]

    def __str__(self) -> str:
        return f"{self.item_id} is like {self.original_id}"


class DismissedPair(models.Model):
    """Two items that someone has said are not duplicates. It outlasts later searches."""

    is_in_board_history = True

    item = models.ForeignKey(Item, models.CASCADE, db_index=False)
    original = models.ForeignKey(Item, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "original"], name="pair_is_dismissed_once")]

    def __str__(self) -> str:
        return f"{self.item_id} is not a duplicate of {self.original_id}"
