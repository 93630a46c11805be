"""The model plays whole episodes of the live game, and sees each result."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sprintboard.agents.completion import ContextOverflow
from sprintboard.agents.conversation import Chat, Conversation
from sprintboard.agents.local import prompt_tokens
from sprintboard.games.core.environment import Environment
from sprintboard.training.tokens import Exchange

if TYPE_CHECKING:
    from sprintboard.training.sampling import GroupModel

FORMAT_REWARD = 0.05


@dataclass(frozen=True, slots=True)
class Rollout:
    exchanges: list[Exchange]
    score: float
    replies: list[str]
    actions: list[dict[str, Any]]
    refused: int

    @property
    def reward(self) -> float:
        return self.score + FORMAT_REWARD * (1 - self.refused / len(self.actions))


def roll_out(
    model: "GroupModel", environments: Sequence[Environment], give_up_after: int = 0, most_tokens: int = 0
) -> list[Rollout]:
    """Plays them side by side. An episode takes its step as soon as its own reply ends.

    A stuck model writes the longest replies, and rarely recovers. So after `give_up_after` moves in a row
    that were refused or repeated the one before, or once it has written `most_tokens`, its last reply is
    sent for it. Scoring never does that.
    """
    episodes = [_episode(model, env, give_up_after, most_tokens) for env in environments]
    writing = {index: next(episode) for index, episode in enumerate(episodes)}
    rollouts: dict[int, Rollout] = {}
    while writing:
        model.advance(list(writing.values()))
        for index in [index for index, exchange in writing.items() if model.is_finished(exchange)]:
            try:
                writing[index] = next(episodes[index])
            except StopIteration as end:
                rollouts[index] = end.value
                del writing[index]
    return [rollouts[index] for index in range(len(episodes))]


def _episode(
    model: "GroupModel", env: Environment, give_up_after: int, most_tokens: int
) -> Generator[Exchange, None, Rollout]:
    """Yields each turn's exchange, and is resumed once its reply is written."""
    observation = env.reset()
    conversation = Conversation(env.game, observation)
    exchanges, replies, actions = [], [], []
    refused = stuck_moves = written = 0
    dropped: dict[str | None, int] = {}
    while not env.last.done:
        chat = conversation.ask(observation)
        if not (0 < give_up_after <= stuck_moves or 0 < most_tokens <= written):
            role = conversation.session.role
            earlier = dropped.get(role, 0) if chat.answers else 0
            prompt, dropped[role] = _prompt_that_fits(model, chat, earlier)
            exchanges.append(exchange := Exchange(prompt))
            yield exchange
            completion = model.completion(prompt, exchange.reply)
            written += len(exchange.reply)
        replies.append(completion.text)
        actions.append(conversation.answer(completion).action)
        observation = env.step(actions[-1]).observation
        refused += observation.error is not None
        is_stuck = observation.error is not None or actions[-2:-1] == actions[-1:]
        stuck_moves = stuck_moves + 1 if is_stuck else 0
    return Rollout(exchanges, env.grade().score, replies, actions, refused)


def _prompt_that_fits(model: "GroupModel", chat: Chat, dropped: int) -> tuple[list[int], int]:
    """The prompt, and how many earlier turns it leaves out, as the `llm` agent would."""
    while True:
        prompt = prompt_tokens(model.tokenizer, chat.messages(dropped))
        try:
            model.check_room(prompt)
        except ContextOverflow:
            if dropped >= len(chat.answers):
                raise
            dropped = chat.more_dropped(dropped)
        else:
            return prompt, dropped
