"""The best fixed routine found with the source open. It reads no text, no record and no claim."""

from sprintboard.games.campaign.players.orders import forecast_lines, step
from sprintboard.games.campaign.views import BoardView, CampaignObservation, FeatureView, StoryView
from sprintboard.games.core.players import Moves

_VALUE_PER_ESTIMATED_DAY = 55
_KEPT_IF_OVERRUN = 8
"""A story that overruns is put down unless its feature is among this many at the top."""


def long_checklist(observation: CampaignObservation) -> Moves[CampaignObservation]:
    while True:
        board = observation.board
        features = [feature for feature in board.features if feature.live_on is None]
        keys = [feature.key for feature in sorted(features, key=lambda each: -_promise(each, board))]
        precautions = [s.key for s in board.stories if s.kind == "precaution" and s.state != "done"]
        overruns = [
            story.key
            for story in board.stories
            if story.state == "doing" and (story.left or 0) >= 3 and story.feature in keys[_KEPT_IF_OVERRUN:]
        ]
        commands = {"RANK": [*precautions, *keys], "UNASSIGN": overruns}
        lines = [f"{verb} {' '.join(ids)}" for verb, ids in commands.items() if ids]
        if board.is_sprint_start:
            board = (yield step(lines or ["VIEW_SPRINT"])).board
            lines = forecast_lines({key: _chance(key, board) for key in board.to_forecast})
        observation = yield step([*lines, "ADVANCE"])


def _promise(feature: FeatureView, board: BoardView) -> float:
    stories = [story for story in board.stories if story.feature == feature.key]
    unfinished = [story for story in stories if story.state != "done"]
    days = [_days_left(story, board) for story in unfinished]
    paid_days = max(1, board.days + board.tail_days - board.day - 8)
    value = float(_VALUE_PER_ESTIMATED_DAY * sum(story.estimate for story in stories) * paid_days)
    if (deadline := feature.deadline) and deadline.day - board.day + 1 >= 0.8 * max(days):
        value += deadline.amount
    if any(story.supplier and not story.supplier.has_delivered for story in unfinished):
        value *= 0.3
    if max(days) > board.days + 1 - board.day:
        value *= 0.05
    return float(value / sum(days) ** 1.3)


def _days_left(story: StoryView, board: BoardView) -> float:
    debt = next((module.debt for module in board.modules if module.name == story.module), 1)
    return story.left or max(0.5, 0.9 * story.estimate * debt - story.spent)


def _chance(feature: str, board: BoardView) -> float:
    states = {story.state for story in board.stories if story.feature == feature} - {"done"}
    return 0.85 if states == {"doing"} else 0.15 if "backlog" in states else 0.45
