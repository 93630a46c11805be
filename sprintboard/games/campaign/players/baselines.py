"""The scripted agents."""

from collections.abc import Mapping
from functools import partial
from random import Random

from sprintboard.games.campaign.players.oracle import oracle_moves
from sprintboard.games.campaign.players.orders import forecast_lines, step
from sprintboard.games.campaign.players.reference import Lead
from sprintboard.games.campaign.players.teaching import note_taker
from sprintboard.games.campaign.players.wits import FACE_VALUE, Wits
from sprintboard.games.campaign.views import CampaignObservation
from sprintboard.games.core.players import Player, PlayerFactory, Script


def thinking_with(wits: Wits) -> PlayerFactory:
    return lambda env, rng: Script(Lead(wits, rng).moves)


def _random(env: object, rng: Random) -> Player:
    def move(observation: CampaignObservation) -> dict[str, str]:
        board = observation.board
        keys = [story.key for story in board.stories if story.state != "done" and story.kind != "incident"]
        people = [developer.name for developer in board.team if developer.is_present]
        lines = forecast_lines({key: rng.random() for key in board.to_forecast if board.is_sprint_start})
        if keys:
            lines.append(f"RANK {' '.join(rng.sample(keys, min(len(keys), 3)))}")
        if keys and people and rng.random() < 0.3:
            lines.append(f"ASSIGN {rng.choice(keys)} {rng.choice(people)}")
        return step([*lines, "ADVANCE"])

    return move


PLAYERS: Mapping[str, PlayerFactory] = {
    "noop": lambda env, rng: lambda observation: step(["AUTOPILOT"]),
    "random": _random,
    "face_value": thinking_with(FACE_VALUE),
    "reference": thinking_with(Wits()),
    "note_taker": note_taker,
    "oracle": lambda env, rng: Script(partial(oracle_moves, env.scenario)),
}
