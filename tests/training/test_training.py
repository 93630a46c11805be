import json
import subprocess
from importlib.util import find_spec

import pytest

import sprintboard
from sprintboard.agents.conversation import chats_of
from sprintboard.games.core.playing import create_player
from sprintboard.games.core.registry import get_game
from sprintboard.training.logs import read_lines
from sprintboard.training.processes import ProcessGroup
from sprintboard.training.scoring import evaluate
from sprintboard.training.settings import Settings
from tests.support import ROOT, environment, free_port, require, run, solved

HERE = ROOT / "tests/training"


def test_sft_data_has_a_chat_for_each_role(tmp_path):
    lines = run(tmp_path, "export_sft", "--game", "product", "--episodes", 1).stdout.splitlines()
    assert [len(json.loads(line)["messages"]) for line in lines] == [3, 3, 5, 5, 3, 3]


@pytest.mark.parametrize("task", [task.id for task in sprintboard.tasks("sprint")])
def test_a_reply_with_working_is_read_as_its_one_command(task):
    game, transcript = get_game("sprint"), solved("sprint", task, seed=0)
    [messages] = chats_of(game, transcript, working=True)
    replies = [message["content"] for message in messages[2::2]]
    assert [game.parse_reply(reply, None) for reply in replies] == transcript.actions
    assert sum("To do:" in reply for reply in replies) == 1


def test_the_help_explains_every_setting_and_gives_the_presets_values(tmp_path):
    shown = " ".join(run(tmp_path, "train", "--help").stdout.split())
    assert "Rollouts of each board. (gpu: 8, cpu: 6)" in shown
    assert all(field.description for field in Settings.model_fields.values())


@pytest.mark.skipif(find_spec("trl") is not None, reason="The train extra is installed.")
def test_a_missing_extra_is_named(tmp_path):
    assert "pip install 'sprintboard[train]'" in run(tmp_path, "train", "--output", tmp_path / "run").stderr
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(("rank", "seeds", "logged"), [(0, [0, 2], 2), (1, [1], 0)])
def test_each_process_plays_its_own_boards_and_only_the_first_writes(tmp_path, rank, seeds, logged):
    played = []
    processes = ProcessGroup(rank, 2, lambda own: played.extend(own) or own)
    settings = Settings(tasks=("scope_creep",), eval_boards=3)
    evaluate(settings, "random", lambda env: create_player(env, "random"), tmp_path / "log.jsonl", processes)
    assert ([one["seed"] for one in played], len(read_lines(tmp_path / "log.jsonl"))) == (seeds, logged)


@pytest.fixture
def python(monkeypatch):
    # Torch's idle threads spin, which starves the tests that run beside these.
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    return require(ROOT / ".venv-train/bin/python", "The train extra")


@pytest.fixture
def tiny(python, tmp_path):
    subprocess.run([python, HERE / "tiny_model.py", tmp_path / "tiny"], check=True)
    return tmp_path / "tiny"


@pytest.mark.slow
def test_trl_plays_the_tool_environment_to_a_full_reward(python, tiny, tmp_path):
    subprocess.run([python, HERE / "tool_run.py", tiny, tmp_path], check=True)


@pytest.mark.slow
def test_two_processes_share_the_boards_and_the_groups(python, tiny, tmp_path):
    launch = (
        f"-m torch.distributed.run --nproc-per-node 2 --master-addr 127.0.0.1 --master-port {free_port()}"
    )
    sizes = "--reply-tokens 2 --sft-episodes 2 --sft-batch 1 --grpo-steps 1 --grpo-group 2 --eval-boards 3"
    train = [HERE / "two_process_run.py", "train", "--model", tiny, "--task", "task_4"]
    variables = environment(tmp_path, GLOO_SOCKET_IFNAME="lo", CUDA_VISIBLE_DEVICES="")
    command = [python, *launch.split(), *train, *sizes.split(), "--output", tmp_path / "run"]
    # Only the first process shows progress, so a second bar means that each took itself for the only one.
    assert (
        subprocess.check_output(command, env=variables, text=True, timeout=900).count("Evaluating base") == 1
    )
    played = [(one["stage"], one["seed"]) for one in read_lines(tmp_path / "run/episodes.jsonl")]
    assert played == [(stage, seed) for stage in ("base", "sft", "grpo") for seed in range(3)]
    assert [one["group"] for one in read_lines(tmp_path / "run/grpo/rollouts.jsonl")] == ["0", "0", "1", "1"]
    assert (tmp_path / "run-0.weights").read_bytes() == (tmp_path / "run-1.weights").read_bytes()


@pytest.mark.slow
def test_batched_play_and_learning_agree_with_plain_transformers(python, tiny, tmp_path):
    subprocess.run([python, HERE / "engine_run.py", tiny, tmp_path], check=True)


@pytest.mark.slow
def test_both_phases_train_and_a_model_that_cannot_play_is_an_error(python, tiny, tmp_path):
    subprocess.run([python, HERE / "toy_run.py", tiny, tmp_path], check=True)

    def command(*arguments):
        return subprocess.run(
            [python, ROOT / "manage.py", *arguments],
            env=environment(tmp_path),
            capture_output=True,
            text=True,
        )

    adapter = tmp_path / "run/grpo/adapter"
    config = tiny / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"max_position_embeddings": 600}))
    short = command("train", "--model", tiny, "--sft-episodes", "1", "--output", tmp_path / "short")
    assert "reads 600" in short.stderr
    assert "overflow the model's context" in command("eval", "--agent", adapter, "--task", "task_1").stderr
    (adapter / "adapter_model.safetensors").write_bytes(b"broken")
    broken = command("eval", "--agent", adapter, "--task", "task_1", "--json")
    assert (broken.returncode, json.loads(broken.stdout)["mean"]) == (1, None)
    assert "Cannot load" in broken.stderr
