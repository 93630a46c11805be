"""What every registered game must do."""

import json
import subprocess
import sys
from statistics import fmean

import pydantic
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sprintboard
from sprintboard.games.core.scenario_files import dump_scenario, parse_scenario
from sprintboard.games.core.validation import scenario_problems

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


def hard_task(game):
    """A slow game's hardest task takes seconds for each seed, so its easiest stands in."""
    return game.tasks[0 if game.is_slow else -1].id


def test_a_seed_gives_the_same_episode_in_another_process(game):
    play = f"sprintboard.play(sprintboard.make({game.name!r}, {hard_task(game)!r}, seed=0))"
    code = f"import sprintboard, sys; print(ascii({play})); assert 'django' not in sys.modules"
    elsewhere = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert elsewhere.stdout.strip() == ascii(
        sprintboard.play(sprintboard.make(game.name, hard_task(game), seed=0))
    )


def test_seeds_and_splits_give_different_scenarios(game):
    settings = [
        {},
        {"seed": 0},
        {"seed": 1},
        {"seed": 0, "split": "validation"},
        {"seed": 0, "split": "test"},
    ]
    assert len({sprintboard.make(game.name, **one).scenario.model_dump_json() for one in settings}) == 5


def test_curated_scenarios_are_solvable_and_survive_yaml(game):
    for task in game.tasks:
        scenario = game.curated(task.id)
        assert scenario_problems(game, scenario) == []
        assert parse_scenario(dump_scenario(scenario), game.scenario_type) == scenario


@pytest.mark.parametrize("agent", ["noop", "random", "reference", "oracle"])
def test_parts_sum_to_the_score_and_an_exam_pays_only_at_the_end(game, agent):
    transcript = sprintboard.play(sprintboard.make(game.name, hard_task(game), seed=3, mode="exam"), agent)
    score = transcript.grade.score
    assert sum(transcript.grade.parts.values()) == pytest.approx(score)
    assert transcript.rewards == [0] * (len(transcript.rewards) - 1) + [score]
    assert transcript.results[-1].observation.score == score
    assert all(result.observation.score is None for result in transcript.results[:-1])


@pytest.mark.parametrize(
    ("agent", "least", "most"), [("noop", 0, 0), ("random", 0, 0.25), ("reference", 0.5, 1), ("oracle", 1, 1)]
)
def test_each_scripted_agent_scores_what_its_work_deserves(game, agent, least, most):
    if (game.name, agent) == ("grooming", "reference"):
        # Its reports are free prose, of which a keyword script makes little.
        least = 0.05
    boards = [sprintboard.make(game.name, hard_task(game), seed=seed, mode="exam") for seed in range(3)]
    assert least <= fmean(sprintboard.play(env, agent).grade.score for env in boards) <= most


def test_reset_takes_a_seed_and_keeps_it(game):
    settings = {"task_id": hard_task(game), "split": "validation"}
    env, seeded = sprintboard.make(game.name, **settings), sprintboard.make(game.name, seed=0, **settings)
    assert env.reset() != seeded.reset()
    assert env.reset(seed=0) == seeded.reset()
    assert (env.reset(), env.scenario, env.state().seed) == (seeded.reset(), seeded.scenario, 0)
    with pytest.raises(sprintboard.InvalidInput, match="whole number"):
        env.reset(seed=-1)
    with pytest.raises(sprintboard.InvalidInput, match="takes no seed"):
        sprintboard.make(game.name, scenario=env.scenario).reset(seed=1)


def test_text_is_the_same_with_and_without_rewards(game):
    train, exam = (
        sprintboard.play(sprintboard.make(game.name, seed=2, mode=mode)) for mode in ("train", "exam")
    )
    assert [result.observation.text for result in train.results] == [r.observation.text for r in exam.results]


def test_actions_survive_being_written_as_replies(game):
    env = sprintboard.make(game.name, hard_task(game), seed=1)
    transcript = sprintboard.play(env)
    observation = env.reset()
    for action in transcript.actions:
        observation = env.step(
            game.parse_reply(game.format_action(game.read_action(action)), observation)
        ).observation
    assert env.grade() == transcript.grade


@given(data=st.data())
def test_no_action_raises(game, data):
    env = sprintboard.make(game.name, seed=0)
    honest = sprintboard.play(env, "oracle").actions
    env.reset()
    for number in range(1, 6):
        action = dict(data.draw(st.sampled_from(honest)))
        field = data.draw(st.sampled_from(sorted(action)))
        if isinstance(action[field], dict) and action[field]:
            action[field] = action[field] | {
                data.draw(st.sampled_from(sorted(action[field]))): data.draw(JSON)
            }
        else:
            action[field] = data.draw(JSON | st.text().map(f"{action[field]}".__add__))
        result = env.step(data.draw(st.just(action) | JSON))
        assert env.state().step_count == number
        assert result.observation.model_dump_json()
        if result.done:
            break


def test_a_malformed_action_is_counted_and_a_late_one_raises(game):
    env = sprintboard.make(game.name)
    env.reset()
    observation, _, done, info = env.step({"nonsense": 1})
    assert (observation.step_number, done, info["error"]) == (1, False, observation.error)
    assert "nonsense" in observation.error
    while not (result := env.step({})).done:
        pass
    assert result.truncated
    with pytest.raises(sprintboard.EpisodeOver):
        env.step({})


def test_an_observation_cannot_be_changed(game):
    observation = sprintboard.make(game.name).reset()
    with pytest.raises(pydantic.ValidationError):
        observation.text = ""
    # Only a value that is immutable all the way down has a hash.
    assert isinstance(hash(observation), int)


def test_no_field_of_the_key_reaches_a_player(game):
    hidden = {
        "sprint": ("sound_plan", "size", "vague", "outranked_by"),
        "grooming": ("decision", "security", "rule", "evidence"),
        "product": ("mistakes",),
        "campaign": ("effort", "pace", "bias", "luck", "void", "prevents", "delivers_on", "hindsight"),
    }[game.name]
    env = sprintboard.make(game.name, game.tasks[-1].id, seed=1, mode="exam")
    transcript = sprintboard.play(env, "random")
    seen = [transcript.first_observation, *(result.observation for result in transcript.results), env.state()]
    shown = "".join(one.model_dump_json() for one in seen)
    assert [name for name in hidden if f'"{name}":' in shown] == []
    assert all(f'"{name}":' in env.scenario.model_dump_json() for name in hidden)


def test_practice_has_undo_hints_and_no_limit(game):
    env = sprintboard.make(game.name, hard_task(game), seed=1, mode="practice")
    actions = sprintboard.play(env, "oracle").actions[:-1]
    assert env.reset().max_steps is None
    assert env.hint()
    before = env.grade().details
    # Up to the first move that shows in the grade.
    for action in actions:
        env.step(action)
        if env.grade().details != before:
            break
    assert env.grade().details != before
    assert env.step(game.undo_action).observation.error is None
    assert env.grade().details == before


def test_an_observation_equals_its_validated_copy(game):
    for task in game.tasks:
        for result in sprintboard.play(sprintboard.make(game.name, task.id, seed=1), "oracle").results:
            sent = result.observation.model_dump_json()
            assert json.loads(result.observation.to_json()) == json.loads(sent)
            assert game.observation_type.model_validate_json(sent).model_dump_json() == sent
