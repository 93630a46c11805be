"""The real models' figures in the manual follow from their stored replies."""

import json
import re
from collections import defaultdict
from statistics import fmean

import pytest

from sprintboard.adapters.session import TextSession
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.registry import get_game
from tests.support import ROOT

EPISODES = [json.loads(line) for line in (ROOT / "docs/results/baselines.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("episode", EPISODES, ids=lambda episode: f"{episode['model']}-{episode['task_id']}")
def test_a_stored_episodes_replies_earn_its_score(episode):
    game = get_game(episode["game"])
    env = Environment(game, game.read_scenario(episode["scenario"]), mode="exam")
    session, refused = TextSession(game, env.reset()), 0
    for turn in episode["turns"]:
        session.observe(
            env.step(session.read_reply(turn["text"], cut_off=turn["cut_off"]).action).observation
        )
        refused += session.observation.error is not None
    assert (env.last.done, len(episode["turns"]), refused) == (True, episode["steps"], episode["refused"])
    assert env.grade().score == pytest.approx(episode["score"])


def test_the_manuals_table_follows_from_the_stored_episodes():
    groups = defaultdict(list)
    for episode in EPISODES:
        groups[episode["model"].split("-")[1], episode["game"]].append(episode)
    expected = []
    for (size, game), played in groups.items():
        tasks = ", ".join(sorted({f"`{episode['task_id']}`" for episode in played}))
        score, steps, refused, tokens_in, tokens_out = (
            fmean(episode[name] for episode in played)
            for name in ("score", "steps", "refused", "prompt_tokens", "completion_tokens")
        )
        figures = f"{score:.3f} | {1 - refused / steps:.0%} | {tokens_in:,.0f} | {tokens_out:,.0f}"
        expected.append(f"| {size} | {game} | {tasks} | {len(played)} | {figures} |")
    page = (ROOT / "docs/evaluation.md").read_text()
    assert re.findall(r"^\| [\d.]+[MB] \| .*$", page, re.MULTILINE) == expected


def test_every_built_in_game_has_a_stored_episode():
    assert {episode["game"] for episode in EPISODES} == {"sprint", "grooming", "product", "campaign"}
