"""A finished run's figures and curves, worked out from its logs and never copied from its summary."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import isclose, isfinite
from statistics import fmean
from typing import Self

from pydantic import BaseModel, Field

from sprintboard.errors import InvalidInput
from sprintboard.stats import interval
from sprintboard.training.folder import STAGES, Folder, LoggedEpisode, LoggedLoss, LoggedRollout, Stage
from sprintboard.words import counted

# Scores that differ by less are the same score, added up in another order.
TOLERANCE = 1e-9

Curve = list[tuple[int, float]]


class MeanScore(BaseModel):
    boards: int
    mean: float
    ci95: tuple[float, float] | None

    @classmethod
    def of(cls, episodes: Sequence[LoggedEpisode]) -> Self:
        scores = [episode.score for episode in episodes]
        return cls(boards=len(scores), mean=fmean(scores), ci95=interval(scores))


class PairedGain(MeanScore):
    """One stage's score less another's, on the boards that both played."""

    wins: int
    ties: int
    losses: int

    @property
    def spread(self) -> tuple[float, float] | None:
        """The interval, unless every board gained the same, which leaves it with no width to show."""
        return self.ci95 if self.ci95 and self.ci95[0] != self.ci95[1] else None


class StageFigures(MeanScore):
    valid: float = Field(description="The share of its moves that the game accepted.")
    tasks: dict[str, MeanScore]
    gain: PairedGain | None = Field(description="Over sft, for the stages that went on from it.")
    cpu_seconds: float | None


class TrainingFigures(BaseModel):
    stages: dict[Stage, StageFigures]
    grpo_over_control: PairedGain | None
    groups: int = Field(description="The groups of rollouts that GRPO played.")
    untied_groups: int = Field(description="Those whose rewards differed, and so gave a gradient.")


class TrainingCurves(BaseModel):
    """Each is a list of [step, value], and is empty if the run did not log it."""

    sft_loss: Curve
    control_loss: Curve
    reward: Curve = Field(description="The mean of all of a step's rollouts, tied groups included.")
    untied_share: Curve = Field(description="The share of a step's groups that gave a gradient.")
    validation: Curve = Field(description="The mean score on validation boards. Step 0 is sft.")
    diverged_steps: int = Field(description="Steps whose loss was not a finite number. They have no point.")


def figures_of(folder: Folder) -> TrainingFigures:
    """Raises `InvalidInput` if the episodes do not bear out the summary."""
    played = _by_stage(folder.episodes)
    stages = stages_of(folder.episodes, folder.summary.cpu_seconds)
    _check_summary(folder, stages)
    groups = [group for step in _groups_by_step(folder).values() for group in step]
    return TrainingFigures(
        stages=stages,
        grpo_over_control=_gain(played["grpo"], played["control"]),
        groups=len(groups),
        untied_groups=sum(map(_is_untied, groups)),
    )


def curves_of(folder: Folder) -> TrainingCurves:
    steps = _groups_by_step(folder).items()
    losses = [entry.loss for log in folder.losses.values() for entry in log]
    return TrainingCurves(
        sft_loss=_loss_curve(folder.losses["sft"]),
        control_loss=_loss_curve(folder.losses["control"]),
        reward=[(step, fmean(one.reward for group in groups for one in group)) for step, groups in steps],
        untied_share=[(step, fmean(map(_is_untied, groups))) for step, groups in steps],
        validation=sorted({entry.step: entry.mean for entry in folder.validations}.items()),
        diverged_steps=sum(loss is not None and not isfinite(loss) for loss in losses),
    )


def stages_of(
    episodes: Sequence[LoggedEpisode], cpu_seconds: Mapping[str, float | None]
) -> dict[Stage, StageFigures]:
    """The figures of each stage that has episodes."""
    played = _by_stage(episodes)
    return {stage: _stage_figures(stage, played, cpu_seconds.get(stage)) for stage in STAGES if played[stage]}


def _by_stage(episodes: Sequence[LoggedEpisode]) -> dict[Stage, list[LoggedEpisode]]:
    return {stage: [one for one in episodes if one.stage == stage] for stage in STAGES}


def _stage_figures(
    stage: Stage, played: Mapping[Stage, list[LoggedEpisode]], cpu_seconds: float | None
) -> StageFigures:
    episodes = played[stage]
    by_task = defaultdict(list)
    for episode in episodes:
        by_task[episode.task_id].append(episode)
    return StageFigures(
        **dict(MeanScore.of(episodes)),
        valid=1 - sum(one.refused for one in episodes) / sum(len(one.actions) for one in episodes),
        tasks={task_id: MeanScore.of(of_task) for task_id, of_task in by_task.items()},
        gain=_gain(episodes, played["sft"]) if stage in ("control", "grpo") else None,
        cpu_seconds=cpu_seconds,
    )


def _gain(after: Sequence[LoggedEpisode], before: Sequence[LoggedEpisode]) -> PairedGain | None:
    earlier = {episode.board: episode.score for episode in before}
    gaps = [episode.score - earlier[episode.board] for episode in after if episode.board in earlier]
    if not gaps:
        return None
    wins, losses = sum(gap > TOLERANCE for gap in gaps), sum(gap < -TOLERANCE for gap in gaps)
    return PairedGain(
        boards=len(gaps),
        mean=fmean(gaps),
        ci95=interval(gaps, low=-1),
        wins=wins,
        ties=len(gaps) - wins - losses,
        losses=losses,
    )


def _check_summary(folder: Folder, stages: Mapping[Stage, StageFigures]) -> None:
    for stage in STAGES:
        claimed, found = folder.summary.stages.get(stage), stages.get(stage)
        claimed_boards, found_boards = (one.boards if one else 0 for one in (claimed, found))
        if claimed_boards != found_boards:
            raise InvalidInput(
                f"In {folder.path}, summary.json gives the {stage} stage {counted(claimed_boards, 'board')}, "
                f"but the logs hold {found_boards}. Copy the whole folder, or run `sprintboard train` again."
            )
        if claimed and found and not isclose(claimed.mean, found.mean, abs_tol=TOLERANCE):
            raise InvalidInput(
                f"In {folder.path}, summary.json gives the {stage} stage a mean of {claimed.mean:.10g}, "
                f"but its episodes have {found.mean:.10g}."
            )


def _groups_by_step(folder: Folder) -> dict[int, list[list[LoggedRollout]]]:
    """The log counts steps from 0, and the curves, like the trainer's own, from 1."""
    steps: defaultdict[int, dict[str | int, list[LoggedRollout]]] = defaultdict(dict)
    for rollout in folder.rollouts:
        steps[rollout.step + 1].setdefault(rollout.group, []).append(rollout)
    return {step: list(steps[step].values()) for step in sorted(steps)}


def _is_untied(group: Sequence[LoggedRollout]) -> bool:
    rewards = [rollout.reward for rollout in group]
    return max(rewards) - min(rewards) > TOLERANCE and not group[0].dropped


def _loss_curve(log: Sequence[LoggedLoss]) -> Curve:
    points = {one.step: one.loss for one in log if one.step is not None and one.loss is not None}
    return sorted((step, loss) for step, loss in points.items() if isfinite(loss))
