"""What narrows the queue of pairs and the list of items. The pages and REST take the same parameters."""

from datetime import date
from typing import Literal, Self

from django.http import QueryDict
from pydantic import BaseModel, Field, field_validator

from issues.lanes import LANE_TITLES
from issues.trackers.decisions import items_with_outcome
from issues.trackers.duplicates import LOWEST_CUT_OFF
from planning.boards.models import Board
from planning.boards.selectors import search_items
from sprintboard.backlogs.likeness import CUT_OFF
from sprintboard.domain.triage import INBOX
from sprintboard.web.endpoints import read_storable


class Filters(BaseModel):
    q: str = Field("", description="Words of a title, or a key.")

    @classmethod
    def from_query(cls, query: QueryDict) -> Self:
        """A blank parameter counts as absent, as a form sends them. Raises `InvalidInput`."""
        given = {name: text for name in cls.model_fields if (text := query.get(name, "").strip())}
        return read_storable(cls, given)


class PairFilters(Filters):
    cut_off: float = Field(CUT_OFF, ge=LOWEST_CUT_OFF, le=1, description="The least likeness.")
    original: Literal["", "open", "closed"] = Field("", description="The earlier item's state.")
    dismissed: bool = Field(False, description="List the dismissed pairs instead, whatever their likeness.")


class ItemFilters(Filters):
    outcome: str = Field(INBOX, description="The lane.", json_schema_extra={"enum": list(LANE_TITLES)})
    label: str = Field("", description="A label that it has, in any letter case.")
    type: str = Field("", description="Its type in the tracker, in any letter case.")
    before: date | None = Field(None, description="It was filed before this day.")

    @field_validator("outcome")
    @classmethod
    def _names_a_lane(cls, outcome: str) -> str:
        if outcome not in LANE_TITLES:
            raise ValueError(f"An outcome is one of: {', '.join(LANE_TITLES)}")
        return outcome


def matching_item_ids(board: Board, filters: ItemFilters) -> list[int]:
    """In the lane's order. Ids alone, so that only one page of items need be loaded."""
    items = search_items(items_with_outcome(board, filters.outcome), filters.q)
    if filters.type:
        items = items.filter(type__iexact=filters.type)
    if filters.before:
        items = items.filter(created__date__lt=filters.before)
    if not filters.label:
        return list(items.values_list("pk", flat=True))
    # SQLite cannot look inside a JSON list.
    wanted = filters.label.casefold()
    return [pk for pk, labels in items.values_list("pk", "labels") if wanted in map(str.casefold, labels)]
