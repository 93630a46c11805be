"""The GRPO phase, which goes on from the SFT adapter.

Each step plays groups until enough of them have not tied, and learns from those once. The rollouts are thus
always the present policy's, so there is no importance ratio to clip.
"""

from math import ceil
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import Any

from rich.progress import track

from sprintboard.games.core.seeding import derive_rng
from sprintboard.training.learner import Learner, Lesson, rate_at
from sprintboard.training.logs import append_lines, read_lines, write_lines
from sprintboard.training.processes import ProcessGroup
from sprintboard.training.rollouts import Rollout, roll_out
from sprintboard.training.sampling import GroupModel
from sprintboard.training.scoring import play_boards
from sprintboard.training.seeking import SignalSeeker, groups_of
from sprintboard.training.settings import Settings
from sprintboard.training.vllm import VllmEngine
from sprintboard.words import counted


def lessons_of(group: list[Rollout]) -> list[Lesson]:
    """Each reply weighs its rollout's reward less the group's mean.

    Nothing is divided by the spread or the length, which would favour near ties and long failures.
    """
    mean = fmean(rollout.reward for rollout in group)
    return [
        Lesson(chosen, (rollout.reward - mean) / len(group))
        for rollout in group
        for exchange in rollout.exchanges
        if (chosen := exchange.chosen_part()).reply
    ]


class Grpo:
    """Trains in `folder`, going on from the checkpoint there if there is one."""

    def __init__(
        self,
        settings: Settings,
        tokenizer: Any,
        adapter: Path,
        reply_tokens: int,
        folder: Path,
        processes: ProcessGroup,
    ) -> None:
        self._settings = settings
        self._tokenizer = tokenizer
        self._reply_tokens = reply_tokens
        self._folder = folder
        self._processes = processes
        self._learner = Learner.load(adapter, folder, processes)
        self._vllm = (
            VllmEngine(self._learner.network, tokenizer, settings, reply_tokens) if settings.vllm else None
        )
        # What came after the checkpoint is forgotten, and played again.
        steps_taken = len(self._learner.log)
        self._rollouts = [one for one in read_lines(folder / "rollouts.jsonl") if one["step"] < steps_taken]
        self._validation = [
            one for one in read_lines(folder / "validation.jsonl") if one["step"] <= steps_taken
        ]
        if processes.is_first:
            write_lines(folder / "rollouts.jsonl", self._rollouts)
        self._seeker = SignalSeeker(settings)
        for group in groups_of(self._rollouts):
            self._seeker.record(group)

    def train(self) -> None:
        settings, learner = self._settings, self._learner
        steps = range(len(learner.log), settings.grpo_steps)
        self._validate_if_due()
        for step in track(steps, "GRPO", disable=not self._processes.is_first):
            self._take_step(step)
            if (step + 1) % settings.save_every == 0:
                learner.save_checkpoint()
            self._validate_if_due()
        learner.finish(self._tokenizer)

    def _take_step(self, step: int) -> None:
        started, played_before = process_time(), self._seeker.groups_played
        temperature = self._seeker.temperature
        model = self._sampling_model(step, temperature)
        lessons: list[Lesson] = []
        useful = 0
        while (missing := self._settings.grpo_groups * self._processes.size - useful) > 0:
            self._seeker.check()
            groups = self._play_groups(model, step, ceil(missing / self._processes.size))
            kept = [group for group in groups if not self._is_tied(group)]
            lessons += [lesson for group in kept for lesson in lessons_of(group)]
            useful += round(self._processes.total(len(kept)))
        rate = rate_at(self._settings.grpo_rate, step / self._settings.grpo_steps)
        self._learner.learn(lessons, rate, temperature, self._settings.min_p)
        played = self._seeker.groups_played - played_before
        reward = fmean(entry["reward"] for entry in self._rollouts if entry["step"] == step)
        self._learner.log.append(
            {
                "step": step + 1,
                "reward": reward,
                "useful_share": useful / played,
                "temperature": temperature,
                "cpu_seconds": self._processes.total(process_time() - started),
            }
        )
        self._processes.say(
            f"GRPO step {step + 1} of {self._settings.grpo_steps}: reward {reward:.2f}, "
            f"{useful} of {counted(played, 'group')} gave a gradient, temperature {temperature:g}"
        )

    def _sampling_model(self, step: int, temperature: float) -> GroupModel:
        if self._vllm:
            return self._vllm.model(temperature)
        return GroupModel(
            self._learner.network,
            self._tokenizer,
            max_tokens=self._reply_tokens,
            temperature=temperature,
            min_p=self._settings.min_p,
            rng=derive_rng("rollouts", self._settings.seed, step, self._processes.rank),
        )

    def _play_groups(self, model: GroupModel, step: int, count: int) -> list[list[Rollout]]:
        """Each process plays `count` groups of its own at once, and learns of all the others'."""
        settings, size = self._settings, self._settings.grpo_group
        offsets = range(self._processes.rank * count, (self._processes.rank + 1) * count)
        boards = [self._seeker.board(offset) for offset in offsets]
        environments = [
            settings.environment(task_id, "train", seed) for task_id, seed in boards for _ in range(size)
        ]
        rollouts = roll_out(model, environments, settings.give_up_after, settings.rollout_tokens)
        groups = [rollouts[start : start + size] for start in range(0, len(rollouts), size)]
        entries = []
        for offset, board, group in zip(offsets, boards, groups, strict=True):
            number = self._seeker.groups_played + offset
            about = {"group": str(number), **board._asdict(), "step": step, "dropped": self._is_tied(group)}
            entries += [about | {"score": one.score, "reward": one.reward} for one in group]
        self._record(self._processes.gather(entries))
        return groups

    def _is_tied(self, group: list[Rollout]) -> bool:
        rewards = [rollout.reward for rollout in group]
        return max(rewards) - min(rewards) < self._settings.least_spread

    def _record(self, entries: list[dict[str, Any]]) -> None:
        for group in groups_of(entries):
            self._seeker.record(group)
        self._rollouts += entries
        if self._processes.is_first:
            append_lines(self._folder / "rollouts.jsonl", entries)

    def _validate_if_due(self) -> None:
        settings, step = self._settings, len(self._learner.log)
        is_due = settings.validation_boards and (
            step % settings.validate_every == 0 or step == settings.grpo_steps
        )
        if not is_due or any(entry["step"] == step for entry in self._validation):
            return
        model = GroupModel(self._learner.network, self._tokenizer, max_tokens=self._reply_tokens)
        own = settings.boards(settings.validation_boards)[self._processes.rank :: self._processes.size]
        episodes = play_boards(settings, model, "validation", own)
        scores = self._processes.gather([episode["score"] for episode in episodes])
        self._validation.append({"step": step, "mean": fmean(scores), "boards": len(scores)})
        if self._processes.is_first:
            write_lines(self._folder / "validation.jsonl", self._validation)
        self._processes.say(
            f"Validation at step {step}: {fmean(scores):.3f} on {counted(len(scores), 'board')}"
        )
