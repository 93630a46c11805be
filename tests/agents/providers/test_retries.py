import pytest

from sprintboard.agents.completion import ModelMisconfigured, ModelUnavailable
from sprintboard.agents.endpoint import Endpoint
from sprintboard.agents.providers.retries import MAX_ATTEMPTS
from tests.mock_model import Response


def waits_before_giving_up(match):
    waits = []
    endpoint = Endpoint.from_environment(wait=lambda seconds, reason: waits.append((seconds, reason)))
    with pytest.raises(ModelUnavailable, match=match):
        endpoint([{"role": "user", "content": "Hello"}])
    return waits


def test_waits_grow_until_the_tries_run_out(model):
    model.otherwise = lambda request: (503, "Busy", {})
    waits = waits_before_giving_up("answered 503: Busy. Gave up after 6 tries")
    assert (len(model.requests), len(waits)) == (MAX_ATTEMPTS, MAX_ATTEMPTS - 1)
    assert waits == sorted(waits)
    assert {reason for _, reason in waits} == {"The endpoint answered 503: Busy"}


def test_retry_after_is_honoured_within_the_budget(model, monkeypatch):
    monkeypatch.setenv("SPRINTBOARD_RETRY_SECONDS", "25")
    model.otherwise = lambda request: (429, "Slow down", {"Retry-After": "10"})
    assert [seconds for seconds, _ in waits_before_giving_up("after 3 tries")] == [10, 10]


def test_a_wait_given_only_in_the_body_is_honoured_and_its_reason_kept(model):
    details = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "25s"}]
    error = {"code": 429, "message": "Quota exceeded.", "status": "RESOURCE_EXHAUSTED", "details": details}
    model.otherwise = lambda request: Response(429, [{"error": error}])
    waits = waits_before_giving_up("Quota exceeded. Gave up after 5 tries")
    assert waits == [(25, "The endpoint answered 429: Quota exceeded")] * 4


@pytest.mark.parametrize("headers", [{}, {"Retry-After": "soon"}, {"Retry-After": "nan"}])
def test_a_rate_limit_that_names_no_wait_is_given_over_a_minute(model, headers):
    model.otherwise = lambda request: (429, "Slow down", headers)
    assert 60 < sum(seconds for seconds, _ in waits_before_giving_up("Slow down")) <= 120


def test_a_wait_that_is_too_long_is_given_as_the_reason(model):
    model.otherwise = lambda request: (429, "Daily limit", {"Retry-After": "86400"})
    assert waits_before_giving_up("wait of 86,400 s, more than SPRINTBOARD_RETRY_SECONDS") == []


@pytest.mark.parametrize("budget", ["2m", "nan", "-1"])
def test_a_budget_that_is_no_number_of_seconds_is_named(model, monkeypatch, budget):
    monkeypatch.setenv("SPRINTBOARD_RETRY_SECONDS", budget)
    model.queue = [(503, "Busy", {})]
    with pytest.raises(ModelMisconfigured, match="SPRINTBOARD_RETRY_SECONDS must be"):
        waits_before_giving_up("Busy")
