"""A campaign outgrows a model's context, so a chat holds one sprint and the notes carry the rest."""

import copy
from concurrent.futures import ThreadPoolExecutor

import pytest

import sprintboard
from sprintboard.adapters.session import TextSession
from sprintboard.agents.completion import Completion, ContextOverflow
from sprintboard.agents.llm import LLMPlayer
from sprintboard.games.campaign.game import GAME, CampaignGame
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.playing import play_scripted
from sprintboard.training.sft_data import sft_records


@pytest.fixture(scope="module")
def release():
    return GAME.curated("release")


@pytest.fixture
def env(release):
    return Environment(GAME, release, mode="exam")


def test_a_model_sees_only_this_sprints_turns_and_its_notes(env):
    prompts = []

    def model(messages):
        prompts.append([message["content"] for message in messages])
        return Completion("NOTE Halve what sales say.\nADVANCE 4" if len(prompts) == 1 else "ADVANCE 4")

    transcript = sprintboard.play(env, LLMPlayer(GAME, model))
    assert not any(result.observation.error for result in transcript.results)
    openings = [prompt for prompt in prompts if len(prompt) == 2]
    assert len(openings) == env.scenario.sprints < len(prompts)
    assert {prompt[1] for prompt in prompts} == {text for _, text in openings}
    assert all("Halve what sales say." in text for _, text in openings[1:])
    assert {prompt[0] for prompt in prompts} == {transcript.first_observation.instructions}


def test_turns_that_overflowed_in_one_sprint_cost_the_next_nothing(env):
    def model(messages):
        if len(messages) > 6:
            raise ContextOverflow("Too long.")
        return Completion("ADVANCE 2")

    player = LLMPlayer(GAME, model)
    results = sprintboard.play(env, player).results
    fresh = [number + 1 for number, result in enumerate(results) if result.observation.starts_afresh]
    assert fresh
    for number in fresh:
        before, *first_two = (turn.dropped for turn in player.turns[number - 1 : number + 2])
        assert before > 0
        assert first_two == [0, 0]


def test_sft_data_has_a_chat_for_each_sprint_and_its_replies_earn_the_teachers_score(env):
    transcript = play_scripted(env, GAME.teacher("release"))
    chats = [record["messages"] for record in sft_records(env, transcript, working=True)]
    assert len(chats) == env.scenario.sprints
    assert all("Your note: " in chat[1]["content"] for chat in chats[1:])
    assert any("I expect $" in message["content"] for message in chats[0][2::2])

    session, actions = TextSession(GAME, env.reset()), []
    for _, *turns in chats:
        for prompt, reply in zip(turns[::2], turns[1::2], strict=True):
            assert prompt["content"] == (session.opening if prompt is turns[0] else session.text)
            actions.append(session.read_reply(reply["content"]).action)
            session.observe(env.step(actions[-1]).observation)
            assert session.observation.error is None
    assert actions == transcript.actions
    assert session.observation.score == transcript.grade.score > 0


@pytest.mark.parametrize(
    ("reply", "command"),
    [
        ("RANK F1\nADVANCE", "RANK F1\nADVANCE"),
        ("rank F1\r\n\r\nadvance 2", "rank F1\nadvance 2"),
        ("Rank the cheap one first.\n1. `RANK F1`\n2. **ADVANCE**\nOK, I hope so.", "RANK F1\nADVANCE"),
        ("<think>SPIKE F1a?</think>My plan:\n```\nRANK F1\nADVANCE\n```", "RANK F1\nADVANCE"),
        ("NOTE: Bo is quick\n**RANK** F1\nADVANCE", "NOTE Bo is quick\nRANK F1\nADVANCE"),
        ("F1 is best.\nASIGN F1a Bo\nADVANCE", "ASIGN F1a Bo\nADVANCE"),
        ('{"command": "RANK F1\\nADVANCE"}', "RANK F1\nADVANCE"),
        ("", None),
        ("The sprint is going well.", None),
        ("ASIGN F1a Bo", "ASIGN F1a Bo"),
        ("Let me think.\nAsk me later.", None),
    ],
)
def test_every_command_in_a_reply_gets_through(env, reply, command):
    assert TextSession(GAME, env.reset()).read_reply(reply).action.get("command") == command


def test_the_forecasts_in_an_observation_can_be_copied_but_not_changed(env):
    feature = env.reset().board.features[0].key
    board = env.step({"command": f"FORECAST {feature} 0.5"}).observation.board
    assert copy.deepcopy(board).forecasts == {feature: 0.5}
    with pytest.raises(TypeError, match="cannot be changed"):
        board.forecasts[feature] = 1


def test_rollouts_that_ask_for_one_seed_at_once_share_one_search():
    game = CampaignGame()
    with ThreadPoolExecutor(4) as pool:
        found = list(
            pool.map(lambda _: game.generated("one_sprint", "train", 0, game.options_type()), range(4))
        )
    assert all(scenario is found[0] for scenario in found)
