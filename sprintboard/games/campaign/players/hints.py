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
        feature = questions[0].split()[-1]
        return f"{questions[0]}. {feature} may be among the best, but only its sponsor vouches for it."
    if spikes := lead.spikes(beliefs):
        key = spikes[0].split()[-1]
        return f"{spikes[0]}. Its feature looks good, but {key} could be far bigger than its estimate."

    lead.replan(board)
    assert lead.plan
    stories = {story.key: story for story in board.stories}
    features = {feature.key: feature for feature in board.features}
    last_stories = [stories[lead.imagination.keys[goal[-1]]] for goal in lead.plan.goals[:_GOALS_NAMED]]
    goals = list(dict.fromkeys(story.feature or story.key for story in last_stories))
    wanted = [key for goal in goals for key in (features[goal].stories if goal in features else [goal])]
    if any(stories[key].state == "backlog" for key in wanted):
        ranked = list(dict.fromkeys(s.feature or s.key for s in board.stories if s.kind != "incident"))
        if ranked[: len(goals)] != goals:
            reasons = [
                f"{goal} should earn about {money(round(beliefs.value(features[goal]).mean, -1))} a day"
                if goal in features
                else f"{goal} should save more than it costs"
                for goal in goals
            ]
            return f"RANK {' '.join(goals)}. Going by the records and threads, {listed(reasons)}."

    missing = [key for key in board.to_forecast if key not in board.forecasts]
    if missing and board.is_sprint_start:
        line = forecast_lines({missing[0]: lead.forecast(board)[missing[0]]})[0]
        return f"{line}. That is how often {missing[0]} goes live when this sprint is played out many times."
    return (
        "ADVANCE. The top of the order looks right, and nothing more is worth asking, so let the team work."
    )
