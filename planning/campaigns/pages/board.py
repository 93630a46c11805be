"""The context of the board's templates."""

from typing import Any, NamedTuple

from planning.campaigns.pages import people
from planning.campaigns.pages.charts import Chart, line_chart, short_money
from planning.campaigns.pages.work import Item, days_open, item_key, items_of
from sprintboard.games.campaign.commands import COMMANDS, NOTES_KEPT
from sprintboard.games.campaign.grading.grader import NO_OPINION
from sprintboard.games.campaign.play.instructions import RULES
from sprintboard.games.campaign.play.view_builder import FEED_LENGTH
from sprintboard.games.campaign.scenario import SPRINT_DAYS
from sprintboard.games.campaign.views import BoardView, Event, FeatureView, StoryView

DONE_SHOWN = 12
DATES_SHOWN = 3


class Card(NamedTuple):
    story: StoryView
    item: Item


class Seat(NamedTuple):
    """A developer's place on the board."""

    developer: people.Developer
    doing: list[Card]
    assigned: list[Card]


class News(NamedTuple):
    event: Event
    item: Item | None


class Day(NamedTuple):
    number: int
    due: list[str]
    """The features whose date it is."""


class Review(NamedTuple):
    """How a sprint went."""

    earned: int
    shipped: list[FeatureView]


def board_context(board: BoardView) -> dict[str, Any]:
    items = items_of(board)
    cards = {story.key: Card(story, items[item_key(story)]) for story in board.stories}
    item_of = items | {key: card.item for key, card in cards.items()}
    open_dates = _next_dates(list(items.values()))
    feed = [News(event, item_of.get(event.key or "")) for event in reversed(board.feed)]
    developers = people.developers(board)
    return {
        "board": board,
        "items": list(items.values()),
        "order": [item for item in items.values() if item.is_ranked],
        **_lanes(list(cards.values()), developers),
        "developers": developers,
        "stakeholders": people.stakeholders(board),
        "feed": feed,
        "feed_is_cut": len(feed) == FEED_LENGTH,
        "decisions": [news for news in feed if news.event.needs_decision and news.event.day == board.day],
        "calendar": _calendar(board),
        "next_dates": open_dates[:DATES_SHOWN],
        "later_dates": open_dates[DATES_SHOWN:],
        "review": _review_of_last_sprint(board),
        "sprint_ends_on": board.sprint * SPRINT_DAYS,
        "days_planned": _days_planned(board),
        "days_available": people.days_available(board, board.sprint * SPRINT_DAYS),
        "paid_until": board.days + board.tail_days,
        "forecasts": [
            (items[key], round(100 * board.forecasts.get(key, NO_OPINION))) for key in board.to_forecast
        ],
        "earnings_chart": line_chart(
            {"player": (0, *board.earnings)}, days=board.days, label=short_money, levels=3
        ),
        "daily_loss": sum(story.daily_cost for story in board.stories if story.state != "done"),
        "has_earnings": any(board.earnings),
        "burndown_chart": _burndown(board),
        "notes_kept": NOTES_KEPT,
        "rules": RULES,
        "commands": COMMANDS.values(),
        "usages": [command.usage for command in COMMANDS.values()],
        "completions": [*item_of, *(person.name for person in board.team + board.stakeholders)],
    }


def _lanes(cards: list[Card], developers: list[people.Developer]) -> dict[str, Any]:
    def in_state(state: str) -> list[Card]:
        return [card for card in cards if card.story.state == state]

    doing, planned = in_state("doing"), in_state("sprint")
    assigned = [card for card in planned + in_state("backlog") if card.story.owner]
    done = sorted(in_state("done"), key=lambda card: card.story.done_on or 0, reverse=True)
    return {
        "planned": planned,
        "seats": [
            Seat(
                developer,
                [card for card in doing if card.story.owner == developer.view.name],
                [card for card in assigned if card.story.owner == developer.view.name],
            )
            for developer in developers
        ],
        "done": _finished(done),
        "done_count": len(done),
        "done_earlier": done[DONE_SHOWN:],
    }


def _finished(done: list[Card]) -> list[tuple[StoryView | None, Item]]:
    """The latest stories, and every live feature, which has no story and stands above its last one."""
    entries: list[tuple[StoryView | None, Item]] = []
    live = set()
    for place, (story, item) in enumerate(done):
        if item.feature and item.feature.live_on and item.key not in live:
            live.add(item.key)
            entries.append((None, item))
        if place < DONE_SHOWN:
            entries.append((story, item))
    return entries


def _calendar(board: BoardView) -> list[list[Day]]:
    """The days of each sprint."""
    days = [Day(number, []) for number in range(1, board.days + 1)]
    for feature in board.features:
        if feature.deadline and not feature.deadline.result and feature.deadline.day <= board.days:
            days[feature.deadline.day - 1].due.append(feature.key)
    return [days[first : first + SPRINT_DAYS] for first in range(0, board.days, SPRINT_DAYS)]


def _next_dates(items: list[Item]) -> list[Item]:
    """A contract or a fine can lie far down the backlog, out of sight."""
    deadlines = [(item.feature.deadline, item) for item in items if item.feature and item.feature.deadline]
    deadlines.sort(key=lambda pair: pair[0].day)
    return [item for deadline, item in deadlines if not deadline.result]


def _review_of_last_sprint(board: BoardView) -> Review | None:
    """Only on the first day of the sprint that follows it."""
    if not board.is_sprint_start or board.sprint == 1:
        return None
    earned_before = (0, *board.earnings)[-SPRINT_DAYS - 1]
    first_day = board.day - SPRINT_DAYS
    shipped = [feature for feature in board.features if (feature.live_on or 0) >= first_day]
    return Review(board.earnings[-1] - earned_before, shipped)


def _days_planned(board: BoardView) -> float:
    return sum(days_open(story) for story in board.stories if story.state in ("sprint", "doing"))


def _burndown(board: BoardView) -> Chart:
    """Until the clock runs, it starts from the sprint as it is planned so far."""
    planned = sum(story.estimate for story in board.stories if story.state in ("sprint", "doing"))
    open_days = board.burndown or (planned,)
    steady = [open_days[0] * (1 - day / SPRINT_DAYS) for day in range(SPRINT_DAYS + 1)]
    return line_chart(
        {"steady": steady, "player": open_days},
        days=SPRINT_DAYS,
        days_before=(board.sprint - 1) * SPRINT_DAYS,
        label="{:g}".format,
        levels=3,
    )
