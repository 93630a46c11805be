"""An episode as chat messages. The `llm` agent, the trainer and the SFT export all build theirs here."""

from dataclasses import dataclass, field, replace

from sprintboard.adapters.replies import Reply
from sprintboard.adapters.session import TextSession
from sprintboard.agents.completion import Completion, Message
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.players import unusable
from sprintboard.games.core.playing import Transcript
from sprintboard.games.core.types import Observation

# Endpoints refuse an assistant message with no content.
NO_ANSWER = "(no answer)"
ONE_RESULT = "Your calls were read as one reply. See the first call's result."


@dataclass(slots=True)
class Chat:
    """What one role has been told and has answered. `answers[i]` answers `prompts[i]`."""

    system: str = ""
    prompts: list[str] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    calls: dict[int, Message] = field(default_factory=dict)
    """The answers that were tool calls, by turn."""

    def messages(self, dropped: int = 0) -> list[Message]:
        """The chat without `dropped` of its earlier turns. The first sets the scene, so it goes last."""
        latest = len(self.prompts) - 1
        kept_turns = [latest] if dropped >= latest else [0, *range(dropped + 1, latest + 1)]
        messages = [Message(role="system", content=self.system)]
        for turn in kept_turns:
            follows_gap = dropped > 0 and turn == dropped + 1
            note = f"({dropped} earlier turns are left out.)\n" if follows_gap else ""
            messages += _prompt_after(messages[-1], note + self.prompts[turn])
            if turn < len(self.answers):
                as_text = Message(role="assistant", content=self.answers[turn] or NO_ANSWER)
                messages.append(self.calls.get(turn, as_text))
        return messages

    def more_dropped(self, dropped: int) -> int:
        """Halving what is left takes few tries, and leaves room for the turns to come."""
        return dropped + max(1, (len(self.answers) - dropped) // 2)


def _prompt_after(previous: Message, text: str) -> list[Message]:
    """After tool calls an observation is their result, and endpoints want one for each call."""
    calls = previous.get("tool_calls")
    if not calls:
        return [Message(role="user", content=text)]
    return [
        Message(role="tool", tool_call_id=call["id"], content=ONE_RESULT if index else text)
        for index, call in enumerate(calls)
    ]


class Conversation:
    """A text session with its history. Call `ask` with each observation, then `answer` with the completion.

    Each role has a chat of its own, so that no role learns what only another was shown. An observation that
    starts afresh begins a new one, which keeps a long episode inside a model's context.
    """

    def __init__(self, game: AnyGame, first_observation: Observation) -> None:
        self.session = TextSession(game, first_observation)
        self.chats: dict[str | None, Chat] = {}
        """Each role's current chat."""
        self.all_chats: list[Chat] = []

    def ask(self, observation: Observation) -> Chat:
        """The acting role's chat, which now ends with this observation."""
        self.session.observe(observation)
        chat = self.chats.get(self.session.role)
        if chat is None or (self.session.starts_afresh and chat.answers):
            chat = self.chats[self.session.role] = Chat()
            self.all_chats.append(chat)
        chat.system = self.session.instructions
        # A prompt that an outage left unanswered is asked again, not added twice.
        chat.prompts[len(chat.answers) :] = [self.session.text if chat.answers else self.session.opening]
        return chat

    def answer(self, completion: Completion) -> Reply:
        """Reads the action. Later prompts repeat the answer, but not the reasoning before it."""
        reply = self.session.read_reply(completion.text, completion.reasoning, cut_off=completion.cut_off)
        if completion.fault:
            reply = replace(reply, action=dict(unusable(completion.fault)))
        chat = self.chats[self.session.role]
        if completion.call:
            chat.calls[len(chat.answers)] = completion.call
        chat.answers.append(reply.answer)
        return reply


def chats_of(game: AnyGame, transcript: Transcript, *, working: bool = False) -> list[list[Message]]:
    """An episode with no refused move as a model would have played it: a chat for each role and fresh start.

    With `working`, the replies also hold the game's step-by-step rationale.
    """
    observations = [transcript.first_observation, *(result.observation for result in transcript.results)]
    actions = [game.read_action(action) for action in transcript.actions]
    if working:
        replies = game.show_working(observations, actions)
    else:
        replies = [game.format_action(action) for action in actions]

    conversation = Conversation(game, transcript.first_observation)
    # The last observation has no reply.
    for observation, reply in zip(observations[:-1], replies, strict=True):
        conversation.ask(observation).answers.append(reply)
    return [chat.messages() for chat in conversation.all_chats]
