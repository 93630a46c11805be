"""GRPO's rollouts: the model plays whole episodes of the live game, and sees each result."""

import json
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from accelerate.utils import gather_object

from sprintboard.agents.conversation import Conversation
from sprintboard.agents.local import LocalModel
from sprintboard.games.core.curriculum import Curriculum
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.seeding import derive_rng
from sprintboard.training.logs import read_lines, write_lines
from sprintboard.training.settings import Settings
from sprintboard.training.tokens import TokenChat

FORMAT_REWARD = 0.05


@dataclass(frozen=True, slots=True)
class Rollout:
    chats: list[TokenChat]
    """One for each role that acted, and another wherever the game starts afresh or the context is full."""
    score: float
    valid_share: float

    @property
    def reward(self) -> float:
        return self.score + FORMAT_REWARD * self.valid_share


def roll_out(model: LocalModel, env: Environment) -> Rollout:
    observation = env.reset()
    conversation = Conversation(env.game, observation)
    session = conversation.session
    chats: list[TokenChat] = []
    current: dict[str | None, TokenChat] = {}
    moves_were_valid = []
    while not env.last.done:
        is_new = not conversation.ask(observation).answers
        chat = None if is_new else _continued(current[session.role], session.text, model)
        if chat is None:
            chat = current[session.role] = TokenChat(model.tokenizer)
            chat.add_prompt(session.instructions, session.opening)
            chats.append(chat)
        tokens = model.sample(chat.ids)
        reply = conversation.answer(model.completion(chat.ids, tokens))
        chat.add_reply(tokens)
        observation = env.step(reply.action).observation
        moves_were_valid.append(observation.error is None)
    return Rollout(chats, env.grade().score, fmean(moves_were_valid))


def _continued(chat: TokenChat, text: str, model: LocalModel) -> TokenChat | None:
    """The chat with one more prompt. None, and no change, if that would leave no room for a reply."""
    length = len(chat.ids)
    chat.add_prompt("", text)
    if len(chat.ids) + model.max_tokens <= model.context_length:
        return chat
    del chat.ids[length:], chat.mask[length:]
    return None


class RolloutFunction:
    """TRL's `rollout_func`. Each prompt is only a group's number: its board is drawn when it is played."""

    def __init__(self, settings: Settings, reply_tokens: int, log: Path) -> None:
        self._settings = settings
        self._reply_tokens = reply_tokens
        self._log = log
        self._curriculum: Curriculum | None = None

    def __call__(self, prompts: list[str], trainer: Any) -> dict[str, Any]:
        step = trainer.state.global_step
        is_main_process = trainer.is_world_process_zero()
        if self._curriculum is None:
            self._curriculum = self._restore_curriculum(step, rewrite_log=is_main_process)

        network = trainer.accelerator.unwrap_model(trainer.model)
        model = LocalModel(
            network,
            trainer.processing_class,
            max_tokens=self._reply_tokens,
            temperature=self._settings.temperature,
        )
        network.eval()
        played = [self._play(model, group, self._curriculum.mix()) for group in prompts]
        network.train()

        # Every process learns of all the scores, so that all of them draw the same board for a group.
        entries = gather_object([entry | {"step": step} for entry, _ in played])
        for entry in entries:
            self._curriculum.record(entry["task_id"], entry["score"])
        if is_main_process:
            with self._log.open("a") as file:
                file.writelines(json.dumps(entry) + "\n" for entry in entries)
        return _as_trl_batch(played)

    def _play(self, model: LocalModel, group: str, mix: dict[str, float]) -> tuple[dict[str, Any], TokenChat]:
        """One rollout's log entry, and the chat to train on."""
        rng = derive_rng("grpo", self._settings.seed, group)
        [task_id] = rng.choices(list(mix), weights=list(mix.values()))
        seed = self._settings.first_grpo_seed + int(group)
        rollout = roll_out(model, self._settings.environment(task_id, "train", seed))
        entry = {
            "group": group,
            "task_id": task_id,
            "seed": seed,
            "score": rollout.score,
            "reward": rollout.reward,
        }
        # A rollout is one sequence, so of an episode with several chats each group trains one.
        return entry, rollout.chats[int(group) % len(rollout.chats)]

    def _restore_curriculum(self, step: int, *, rewrite_log: bool) -> Curriculum:
        """The curriculum as it was at the checkpoint. Rollouts that came after it are forgotten."""
        kept = [entry for entry in read_lines(self._log) if entry["step"] < step]
        if rewrite_log:
            write_lines(self._log, kept)
        curriculum = Curriculum(self._settings.task_list())
        for entry in kept:
            curriculum.record(entry["task_id"], entry["score"])
        return curriculum


def _as_trl_batch(played: list[tuple[dict[str, Any], TokenChat]]) -> dict[str, Any]:
    """To TRL, all from the first reply on is the completion, and `env_mask` marks the model's part of it."""
    batch: dict[str, Any] = {"prompt_ids": [], "completion_ids": [], "env_mask": [], "episode_rewards": []}
    for entry, chat in played:
        first_reply = chat.mask.index(1)
        batch["prompt_ids"].append(chat.ids[:first_reply])
        batch["completion_ids"].append(chat.ids[first_reply:])
        batch["env_mask"].append(chat.mask[first_reply:])
        batch["episode_rewards"].append(entry["reward"])
    return batch | {"logprobs": None}
