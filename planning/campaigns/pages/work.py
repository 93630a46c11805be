"""Groups stories into what a player ranks: a feature with its stories, or a story that stands alone."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from sprintboard.games.campaign.views import BoardView, FeatureView, StoryView

HUES = 8
"""campaign/colours.css has a class for each."""


@dataclass(frozen=True)
class Item:
    key: str
    title: str
    stories: tuple[StoryView, ...]
    feature: FeatureView | None
    tint: str
    """A CSS class, which its cards share."""
    debts: dict[str, float]
    """Of the modules that it touches and that have any."""

    @property
    def kind(self) -> str:
        return self.stories[0].kind

    @property
    def panel(self) -> str:
        """Prefixed, so that no author's key can collide with another panel's name."""
        return f"work-{self.key}"

    @cached_property
    def open_stories(self) -> list[StoryView]:
        return [story for story in self.stories if story.state != "done"]

    @property
    def days_open(self) -> float:
        return sum(map(days_open, self.open_stories))

    @property
    def in_backlog(self) -> list[str]:
        return [story.key for story in self.stories if story.state == "backlog"]

    @property
    def is_ranked(self) -> bool:
        return bool(self.open_stories) and self.kind != "incident"


def days_open(story: StoryView) -> float:
    """By its estimate, unless it has overrun and its true remainder is known."""
    return story.left or max(0.0, story.estimate - story.spent)


def items_of(board: BoardView) -> dict[str, Item]:
    """By key, in the order of their last open story, since a feature pays only when that one is done."""
    stories = {story.key: story for story in board.stories}
    debts = {module.name: module.debt for module in board.modules if module.debt > 1}

    def item(source: FeatureView | StoryView, own: tuple[StoryView, ...], tint: str) -> Item:
        own_debts = {story.module: debts[story.module] for story in own if story.module in debts}
        feature = source if isinstance(source, FeatureView) else None
        return Item(source.key, source.title, own, feature, tint, own_debts)

    # In the order of arrival, so that a feature keeps its colour for the whole campaign.
    features = sorted(board.features, key=lambda feature: (feature.arrived_on, len(feature.key), feature.key))
    items = [
        item(feature, tuple(stories[key] for key in feature.stories), f"hue-{index % HUES}")
        for index, feature in enumerate(features)
    ]
    items += [item(story, (story,), story.kind) for story in board.stories if not story.feature]
    last_place = {item_key(story): place for place, story in enumerate(ranked_stories(board))}
    return {each.key: each for each in sorted(items, key=lambda each: last_place.get(each.key, len(stories)))}


def item_key(story: StoryView) -> str:
    return story.feature or story.key


def ranked_stories(board: BoardView) -> list[StoryView]:
    return [story for story in board.stories if story.state != "done" and story.kind != "incident"]


def rank_command(board: BoardView, key: str, place: int) -> str:
    """The RANK that puts an item at this place, counted from 1, and keeps the order of what is above it."""
    items = items_of(board)
    others = [item for item in items.values() if item.is_ranked and item.key != key]
    awaited = {story.key for item in others[: max(0, place - 1)] for story in item.open_stories}
    above = []
    for story in ranked_stories(board):
        if awaited and item_key(story) != key:
            above.append(story)
            awaited.discard(story.key)

    ids = []
    for owner, group in groupby(above, key=item_key):
        run = list(group)
        ids += [owner] if run == items[owner].open_stories else [story.key for story in run]
    return " ".join(["RANK", *ids, key])


class Place(NamedTuple):
    """Where an item stands in the backlog, and the keys of its neighbours. The two ends are neighbours."""

    number: int
    previous: str
    next: str


def place_in(item: Item, order: list[Item]) -> Place | None:
    keys = [each.key for each in order]
    if item.key not in keys:
        return None
    index = keys.index(item.key)
    return Place(index + 1, keys[index - 1], keys[(index + 1) % len(keys)])
