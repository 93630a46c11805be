"""A hint is what the reference player would do next. It knows only what the player can see."""

from random import Random

from sprintboard.games.campaign.play.phrases import money
from sprintboard.games.campaign.players.beliefs import Beliefs
from sprintboard.games.campaign.players.orders import forecast_lines
from sprintboard.games.campaign.players.reference import Lead
from sprintboard.games.campaign.players.wits import Wits
from sprintboard.games.campaign.views import BoardView
from sprintboard.words import listed

_GOALS_NAMED = 3


def hint(board: BoardView) -> str:
    lead, beliefs = Lead(Wits(), Random(0)), Beliefs(board, Wits())
    if questions := lead.questions(beliefs):
        return f"{questions[0]}. It may be among the best features, but only its sponsor vouches for it."
    if spikes := lead.spikes(beliefs):
        return f"{spikes[0]}. Its feature looks good, but this story could be far bigger than its estimate."

    lead.replan(board)
    assert lead.plan
    stories = {story.key: story for story in board.stories}
    features = {feature.key: feature for feature in board.features}
    last_stories = [stories[lead.imagination.keys[goal[-1]]] for goal in lead.plan.goals[:_GOALS_NAMED]]
    goals = [story.feature or story.key for story in last_stories]
    if left_out := [
        goal
        for goal in goals
        if any(
            stories[key].state == "backlog"
            for key in (features[goal].stories if goal in features else [goal])
        )
    ]:
        ranked = list(dict.fromkeys(s.feature or s.key for s in board.stories if s.kind != "incident"))
        if ranked[: len(goals)] != goals:
            reasons = [
                f"{goal} should earn about {money(round(beliefs.value(features[goal]).mean, -1))} a day"
                if goal in features
                else f"{goal} should save more than it costs"
                for goal in left_out
            ]
            return f"RANK {' '.join(goals)}. Going by the records and threads, {listed(reasons)}."

    missing = [key for key in board.to_forecast if key not in board.forecasts]
    if missing and board.is_sprint_start:
        line = forecast_lines({missing[0]: lead.forecast(board)[missing[0]]})[0]
        return f"{line}. That is how often it goes live when this sprint is played out with likely efforts."
    return (
        "ADVANCE. The top of the order looks right. Assigning stories to whoever is quick at them gains more."
    )
