"""The responses have the shapes that the providers' manuals and their users' reports give."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprintboard.agents.completion import (
    ContextOverflow,
    ModelError,
    ModelMisconfigured,
    ReplyCutShort,
    RequestRefused,
)
from sprintboard.agents.providers.exchange import Exchange
from sprintboard.agents.providers.sorting import SettingRefused, TryAgain, sort_response
from tests.mock_model import Response, completed, failed, tool_call

REQUEST = {"model": "mock", "messages": [], "temperature": 0, "max_tokens": 100, "reasoning": {"effort": "x"}}
WORDS = "The provider's own words"
MISLEADING = [
    "This model's maximum context length is 10 tokens, and the prompt is too long",
    "Invalid api key for this model",
    "Rate limit: retry in 5s. No credit. Unsupported temperature",
]


def outcome(response, request=REQUEST, context=None):
    try:
        return sort_response(Exchange(request, response.status, response.text), lambda: context)
    except (ModelError, TryAgain) as error:
        return error


def errors(message):
    def google(code, status, **more):
        return Response(code, [{"error": {"code": code, "message": message, "status": status, **more}}])

    def error(status, **fields):
        return failed(status, message, **fields)

    return {
        "rate limit": (error(429, code="rate_limit_exceeded"), TryAgain),
        "Gemini's quota": (google(429, "RESOURCE_EXHAUSTED"), TryAgain),
        "Anthropic overloaded": (error(529, type="overloaded_error"), TryAgain),
        "timeout": (error(408), TryAgain),
        "llama.cpp loading": (error(503, code=503, type="unavailable_error"), TryAgain),
        "a proxy's page": (Response(502, f"<html>{message}</html>"), TryAgain),
        "a page inside a 200": (Response(200, f"<html>{message}</html>"), TryAgain),
        "502 inside a 200": (error(200, code=502), TryAgain),
        "bare error inside a 200": (Response(200, {"error": message}), TryAgain),
        "error beside half a reply": (
            completed("ESTIMATE 4 1", "error", choice={"error": {"code": 502, "message": message}}),
            TryAgain,
        ),
        "error beside a stop": (
            Response(200, completed("ESTIMATE 4 1").body | {"error": {"message": message}}),
            TryAgain,
        ),
        "OpenAI's overflow": (error(400, code="context_length_exceeded", param="messages"), ContextOverflow),
        "llama.cpp's overflow": (error(400, code=400, type="exceed_context_size_error"), ContextOverflow),
        "vLLM's overflow": (error(400, code=400, param="input_tokens"), ContextOverflow),
        "Groq's overflow": (error(413, code="rate_limit_exceeded"), ContextOverflow),
        "overflow inside a 200": (
            error(200, code=400, metadata={"error_type": "context_length_exceeded"}),
            ContextOverflow,
        ),
        "Anthropic's 400": (error(400, type="invalid_request_error"), RequestRefused),
        "Gemini's 400": (google(400, "INVALID_ARGUMENT"), RequestRefused),
        "older vLLM's 400": (Response(400, {"object": "error", "message": message}), RequestRefused),
        "no room for the limit": (error(400, code=400, param="max_tokens"), RequestRefused),
        "400 inside a 200": (error(200, code=400), RequestRefused),
        "OpenRouter's moderation": (
            error(403, code=403, metadata={"error_type": "permission_denied", "flagged_input": "..."}),
            ModelError,
        ),
        "Azure's filter": (error(400, code="content_filter", param="prompt"), ModelError),
        "bare 403": (error(403), ModelError),
        "unknown status": (error(418), ModelError),
        "wrong key": (error(401), ModelMisconfigured),
        "Gemini's wrong key": (
            google(400, "INVALID_ARGUMENT", details=[{"reason": "API_KEY_INVALID"}]),
            ModelMisconfigured,
        ),
        "no permission": (error(403, type="permission_error"), ModelMisconfigured),
        "no credit": (error(402, code=402), ModelMisconfigured),
        "no credit inside a 200": (error(200, code=402), ModelMisconfigured),
        "OpenAI's no credit": (error(429, code="insufficient_quota"), ModelMisconfigured),
        "wrong model": (error(404), ModelMisconfigured),
        "wrong model as a 403": (error(403, code="model_not_found"), ModelMisconfigured),
        "temperature": (error(400, code="unsupported_value", param="temperature"), SettingRefused),
        "part of a field": (error(400, param="reasoning.effort"), SettingRefused),
        "the limit's name": (error(400, code="unsupported_parameter", param="max_tokens"), SettingRefused),
    }


@pytest.mark.parametrize("name", errors(WORDS))
def test_an_error_is_sorted_by_its_codes_whatever_it_says_and_its_words_are_shown(name):
    for message in (WORDS, *MISLEADING):
        response, expected = errors(message)[name]
        assert type(outcome(response)) is expected
        assert message in str(outcome(response))


def test_a_gateway_shows_what_its_upstream_said():
    assert WORDS in str(outcome(failed(429, "Provider returned error", metadata={"raw": WORDS})))


@pytest.mark.parametrize("content", ["ESTIMATE 4 1", "", None])
@pytest.mark.parametrize(
    ("reason", "expected"),
    [
        ("error", TryAgain),
        ("insufficient_system_resource", TryAgain),
        ("abort", TryAgain),
        ("content_filter", ModelError),
        ("content_filter: RECITATION", ModelError),
        ("SAFETY", ModelError),
        ("refusal", ModelError),
        ("model_length", ContextOverflow),
        ("a_reason_from_next_year", ModelError),
    ],
)
def test_a_reply_that_did_not_finish_is_never_played(content, reason, expected):
    result = outcome(completed(content, reason))
    assert (type(result), reason in str(result)) == (expected, True)
    if reason != "a_reason_from_next_year":
        disguised = outcome(completed(content, "stop", choice={"native_finish_reason": reason}))
        assert (type(disguised), reason in str(disguised)) == (expected, True)


def test_a_providers_own_word_for_a_finished_reply_is_not_doubted():
    assert outcome(completed("HELP", choice={"native_finish_reason": "completed"})).text == "HELP"


@pytest.mark.parametrize(("prompt", "written"), [(100, 1), (0, 0), (None, None)])
def test_silence_is_the_models_own_unless_the_server_counted_no_token(prompt, written):
    assert outcome(completed("", usage={"prompt_tokens": prompt, "completion_tokens": written})).text == ""


@pytest.mark.parametrize("reason", ["stop", "STOP", "end_turn", "eos", None])
def test_a_finished_reply_is_an_answer(reason):
    assert outcome(completed("VIEW_TEAM", reason)).text == "VIEW_TEAM"


@pytest.mark.parametrize(
    "response",
    [
        completed(None, None),
        completed(None, "tool_calls"),
        completed({"text": "VIEW_TEAM"}),
        completed(["VIEW_TEAM"]),
        completed([{"type": "a_part_from_next_year", "value": "VIEW_TEAM"}]),
        completed("", usage={"prompt_tokens": 100, "completion_tokens": 0, "total_tokens": 100}),
        Response(200, {"choices": []}),
        Response(200, {"choices": [{"text": "VIEW_TEAM", "finish_reason": "stop"}]}),
        Response(200, '{"choices": [{"message": {"content": "VIEW'),
        Response(200, "[" * 100_000),
        Response(204, ""),
    ],
)
def test_what_is_not_a_completion_is_asked_for_again(response):
    assert type(outcome(response)) is TryAgain


@pytest.mark.parametrize(
    "response",
    [
        failed(400, code="tool_use_failed"),
        completed(None, "function_call_filter: MALFORMED_FUNCTION_CALL"),
        completed(None, "error", choice={"native_finish_reason": "MALFORMED_FUNCTION_CALL"}),
        completed("HELP HELP HELP", "repetition"),
        completed(None, "tool_calls", tool_calls=[tool_call('{"move": "VIEW_')]),
        completed(None, "tool_calls", tool_calls=[tool_call({})]),
    ],
)
def test_garbled_output_is_the_models_own_failure(response):
    result = outcome(response)
    assert (bool(result.fault), result.call) == (True, None)


@pytest.mark.parametrize(
    ("limit", "context", "prompt", "written", "expected"),
    [
        (100, 4096, 3996, 100, "bad move"),
        (100, 4096, 4066, 30, ContextOverflow),
        (64, 1280, 1225, 52, ContextOverflow),
        (64, 1280, 1234, 27, ContextOverflow),
        (1000, None, 500, 996, "bad move"),
        (100, None, 4066, 30, ContextOverflow),
        (None, 4096, 4066, 30, ContextOverflow),
        (None, 4096, 1000, 3096, "bad move"),
        (None, 32768, 1000, 4096, "bad move"),
        (9000, 32768, 1000, 4096, "bad move"),
        (None, None, 1000, 30, ReplyCutShort),
    ],
)
def test_length_is_the_models_failure_only_if_it_had_room(limit, context, prompt, written, expected):
    response = completed("ESTIMATE 4 1", "length", {"prompt_tokens": prompt, "completion_tokens": written})
    result = outcome(response, {"model": "mock", "max_completion_tokens": limit}, context)
    assert result.cut_off if expected == "bad move" else type(result) is expected


@pytest.mark.parametrize(
    ("usage", "billed"),
    [
        ({"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 4105}, 4005),
        ({"prompt_tokens": 100, "completion_tokens": 4005, "total_tokens": 4105}, 4005),
        ({"prompt_tokens": 100, "total_tokens": 4105}, 4005),
        ({"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 0}, 5),
        ({"prompt_tokens": -1, "completion_tokens": "5"}, None),
        ({"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}, None),
    ],
)
def test_thinking_is_billed_as_output_once(usage, billed):
    assert outcome(completed("HELP", usage=usage)).completion_tokens == billed


def test_thinking_that_used_up_the_limit_is_a_cut_off_reply():
    usage = {"prompt_tokens": 50, "completion_tokens": 0, "total_tokens": 150}
    assert outcome(completed(None, "length", usage)).cut_off


@pytest.mark.parametrize("kind", ["text", "output_text"])
def test_a_reply_in_parts_keeps_its_thinking_apart(kind):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "CLEAR_SPRINT?"}]}
    result = outcome(completed([thinking, {"type": kind, "text": "HELP"}]))
    assert (result.reasoning, result.text) == ("CLEAR_SPRINT?", "HELP")


ANYTHING = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "stop", "length", "400", '{"move": "HELP"}']),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["id", "code", "function", "arguments", "text"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(st.sampled_from([200, 400, 429]), st.lists(ANYTHING, min_size=5, max_size=5))
def test_no_shape_of_response_crashes_the_sorting(status, values):
    content, calls, reason, usage, error = values
    choice = {"message": {"content": content, "tool_calls": calls}, "finish_reason": reason}
    body = json.dumps({"choices": [choice], "usage": usage, "error": error})
    result = outcome(Response(status, body), REQUEST | {"tools": []})
    assert isinstance(result, Exception) or (status == 200 and not error and isinstance(result.text, str))
