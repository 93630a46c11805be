"""Makes the folder that `sprintboard train` leaves, with scripts in the model's place."""

import json
from functools import partial

from sprintboard.games.core.playing import create_player
from sprintboard.games.core.registry import get_game
from sprintboard.training.logs import read_lines, write_lines
from sprintboard.training.report import summarise
from sprintboard.training.scoring import evaluate
from sprintboard.training.settings import Settings

WORDS = "<b>Thinking</b> it over.\0\ud800\n"
# Step 1 has a tied group and an untied one. Step 2 has one of the latter.
GROUPS = [(0, "0", (0.5, 0.5)), (0, "1", (0.0, 1.0)), (1, "2", (0.5, 1.0))]


def sometimes(env):
    """Solves the boards with odd seeds, and gives up on the rest."""
    return create_player(env, "oracle" if env.seed % 2 else "noop")


PLAYERS = {
    "base": partial(create_player, agent="noop"),
    "sft": sometimes,
    "control": partial(create_player, agent="noop"),
    "grpo": partial(create_player, agent="oracle"),
}


def trained(parent, *, boards=2, players=PLAYERS, game="sprint", tasks=("unestimated_stories",)):
    folder = parent / "tiny"
    for phase in ("sft", "control", "grpo"):
        (folder / phase).mkdir(parents=True)
    settings = Settings(game=game, tasks=tasks, model="maker/small", eval_boards=boards)
    log = folder / "episodes.jsonl"
    for stage, player in players.items():
        evaluate(settings, stage, player, log)
    # The base stage plays fewer boards than the others.
    episodes = [one for one in read_lines(log) if one["stage"] != "base" or one["seed"] == 0]
    rules = get_game(game)
    for one in episodes:
        if one["stage"] == "grpo":
            one["replies"] = [WORDS + rules.format_action(rules.read_action(a)) for a in one["actions"]]
    write_episodes(folder, episodes, settings)

    losses = [{"step": 1, "loss": 2.0}, {"step": 2, "loss": 0.02}, {"train_runtime": 3.0}]
    for phase in ("sft", "control"):
        (folder / phase / "log.json").write_text(json.dumps(losses))
    rollouts = [
        {"step": step, "group": group, "reward": reward}
        for step, group, rewards in GROUPS
        for reward in rewards
    ]
    write_lines(folder / "grpo/rollouts.jsonl", rollouts)
    write_lines(folder / "grpo/validation.jsonl", [{"step": 0, "mean": 0.5}, {"step": 2, "mean": 0.75}])
    return folder


def write_episodes(folder, episodes, settings=None):
    """With a summary that agrees with them."""
    settings = settings or Settings.model_validate_json((folder / "settings.json").read_text())
    (folder / "settings.json").write_text(settings.model_dump_json())
    write_lines(folder / "episodes.jsonl", episodes)
    stages = {
        stage: summarise([one | {"stage": "sft"} for one in episodes if one["stage"] == stage])["stages"][
            "sft"
        ]
        for stage in {one["stage"] for one in episodes}
    }
    summary = {
        "settings": settings.model_dump() | {"a_later_setting": True},
        **settings.versions().model_dump(),
        "stages": stages,
        "cpu_seconds": {"sft": 90, "grpo": 600, "control": 606},
        "tied_groups": 1 / 3,
    }
    (folder / "summary.json").write_text(json.dumps(summary))
