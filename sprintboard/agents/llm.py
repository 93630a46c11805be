"""The player that asks a language model for every move."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sprintboard.adapters.replies import Reply
from sprintboard.agents.completion import (
    Completion,
    ContextOverflow,
    Message,
    Model,
    ModelError,
    ReplyCutShort,
    RequestRefused,
)
from sprintboard.agents.conversation import Chat, Conversation
from sprintboard.agents.truncation import TruncationWatch
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.types import Observation


@dataclass(frozen=True, slots=True)
class Turn:
    """One exchange with the model."""

    role: str | None
    system: str
    dropped: int
    """How many earlier turns were left out of the prompt to fit the model's context."""
    completion: Completion
    reply: Reply
    truncated: bool = False
    """The server left out part of the prompt, and did not say so."""


class LLMPlayer:
    """Plays one episode. A reply with no action is a bad move, and no reply at all is a `ModelError`."""

    def __init__(self, game: AnyGame, model: Model, role_models: Mapping[str, Model] | None = None) -> None:
        self.turns: list[Turn] = []
        self._game = game
        self._model = model
        self._role_models = role_models or {}
        self._conversation: Conversation | None = None
        self._dropped_by_role: defaultdict[str | None, int] = defaultdict(int)
        self._watches: defaultdict[str | None, TruncationWatch] = defaultdict(TruncationWatch)
        self._reply_caps: dict[str | None, int] = {}

    def __call__(self, observation: Observation) -> dict[str, Any]:
        conversation = self._conversation_from(observation)
        chat = conversation.ask(observation)
        return self._record(conversation, self._complete(conversation.session.role, chat))

    def replay_turn(self, observation: Observation, completion: Completion, dropped: int) -> dict[str, Any]:
        """Takes a stored completion in place of the model's, so that an interrupted episode can go on."""
        conversation = self._conversation_from(observation)
        conversation.ask(observation)
        self._dropped_by_role[conversation.session.role] = dropped
        return self._record(conversation, completion)

    def _conversation_from(self, observation: Observation) -> Conversation:
        """The conversation starts with the first observation that the player is shown."""
        if self._conversation is None:
            self._conversation = Conversation(self._game, observation)
        return self._conversation

    def _complete(self, role: str | None, chat: Chat) -> Completion:
        """Asks the model, leaving out more of the earlier turns until the prompt fits."""
        model = self._role_models.get(role or "", self._model)
        if not chat.answers:
            self._dropped_by_role[role] = 0
        cut_short: dict[int, Completion] = {}
        while True:
            dropped = self._dropped_by_role[role]
            try:
                return model(chat.messages(dropped))
            except ContextOverflow as error:
                remaining = len(chat.answers) - dropped
                if isinstance(error, ReplyCutShort):
                    cut_short[dropped] = error.completion
                    if error.completion.completion_tokens == self._reply_caps.get(role, -1):
                        remaining = 0
                if remaining > 0:
                    if isinstance(error, RequestRefused):
                        _confirm_overflow(model, chat.messages(dropped), error)
                    self._dropped_by_role[role] = chat.more_dropped(dropped)
                elif isinstance(error, ReplyCutShort):
                    # More room did not help, so the reply was too long. The first try stands.
                    self._note_reply_cap(role, list(cut_short.values()))
                    self._dropped_by_role[role] = min(cut_short)
                    return cut_short[min(cut_short)]
                elif isinstance(error, RequestRefused):
                    raise
                else:
                    raise ContextOverflow(
                        f"The instructions and one observation alone overflow the model's context. {error}"
                    ) from error

    def _note_reply_cap(self, role: str | None, tries: list[Completion]) -> None:
        """Replies that stop at one length whatever the prompt met the server's cap. It is paid for once."""
        written = tries[0].completion_tokens
        if written and len(tries) > 1 and all(one.completion_tokens == written for one in tries):
            self._reply_caps[role] = written

    def _record(self, conversation: Conversation, completion: Completion) -> dict[str, Any]:
        session = conversation.session
        dropped = self._dropped_by_role[session.role]
        prompt = conversation.chats[session.role].messages(dropped)
        truncated = self._watches[session.role].was_truncated(prompt, completion.prompt_tokens)
        reply = conversation.answer(completion)
        self.turns.append(Turn(session.role, session.instructions, dropped, completion, reply, truncated))
        return reply.action


def _confirm_overflow(model: Model, refused: Sequence[Message], refusal: RequestRefused) -> None:
    """A refusal with no code may be a filter or a fault, which must not cost the model its history."""
    try:
        model([_filler_for(message) for message in refused])
    except ContextOverflow:
        return
    raise ModelError(f"A request was refused, though a longer one was accepted. {refusal}") from refusal


def _filler_for(message: Message) -> Message:
    """Says nothing, in more bytes than the message has, and in digits, which take more tokens than words."""
    size = len(json.dumps(message))
    role = "user" if message["role"] == "tool" else message["role"]
    return Message(role=role, content=f"{'1 ' * (size // 2)}Reply with the word OK.")
