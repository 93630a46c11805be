"""Plays one episode in process."""

from sprintboard.agents.llm import LLMPlayer
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.players import Player
from sprintboard.games.core.playing import Transcript, play_out, play_scripted

__all__ = ["Transcript", "play"]


def play(env: Environment, agent: str | Player = "reference") -> Transcript:
    """Reset `env` and play it to the end with a named agent, or a function from observation to action."""
    if agent == "llm":
        # Imported here so that `import sprintboard` loads no HTTP client.
        from sprintboard.agents.endpoint import Endpoint

        agent = LLMPlayer(env.game, Endpoint.from_environment())
    if isinstance(agent, str):
        return play_scripted(env, agent)
    env.reset()
    return play_out(env, agent)
