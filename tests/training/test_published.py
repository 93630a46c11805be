"""The manual's training figures follow from the published episodes, and those from the game."""

import json
import re

import pytest

import sprintboard
from sprintboard.adapters.session import TextSession
from sprintboard.training.logs import read_lines
from sprintboard.training.report import summarise
from sprintboard.training.settings import choose_settings
from tests.support import ROOT

CPU = choose_settings("cpu", {})
EPISODES = [episode for file in ROOT.glob("docs/results/training*.jsonl") for episode in read_lines(file)]


@pytest.mark.parametrize("stage", ["base", "sft", "grpo", "control"])
def test_a_stage_played_the_presets_test_boards_and_its_replies_earn_its_scores(stage):
    episodes = [episode for episode in EPISODES if episode["stage"] == stage]
    assert [(one["task_id"], one["seed"]) for one in episodes] == CPU.scored_boards(stage)
    for episode in episodes:
        assert episode.items() >= CPU.versions().model_dump().items()
        env = sprintboard.make("sprint", episode["task_id"], seed=episode["seed"], split="test", mode="exam")
        session, refused = TextSession(env.game, env.reset()), 0
        for reply, action in zip(episode["replies"], episode["actions"], strict=True):
            # The text alone does not say whether the token limit cut it off.
            assert action in [session.read_reply(reply, cut_off=cut_off).action for cut_off in (False, True)]
            observation = env.step(action).observation
            session.observe(observation)
            refused += observation.error is not None
        assert (env.grade().score, refused) == (episode["score"], episode["refused"])


def test_the_manuals_table_follows_from_the_episodes():
    summary = summarise(EPISODES)
    page = (ROOT / "docs/training.md").read_text()
    rows = re.findall(r"^\| (base|SFT|GRPO|control) \| (.*?) \| [^|]*\|$", page, re.MULTILINE)
    score = "{boards} | {mean:.3f} ({ci95[0]:.3f} to {ci95[1]:.3f}) | {valid:.0%}"
    gains = {
        stage: "{mean:+.3f} ({ci95[0]:+.3f} to {ci95[1]:+.3f})".format(**gain)
        for stage, gain in summary["gains"].items()
    }
    assert {stage.lower(): figures for stage, figures in rows} == {
        stage: f"{score.format(**figures)} | {gains.get(stage, '')}"
        for stage, figures in summary["stages"].items()
    }


def test_the_notebooks_saved_output_is_what_its_last_cell_prints(monkeypatch, tmp_path, capsys):
    notebook = json.loads((ROOT / "notebooks/train.ipynb").read_text())
    *_, cell = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    (tmp_path / "SprintBoard").symlink_to(ROOT)
    monkeypatch.chdir(tmp_path)
    exec("".join(cell["source"]), {})
    [saved] = cell["outputs"]
    assert capsys.readouterr().out == "".join(saved["text"])
