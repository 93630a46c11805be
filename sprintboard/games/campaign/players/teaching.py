"""Play for a language model to learn from. A model sees one sprint at a time, so this player takes notes."""

from math import exp
from random import Random

from sprintboard.games.campaign.play.phrases import money
from sprintboard.games.campaign.players.beliefs import Beliefs
from sprintboard.games.campaign.players.orders import step
from sprintboard.games.campaign.players.reference import Lead
from sprintboard.games.campaign.players.wits import Wits
from sprintboard.games.campaign.views import BoardView, CampaignObservation, FeatureView
from sprintboard.games.core.players import Player, Script

_MAX_NOTE = 600
_FEATURES_WEIGHED = 4


def note_taker(env: object, rng: Random) -> Player:
    """The reference player's decisions, with the looking and the notes that a text player needs for them."""
    lead = Script(Lead(Wits(), rng).moves)

    def move(observation: CampaignObservation) -> dict[str, str]:
        board = observation.board
        if observation.starts_afresh and board.sprint > 1:
            return step(["VIEW_FEATURE"])
        *lines, last = dict(lead(observation))["command"].splitlines()
        if last == "ADVANCE" and board.is_sprint_start and board.sprint < board.sprints:
            lines.append(f"NOTE {_lessons(Beliefs(board, Wits()))[:_MAX_NOTE]}")
        return step([*lines, last])

    return move


def _lessons(beliefs: Beliefs) -> str:
    biases = ", ".join(f"{name} x{exp(bias.centre):.1f}" for name, bias in beliefs.biases.items())
    paces = "; ".join(
        developer.name
        + "".join(f" {skill} {beliefs.pace(developer, skill).mean:.1f}" for skill in developer.skills)
        for developer in beliefs.board.team
    )
    return f"Sprint {beliefs.board.sprint}. Bias: {biases}. Pace: {paces}."


def with_working(board: BoardView, command: str) -> str:
    """The commands, after a line on each feature that they rank or inquire about."""
    owners = {story.key: story.feature for story in board.stories}
    lines = [line.split() for line in command.splitlines()]
    words = (word for line in lines if line and line[0] in ("RANK", "ASK", "SPIKE") for word in line[1:])
    named = dict.fromkeys(owners.get(word, word) for word in words)
    features, beliefs = {feature.key: feature for feature in board.features}, Beliefs(board, Wits())
    weighed = [_weigh(features[key], beliefs) for key in named if key in features]
    return "\n".join([*weighed[:_FEATURES_WEIGHED], command])


def _weigh(feature: FeatureView, beliefs: Beliefs) -> str:
    stories = [story for story in beliefs.board.stories if story.feature == feature.key and not story.done_on]
    return (
        f"For {feature.key}, {feature.sponsor} claims {money(feature.claim)}. "
        f"I expect {money(round(beliefs.value(feature).mean, -1))} a day, "
        f"for {sum(beliefs.effort(story).mean for story in stories):.0f} days' work."
    )
