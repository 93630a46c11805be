"""The queue of pairs, the list of items and bulk decisions, over REST."""

from datetime import datetime
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, Field, create_model
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from issues.lanes import PostedDecision
from issues.trackers import duplicates
from issues.trackers.api import SEARCH_STATUS, Decision
from issues.trackers.decisions import MAX_AT_ONCE, decide_many
from issues.trackers.filters import Filters, ItemFilters, PairFilters, matching_item_ids
from issues.trackers.models import SuggestedPair
from issues.trackers.pairs import PairKeys, Verdict, judge_pairs, queued_pairs
from planning.boards.access import board_for
from planning.boards.models import Item
from sprintboard.web.endpoints import PAGE, Body, Pagination, endpoint, page_of, paged, read_storable


# These classes' names are those of the OpenAPI schema's components.
class TrackerIssue(BaseModel):
    key: str
    title: str
    type: str
    status: str
    resolution: str
    is_open: bool
    labels: list[str]
    created: datetime | None


class LikelyPair(BaseModel):
    item: TrackerIssue
    original: TrackerIssue
    likeness: float


class JudgedPair(Body):
    key: str
    duplicate_of: str


class PairVerdict(Body):
    verdict: Verdict = Field(
        description="`reversed` makes `duplicate_of` the duplicate. `restore` takes a dismissal back."
    )
    pairs: list[JudgedPair] = Field(min_length=1, max_length=MAX_AT_ONCE)


class BulkDecisions(Body):
    decisions: list[Decision] = Field(min_length=1, max_length=MAX_AT_ONCE)


class Groomed(BaseModel):
    summary: str = Field(description="The change, as the board's history has it.")


PairQueue = create_model("PairQueue", __base__=page_of(LikelyPair), search=(str, SEARCH_STATUS))


def _parameters(filters_type: type[Filters]) -> list[OpenApiParameter]:
    schemas = filters_type.model_json_schema()["properties"]
    return [PAGE, *(OpenApiParameter(name, schema) for name, schema in schemas.items())]


def _serialize_item(item: Item) -> TrackerIssue:
    return TrackerIssue.model_validate(item, from_attributes=True)


def _serialize_pair(pair: SuggestedPair) -> LikelyPair:
    return LikelyPair.model_validate(pair, from_attributes=True)


class Pairs(APIView):
    @endpoint("list_duplicate_pairs", PairQueue, parameters=_parameters(PairFilters))
    def get(self, request: Request, board_id: UUID) -> Response:
        """The likeliest duplicate pairs that nobody has answered. The first request starts the search."""
        board = board_for(request, board_id)
        status = duplicates.request_search(board)
        pairs = queued_pairs(board, PairFilters.from_query(request.query_params))
        pairs = pairs.select_related("item", "original").defer("item__description", "original__description")
        response = paged(request, pairs, _serialize_pair)
        response.data["search"] = status
        return response

    @endpoint("judge_duplicate_pairs", Groomed, request=PairVerdict)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Give several pairs one verdict, as one change to undo."""
        board = board_for(request, board_id)
        body = read_storable(PairVerdict, request.data)
        pairs = [PairKeys(pair.key, pair.duplicate_of) for pair in body.pairs]
        return Response(Groomed(summary=judge_pairs(board, body.verdict, pairs)))


class LaneItems(APIView):
    @endpoint("list_lane_items", page_of(TrackerIssue), parameters=_parameters(ItemFilters))
    def get(self, request: Request, board_id: UUID) -> Response:
        """The items that have one outcome. By default, those in the inbox."""
        board = board_for(request, board_id)
        ids = matching_item_ids(board, ItemFilters.from_query(request.query_params))
        pagination = Pagination()
        page: list[int] = pagination.paginate_queryset(ids, request) or []  # type: ignore[arg-type]
        items = Item.objects.defer("description").in_bulk(page)
        return pagination.get_paginated_response([_serialize_item(items[pk]) for pk in page if pk in items])


class DecideMany(APIView):
    @endpoint("decide_items", Groomed, request=BulkDecisions)
    def post(self, request: Request, board_id: UUID) -> Response:
        """Decide several items, as one change to undo. If one decision is refused, none is stored."""
        board = board_for(request, board_id)
        body = read_storable(BulkDecisions, request.data)
        posted = [PostedDecision(one.key, one.outcome, one.duplicate_of) for one in body.decisions]
        return Response(Groomed(summary=decide_many(board, posted).summary))
