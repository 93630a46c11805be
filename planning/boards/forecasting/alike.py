"""The finished stories that are most like one, to estimate it by."""

from datetime import date
from typing import Literal

from django.db.models import F, QuerySet
from django.utils import timezone
from pydantic import BaseModel, Field

from planning.boards.delivered import delivered
from planning.boards.models import Board, Item
from sprintboard.backlogs.dated_work import day_of
from sprintboard.backlogs.meanings import kind_of
from sprintboard.domain.forecast.alike import Described, most_alike
from sprintboard.domain.forecast.cycle_time import days_taken
from sprintboard.domain.work import fold_key
from sprintboard.errors import InvalidInput, shorten
from sprintboard.parsing import find_flaw
from sprintboard.web.errors import NotFound

SHOWN = 5
# A team's points drift, so old stories are a poor guide. This also bounds the cost.
LATEST_SEARCHED = 2_000
MAX_TITLE_LENGTH = 200

_FIELDS = ("key", "title", "kind", "estimate", "created", "started", "finished")


class AlikeStory(BaseModel):
    key: str
    title: str
    points: float | None
    finished: date | None
    days: int | None = Field(description="How long it took, in calendar days. Null if its dates do not say.")
    since: Literal["started", "created"] = Field(description="What `days` are counted from.")
    similarity: float = Field(description="Of the titles and kinds, from 0 to 1.")


def alike_stories(board: Board, key: str) -> list[AlikeStory]:
    """Most alike first. `key` is the tracker's, or the form of it that a command takes."""
    story = _find(board, key)
    return _most_alike(story.title, story.kind, board.items.exclude(pk=story.pk))


def alike_to_draft(board: Board, title: str, type_name: str) -> list[AlikeStory]:
    """The same, for a story that is still being written."""
    return _most_alike(title, kind_of(type_name, ()), board.items.all())


def _most_alike(title: str, kind: str, items: QuerySet[Item]) -> list[AlikeStory]:
    latest_first = delivered(items).order_by(F("finished").desc(nulls_last=True), "pk")
    finished = list(latest_first.only("board", *_FIELDS)[:LATEST_SEARCHED])
    candidates = [Described(item.title[:MAX_TITLE_LENGTH], item.kind) for item in finished]
    best = most_alike(Described(title[:MAX_TITLE_LENGTH], kind), candidates, SHOWN)
    return [_describe(finished[position], similarity) for position, similarity in best]


def _find(board: Board, key: str) -> Item:
    if not key or find_flaw(key):
        raise InvalidInput("Give a story's key.", field="key")
    item = board.items.filter(key=key).first() or board.items.filter(folded=fold_key(key)).first()
    if item is None:
        raise NotFound(f"This board has no story '{shorten(key, 30)}'.")
    return item


def _describe(item: Item, similarity: float) -> AlikeStory:
    zone = timezone.get_current_timezone()
    finished = day_of(item.finished, zone)
    return AlikeStory(
        key=item.key,
        title=shorten(item.title, MAX_TITLE_LENGTH),
        points=item.estimate,
        finished=finished,
        days=days_taken(day_of(item.started or item.created, zone), finished),
        since="started" if item.started else "created",
        similarity=similarity,
    )
