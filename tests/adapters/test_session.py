import pytest

import sprintboard
from sprintboard.adapters.session import TextSession
from sprintboard.agents.completion import Completion
from sprintboard.agents.llm import LLMPlayer
from tests.support import solved


def test_a_session_plays_each_game_by_text_and_always_knows_the_rules(game):
    env = sprintboard.make(game.name, seed=1)
    session = TextSession(game, env.reset())
    expected = solved(game.name, seed=1)
    for action in expected.actions:
        assert session.instructions == env.observe().instructions
        move = game.format_action(game.read_action(action))
        session.observe(env.step(session.read_move(move)).observation)
    assert env.grade() == expected.grade


def test_a_session_cannot_start_without_the_rules():
    env = sprintboard.make("sprint")
    env.reset()
    with pytest.raises(sprintboard.SprintBoardError, match="has the instructions"):
        TextSession(env.game, env.step({"command": "VIEW_TEAM"}).observation)


def test_only_a_reply_has_its_reasoning_removed():
    env = sprintboard.make("product")
    session = TextSession(env.game, env.reset())
    move = f"ACTION: {session.observation.allowed_actions[0]}\nThe page shows a stray </think> tag."
    assert "</think>" in session.read_move(move)["content"]
    assert session.read_reply("<think>Hmm.</think>" + move.replace("</think>", "")).reasoning == "Hmm."


def test_the_llm_players_system_prompt_is_the_observations_instructions():
    env, prompts = sprintboard.make("sprint"), []
    player = LLMPlayer(env.game, lambda messages: prompts.append(messages) or Completion("VIEW_TEAM"))
    action = player(env.reset().model_copy(update={"instructions": "Only these rules."}))
    player(env.step(action).observation)
    assert [messages[0]["content"] for messages in prompts] == ["Only these rules."] * 2


@pytest.mark.parametrize("game_name", ["sprint", "grooming", "product", "campaign"])
@pytest.mark.parametrize(
    ("reply", "cut_off"),
    [("Well,\nas I", True), ("", False), ("Well,\nas I", False), ("The sprint is late.", False)],
)
def test_an_unusable_reply_is_answered_with_a_move_that_would_do(game_name, reply, cut_off):
    env = sprintboard.make(game_name)
    session = TextSession(env.game, env.reset())
    error = env.step(session.read_reply(reply, cut_off=cut_off).action).observation.error
    example = error.rpartition(": ")[2].partition(",")[0]
    assert "unusable_reply" not in session.read_reply(example).action
    assert example.isupper()


def test_a_document_that_follows_its_template_needs_no_action_line_unless_it_is_a_verdict():
    env = sprintboard.make("product", seed=1)
    session = TextSession(env.game, env.reset())
    for action in solved("product", seed=1).actions:
        template = session.observation.template
        is_verdict = session.observation.document_due == "STRATEGY"
        for document in (template, f"#{template}"):
            read = session.read_reply(document).action
            assert read.get("content") == (None if is_verdict else document.strip())
            assert is_verdict or read["action_type"] in session.observation.allowed_actions
        assert "unusable_reply" in session.read_reply("# Thoughts\nLet me see.").action
        session.observe(env.step(action).observation)


def test_only_a_chats_first_message_ends_on_the_form_of_a_reply(game):
    env, prompts = sprintboard.make(game.name, seed=1), []
    player = LLMPlayer(game, lambda messages: prompts.append(messages) or Completion("All is well here."))
    first = env.reset()
    second = env.step(player(first)).observation
    player(second)
    _, opening, _, later = (message["content"] for message in prompts[-1])
    assert opening == f"{first.text}\n{game.opening_reminder(first)}"
    assert later == second.text
