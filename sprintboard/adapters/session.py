"""One episode as text in and text out. MCP, TRL and the LLM player all play through this."""

from typing import Any

from sprintboard.adapters.replies import Reply, read_reply
from sprintboard.errors import SprintBoardError
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.players import action_in
from sprintboard.games.core.types import Observation


class TextSession:
    """Says what to show a text player, and turns what it writes into actions.

    It takes no step itself, so it serves an episode in memory and a stored one alike::

        session = TextSession(env.game, env.reset())
        while not env.last.done:
            action = session.read_move(input(session.message))
            session.observe(env.step(action).observation)
    """

    def __init__(self, game: AnyGame, observation: Observation) -> None:
        """`observation` must carry the instructions, as those of `env.reset()` and `env.observe()` do."""
        if not observation.instructions:
            raise SprintBoardError("A text session starts from an observation that has the instructions.")
        self.game = game
        self.observation = observation
        self.instructions = observation.instructions
        """The rules for the role that acts now, however many steps ago they were sent."""

    def observe(self, observation: Observation) -> None:
        self.observation = observation
        self.instructions = observation.instructions or self.instructions

    @property
    def role(self) -> str | None:
        """Who acts now, in a game with several roles."""
        return self.game.role(self.observation)

    @property
    def text(self) -> str:
        return self.observation.text

    @property
    def opening(self) -> str:
        """`text` as a chat's first message. Unless it ends on the form of a reply, small models ramble."""
        return f"{self.text}\n{self.game.opening_reminder(self.observation)}"

    @property
    def starts_afresh(self) -> bool:
        """Whether `text` and `instructions` are enough to play on, so that earlier turns can be dropped."""
        return self.game.starts_afresh(self.observation)

    @property
    def new_instructions(self) -> str:
        """The instructions at the start and when the role has just changed. Otherwise empty."""
        return self.observation.instructions

    @property
    def message(self) -> str:
        """All that the player needs now, for a framework that has no system prompt to put the rules in."""
        return f"{self.new_instructions}\n\n{self.text}" if self.new_instructions else self.text

    def read_move(self, move: str) -> dict[str, Any]:
        """The action in a text that is only a move, such as a tool's argument. No action is a bad move."""
        return action_in(move, self.game, self.observation)

    def read_reply(self, text: str, reasoning: str = "", *, cut_off: bool = False) -> Reply:
        """The action in a model's whole reply, which may reason first or use a code fence."""
        return read_reply(self.game, self.observation, text, reasoning, cut_off=cut_off)
