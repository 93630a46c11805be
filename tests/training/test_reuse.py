import pytest

from sprintboard.errors import InvalidInput
from sprintboard.training.logs import read_lines, write_lines
from sprintboard.training.output import record_settings
from sprintboard.training.pipeline import train
from sprintboard.training.reuse import Reuse
from sprintboard.training.settings import choose_settings
from tests.evaluation.support import raise_version


def settings(**changes):
    return choose_settings("cpu", {"eval_boards": 2, "base_boards": 1} | changes)


@pytest.fixture
def earlier(tmp_path):
    folder, chosen = tmp_path / "earlier", settings()
    record_settings(folder, chosen)
    for phase in chosen.phases:
        (folder / phase).mkdir()
        (folder / phase / "log.json").write_text("[]")
    episodes = [
        {"stage": stage, "task_id": task_id, "seed": seed}
        for stage in ("base", *chosen.phases)
        for task_id, seed in chosen.scored_boards(stage)
    ]
    write_lines(folder / "episodes.jsonl", episodes)
    return folder


@pytest.mark.parametrize(
    ("changes", "phases", "scored"),
    [
        ({"control": True}, "sft grpo", "base sft sft grpo grpo"),
        ({"eval_boards": 1}, "sft grpo", "base sft grpo"),
        ({"eval_seed": 1000}, "sft grpo", ""),
        ({"split": "validation"}, "sft grpo", ""),
        ({"temperature": 1.3}, "sft", "base sft sft"),
        ({"grpo_steps": 160}, "sft", "base sft sft"),
        ({"reply_tokens": 100}, "sft", ""),
    ],
)
def test_only_what_the_changes_leave_alone_is_copied(earlier, tmp_path, changes, phases, scored):
    output, chosen = tmp_path / "new", settings(**changes)
    Reuse.find(earlier, chosen).copy_to(output, chosen)
    assert {log.parent.name for log in output.glob("*/log.json")} == set(phases.split())
    assert [episode["stage"] for episode in read_lines(output / "episodes.jsonl")] == scored.split()


def test_it_says_why_grpo_is_not_reused(earlier):
    assert str(Reuse.find(earlier, settings(control=True))) == f"Reusing sft, grpo from {earlier}."
    assert "that run had another grpo_group (6, not 4)" in str(Reuse.find(earlier, settings(grpo_group=4)))
    with pytest.raises(InvalidInput, match="no such folder"):
        Reuse.find(earlier / "mistyped", settings())


def test_other_tasks_do_not_inherit_the_presets_limit_on_a_rollout():
    assert (settings().rollout_tokens, settings(game="grooming").rollout_tokens) == (650, 0)
    assert settings(tasks=["sprint_rescue"]).rollout_tokens == 0


def test_an_unfinished_phase_is_not_reused(earlier):
    (earlier / "grpo/log.json").unlink()
    assert Reuse.find(earlier, settings()).phases == ["sft"]
    (earlier / "sft/log.json").unlink()
    with pytest.raises(InvalidInput, match="nothing to reuse"):
        Reuse.find(earlier, settings())


def test_an_sft_of_other_settings_or_rules_is_refused(earlier, tmp_path, monkeypatch):
    with pytest.raises(InvalidInput, match=r"another lora_rank \(16, not 4\)"):
        train(settings(lora_rank=4), tmp_path / "new", reuse=earlier)
    raise_version(monkeypatch, "sprint", "rules_version")
    with pytest.raises(InvalidInput, match="was under rules version"):
        train(settings(), tmp_path / "new", reuse=earlier)
    assert not (tmp_path / "new").exists()


def test_a_phase_that_was_copied_by_hand_is_refused(earlier):
    (earlier / "settings.json").unlink()
    with pytest.raises(InvalidInput, match="holds sft/ but no settings"):
        train(settings(), earlier)


def test_an_adapter_is_no_model_to_train(tmp_path):
    (tmp_path / "adapter_config.json").write_text("{}")
    with pytest.raises(InvalidInput, match=r"is an adapter.*--reuse"):
        train(settings(model=str(tmp_path)), tmp_path / "new")
