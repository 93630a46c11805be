"""A model that plays perfectly, behind servers that misbehave as real ones do."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sprintboard
from sprintboard.adapters.replies import REASONING_TAGS
from sprintboard.agents.completion import (
    Cancelled,
    ContextOverflow,
    ModelError,
    ModelMisconfigured,
    ModelUnavailable,
)
from sprintboard.agents.endpoint import Endpoint
from sprintboard.agents.llm import LLMPlayer
from sprintboard.errors import InvalidInput
from tests.mock_model import HANG, KEY, called, completed, failed, tokens_in, tool_call
from tests.perfect_model import PerfectModel
from tests.support import eventually, free_port

HELLO = [{"role": "user", "content": "Hello"}]


def play(game="sprint", **settings):
    env = sprintboard.make(game, seed=0, split="test", mode="exam")
    endpoint = Endpoint.from_environment(wait=lambda seconds, reason: None, **settings)
    player = LLMPlayer(env.game, endpoint)
    return sprintboard.play(env, player), player.turns


@pytest.fixture
def perfect():
    return PerfectModel("sprint")


@pytest.mark.parametrize(
    "failure",
    [
        completed(None, "error"),
        completed("CLEAR_SPRINT", "error"),
        completed("CLEAR_SPRINT", "insufficient_system_resource"),
        failed(200, "Upstream died", code=502),
        failed(400, "The model could not be scheduled"),
    ],
)
def test_a_passing_failure_costs_neither_a_move_nor_a_turn_of_history(model, perfect, failure):
    model.otherwise = lambda request: failure if len(model.requests) == 3 else perfect(request)
    transcript, _ = play()
    assert (transcript.actions, transcript.grade.score) == (perfect.actions, 1)
    assert model.requests[2] == model.requests[3]


@pytest.mark.parametrize(
    ("failure", "says"),
    [
        (completed("HELP", "error"), "finish reason 'error'. Gave up"),
        (failed(200, "Upstream died"), "Upstream died. Gave up"),
        (completed("", "content_filter"), "filter withheld the reply"),
        (failed(403, "Flagged for violence", metadata={"flagged_input": "..."}), "Flagged for violence"),
        (failed(400, "The model dislikes this board"), "dislikes this board"),
    ],
)
def test_a_lasting_failure_loses_the_episode_and_blames_no_setting(model, failure, says):
    model.otherwise = lambda request: failure if request["messages"][0]["role"] == "system" else "OK"
    with pytest.raises(ModelError, match=says) as raised:
        play()
    assert not isinstance(raised.value, ModelMisconfigured)


@pytest.mark.parametrize(
    "overflow",
    [
        failed(400, code="context_length_exceeded"),
        failed(400, "Nothing here names the cause", type="invalid_request_error"),
        failed(200, "Nor here", code=400),
        completed("ESTIMATE 4 1", "length"),
    ],
)
@pytest.mark.parametrize("settings", [{}, {"max_tokens": 200, "tools": True}])
def test_a_full_context_drops_early_turns_however_it_is_reported(model, perfect, overflow, settings):
    model.otherwise = lambda request: overflow if len(request["messages"]) > 6 else perfect(request)
    transcript, turns = play(**settings)
    assert (transcript.actions, transcript.grade.score) == (perfect.actions, 1)
    assert turns[-1].dropped


@pytest.mark.parametrize("tools", [False, True])
def test_a_refusal_that_is_not_about_length_loses_the_episode_and_not_its_history(model, perfect, tools):
    def filtering(request):
        if "Reply with the word OK" in request["messages"][-1]["content"]:
            return "OK"
        return failed(400, "Content risk") if len(request["messages"]) > 4 else perfect(request)

    model.otherwise = filtering
    with pytest.raises(ModelError, match=r"a longer one was accepted.*Content risk"):
        play(tools=tools)
    refused, filler = (request["messages"] for request in model.requests[-2:])
    assert len(filler) == len(refused)
    assert tokens_in(filler) > tokens_in(refused)


def test_a_servers_cap_on_replies_is_found_once(model):
    model.otherwise = lambda request: completed("Well, ", "length")
    _, turns = play()
    assert len(model.requests) == len(turns) + 1
    assert not any(turn.dropped for turn in turns)


def test_a_context_with_no_room_for_the_first_reply_gives_no_score(model):
    model.pages["/props"] = {"default_generation_settings": {"n_ctx": 1024}}
    model.queue = [completed("VIEW_", "length", {"prompt_tokens": 1021, "completion_tokens": 3})]
    with pytest.raises(ContextOverflow, match="context of 1,024 tokens filled up"):
        play()


def test_a_reply_that_more_room_does_not_mend_is_a_bad_move_and_costs_no_history(model):
    model.queue = ["HELP", "HELP", *[completed("Well, ", "length")] * 3]
    transcript, turns = play()
    assert [bool(result.observation.error) for result in transcript.results] == [False, False, True, False]
    assert [turn.dropped for turn in turns] == [0] * 4


@pytest.mark.parametrize(("opening", "closing"), REASONING_TAGS.items())
def test_a_command_inside_a_thought_is_not_played(model, perfect, opening, closing):
    model.queue = [f"{opening}\nCLEAR_SPRINT\n{closing}{perfect.replies[0]}", f"{opening}\nCLEAR_SPRINT"]
    transcript, turns = play()
    assert transcript.actions[0] == perfect.actions[0]
    assert "reasoning but no action" in transcript.results[1].observation.error
    assert turns[0].reply.reasoning == "CLEAR_SPRINT"


@pytest.mark.parametrize("codes", [{"param": "max_tokens", "code": "unsupported_parameter"}, {}])
def test_a_server_that_takes_only_max_completion_tokens_gets_that(model, perfect, codes):
    model.otherwise = lambda request: failed(400, **codes) if "max_tokens" in request else perfect(request)
    assert play(max_tokens=500)[0].grade.score == 1
    assert {request.get("max_completion_tokens") for request in model.requests[-len(perfect.actions) :]} == {
        500
    }


@pytest.mark.parametrize("is_named", [True, False])
@pytest.mark.parametrize("setting", ["temperature", "reasoning_effort", "tools"])
def test_a_refused_setting_is_named(model, setting, is_named):
    refusal = failed(400, "Not with this model.", param=setting if is_named else None)
    model.otherwise = lambda request: refusal if setting in request else "OK"
    with pytest.raises(ModelMisconfigured, match=f"refused the setting '{setting}'.*Not with this model"):
        play(max_tokens=50, temperature=0.5, tools=True, request_fields={"reasoning_effort": "low"})


def test_a_server_that_refuses_everything_without_a_code_is_a_fatal_setting(model):
    model.queue = ["HELP"]
    model.otherwise = lambda request: failed(400, "Your credit balance is too low")
    with pytest.raises(ModelMisconfigured, match="credit balance is too low"):
        play(temperature=0)


def test_request_fields_pass_through_as_they_are(model):
    fields = {
        "reasoning_effort": "high",
        "thinking": {"type": "enabled", "budget_tokens": 2000},
        "seed": None,
    }
    Endpoint.from_environment(request_fields=fields)(HELLO)
    assert model.requests == [{"model": "mock", "messages": HELLO, **fields}]


@pytest.mark.parametrize("fields", [{"stream": True}, {"api_key": "k"}, {"top_p": float("nan")}, ["top_p"]])
def test_request_fields_that_cannot_work_are_refused(model, fields):
    with pytest.raises(InvalidInput):
        Endpoint.from_environment(request_fields=fields)


def test_each_game_is_played_by_tool_calls_to_the_same_grade(model, game):
    model.otherwise = perfect = PerfectModel(game.name)
    transcript, turns = play(game.name, tools=True)
    assert transcript.grade == perfect.grade
    assert all(turn.completion.call for turn in turns)


@pytest.mark.parametrize(
    "message",
    [
        {"tool_calls": [tool_call({"move": "VIEW_TEAM"})]},
        {"tool_calls": [tool_call({"command": "VIEW_TEAM"})]},
        {"tool_calls": [tool_call({"action": {"command": "VIEW_TEAM"}})]},
        {"tool_calls": [{"function": {"name": "act", "arguments": {"move": "VIEW_TEAM"}}}]},
        {"function_call": tool_call({"move": "VIEW_TEAM"})["function"]},
    ],
)
@pytest.mark.parametrize("content", [None, "I could say\nCLEAR_SPRINT"])
def test_a_tool_call_is_played_though_no_tool_was_offered(model, message, content):
    model.queue = [completed(content, "tool_calls", **message)]
    transcript, turns = play()
    assert transcript.actions[0] == {"command": "VIEW_TEAM"}
    assert model.requests[1]["messages"][2] == {"role": "assistant", "content": turns[0].completion.text}


def test_calls_go_back_with_their_signatures_and_each_gets_a_result(model):
    signed = tool_call({"move": "VIEW_TEAM"}, "a", extra_content={"google": {"thought_signature": "abc"}})
    calls = [signed, tool_call({"move": "VIEW_SPRINT"}, "b")]
    model.queue = [completed(None, "tool_calls", tool_calls=calls, reasoning_content="Look first.")]
    transcript, _ = play(tools=True)
    _, _, call, first, second = model.requests[1]["messages"]
    assert (call["tool_calls"], call["reasoning_content"]) == (calls, "Look first.")
    assert first == {"role": "tool", "tool_call_id": "a", "content": transcript.results[0].observation.text}
    assert second["tool_call_id"] == "b"


def test_a_broken_call_is_a_bad_move_and_is_not_sent_back_as_a_call(model):
    model.queue = [completed(None, "tool_calls", tool_calls=[tool_call("VIEW_TEAM")]), called("HELP")]
    transcript, _ = play(tools=True)
    assert "tool call could not be read" in transcript.results[0].observation.error
    roles = [message["role"] for message in model.requests[-1]["messages"]]
    assert roles == ["system", "user", "assistant", "user", "assistant", "tool"]


def ollama(messages, context):
    """Keeps the system prompt and the latest messages that fit."""
    system, *rest = messages
    while len(rest) > 1 and tokens_in([system, *rest]) > context:
        rest.pop(0)
    return tokens_in([system, *rest])


@pytest.mark.parametrize(
    ("count", "is_truncated"),
    [
        (lambda messages: ollama(messages, 1800), True),
        (lambda messages: min(tokens_in(messages), 1800), True),
        (lambda messages: min(tokens_in(messages), 1024), True),
        (tokens_in, False),
        (lambda messages: tokens_in(messages) * (97 if len(messages) % 4 else 100) // 100, False),
        (lambda messages: 100, False),
        (lambda messages: None, False),
    ],
    ids=["drops messages", "drops tokens", "from the start", "honest", "two providers", "constant", "none"],
)
def test_silent_truncation_is_noticed(model, count, is_truncated):
    perfect = PerfectModel("grooming")
    model.otherwise = lambda request: perfect(request, usage={"prompt_tokens": count(request["messages"])})
    _, turns = play("grooming")
    assert any(turn.truncated for turn in turns) == is_truncated


def test_a_cancel_closes_a_hung_request(model):
    model.queue, cancel = [HANG], threading.Event()
    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(Endpoint.from_environment(cancel=cancel), HELLO)
        eventually(lambda: model.requests)
        cancel.set()
        assert isinstance(asking.exception(30), Cancelled)
    assert model.client_hung_up.wait(30)


def test_a_hung_request_times_out(model):
    model.queue = [HANG]
    with pytest.raises(ModelUnavailable, match=r"No reply within 0\.1 s"):
        Endpoint.from_environment(timeout=0.1, attempts=1)(HELLO)


def test_a_closed_port_is_an_outage():
    with pytest.raises(ModelUnavailable, match="cannot be reached"):
        Endpoint(f"http://127.0.0.1:{free_port()}/v1", "mock", attempts=1)(HELLO)


@pytest.mark.parametrize("address", ["localhost:8000", "http://", "http://127.0.0.1:99999", "http://[::1"])
def test_a_malformed_address_is_a_fatal_setting(address):
    with pytest.raises(ModelMisconfigured, match="must begin with http"):
        Endpoint.from_environment(base_url=address, model="mock")


def test_a_key_is_hidden_but_a_placeholder_for_one_spoils_no_reply(model):
    model.queue = [f"You sent {KEY}", "[cites: none]"]
    assert Endpoint.from_environment()(HELLO).text == "You sent [key]"
    assert Endpoint(model.url, "mock", "none")(HELLO).text == "[cites: none]"


@pytest.mark.parametrize("key", ["none", "anything"])
def test_a_word_as_a_key_is_hidden_only_in_an_error(model, key):
    model.queue = [f"We need {key} more", failed(200, f"Wrong key {key}", code=401)]
    assert Endpoint(model.url, "mock", key)(HELLO).text == f"We need {key} more"
    with pytest.raises(ModelMisconfigured, match=r"Wrong key \[key\]"):
        Endpoint(model.url, "mock", key)(HELLO)


def test_a_pasted_route_and_key_work(model):
    Endpoint(f"{model.url}/chat/completions", "mock", f"{KEY}\n")(HELLO)
    assert model.destinations == [("/v1/chat/completions", f"Bearer {KEY}")]


@pytest.mark.parametrize("key", ["sk-\u200bprivate", "sk-pri\nvate"])
def test_a_key_that_no_header_can_hold_is_named_as_the_cause(model, key):
    with pytest.raises(ModelMisconfigured, match=r"^The key has a character"):
        Endpoint(model.url, "mock", key)
