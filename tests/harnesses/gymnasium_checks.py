"""Checks each game's Gymnasium environment, with warnings as errors. It needs Gymnasium."""

import sys
import warnings
from contextlib import suppress

import gymnasium
from gymnasium.utils.env_checker import check_env

import sprintboard
from sprintboard.games.core.registry import game_names


def make(game, **settings):
    return gymnasium.make(f"sprintboard.harnesses.gym:sprintboard/{game}", **settings)


def check_same_episode(game, mode):
    ours = sprintboard.make(game, seed=123, mode=mode)
    transcript, env = sprintboard.play(ours), make(game, mode=mode)
    text, info = env.reset(seed=123)
    assert text == f"{transcript.first_observation.instructions}\n\n{transcript.first_observation.text}"
    for action, result in zip(transcript.actions, transcript.results, strict=True):
        reply = f"<think>Next.</think>{ours.game.format_action(ours.game.read_action(action))}"
        text, reward, terminated, truncated, info = env.step(reply)
        assert text.startswith(result.observation.instructions)
        assert text.endswith(result.observation.text)
        assert (reward, terminated or truncated) == (result.reward, result.done)
        assert info["starts_afresh"] == ours.game.starts_afresh(result.observation)
    assert (info["score"], info["parts"]) == (transcript.grade.score, transcript.grade.parts)


def check_the_step_limit_truncates():
    env = make("sprint", curated=True)
    first = sprintboard.make("sprint").reset()
    assert env.reset(seed=1)[1]["text"] == env.reset()[1]["text"] == first.text
    ends = [env.step("Zoë?")[2:4] for _ in range(first.max_steps)]
    assert ends == [(False, False)] * (first.max_steps - 1) + [(False, True)]


def check_vectors():
    for kind, more in (("sync", {}), ("async", {"shared_memory": False})):
        envs = gymnasium.make_vec("sprintboard/sprint", 2, vectorization_mode=kind, vector_kwargs=more)
        first, _ = envs.reset(seed=5)
        assert first == tuple(make("sprint").reset(seed=seed)[0] for seed in (5, 6))
        assert list(envs.step(("FINALIZE_SPRINT", "VIEW_TEAM"))[2]) == [True, False]
        after, *_ = envs.step(("", "VIEW_TEAM"))
        assert after[0] != first[0]
        envs.close()


def check_a_refused_first_step_spoils_no_later_one():
    env = make("sprint")
    env.reset(seed=1)
    with suppress(sprintboard.InvalidInput):
        env.step({"command": "VIEW_TEAM"})
    assert env.step("FINALIZE_SPRINT")[2]


def check_a_pack_implies_the_inbox(pack):
    first = sprintboard.make("grooming", pack=pack, seed=3).reset()
    assert make("grooming", pack=pack).reset(seed=3)[1]["text"] == first.text


if __name__ == "__main__":
    warnings.simplefilter("error")
    for name in game_names():
        check_env(make(name).unwrapped)
        check_same_episode(name, "train")
        check_same_episode(name, "exam")
    check_the_step_limit_truncates()
    check_vectors()
    check_a_refused_first_step_spoils_no_later_one()
    check_a_pack_implies_the_inbox(sys.argv[1])
