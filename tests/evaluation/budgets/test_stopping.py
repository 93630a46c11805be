"""A run that stops wastes nothing, and says what it was charged."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.utils import timezone

from evaluation.budgets import ledger
from evaluation.budgets.access import OVER_BUDGET, OverBudget
from evaluation.budgets.payers import OPEN_REPLY_TOKENS, player_payer
from evaluation.models import Agent, Budget, Hold, Run, Turn
from evaluation.results.summary import summary_of
from evaluation.runs.lifecycle import resume_run, stop_run
from evaluation.worker.executor import RunExecutor
from sprintboard.accounts.callers import Caller
from tests.evaluation.support import database, opened
from tests.mock_model import completed, failed
from tests.support import eventually

pytestmark = database


def test_a_budget_stop_keeps_the_reply_under_way_and_resumes_only_with_room(model, user, client):
    Agent.objects.create(name="house", model="mock", max_tokens=100)
    run = opened("house", Caller(user), seeds=2, concurrency=2)
    own, ticks_since_stop = Budget.objects.filter(user=user), []
    executor = RunExecutor(run, lambda: executor.is_pausing and ticks_since_stop.append(1))

    def answer(request):
        if request is model.requests[0]:
            eventually(lambda: ticks_since_stop)
        else:
            own.update(tokens=1_500)
        return "HELP"

    model.otherwise = answer
    executor.work()
    assert (run.stopped, summary_of(run).errors) == (OVER_BUDGET, 0)
    assert (Turn.objects.count(), own.get().spent_tokens) == (2, 210)

    with pytest.raises(OverBudget, match="1,290 tokens left"):
        resume_run(run)
    client.force_login(user)
    page = client.get(run.get_absolute_url()).text
    assert "1,290 tokens left" in page
    assert not any(words in page for words in ('name="resume"', "had an error", "notice error"))
    own.update(tokens=100_000)
    page = client.get(run.get_absolute_url()).text
    assert 'name="resume"' in page
    assert "tokens left" not in page


def test_a_cancelled_reply_with_no_limit_is_held_until_it_comes_and_charged_as_billed(model, user, client):
    may_answer = threading.Event()
    usage = {"prompt_tokens": 900, "completion_tokens": 100_000}
    model.otherwise = lambda request: may_answer.wait(30) and completed("HELP", usage=usage)
    run = opened("llm", Caller(user))
    with ThreadPoolExecutor(1) as pool:
        pool.submit(RunExecutor(run).work)
        eventually(lambda: model.requests)
        stop_run(Run.objects.get())
    own = Budget.objects.filter(user=user)
    assert Run.objects.get().finished
    assert (own.get().spent_tokens, own.get().held_tokens > OPEN_REPLY_TOKENS) == (0, True)

    may_answer.set()
    eventually(lambda: Run.objects.get().estimated_tokens)
    assert (own.get().spent_tokens, own.get().held_tokens, Turn.objects.count()) == (100_900, 0, 0)
    client.force_login(user)
    assert "100,900 were charged to the budget" in client.get(run.get_absolute_url()).text


def test_a_run_shows_what_a_lost_workers_requests_were_charged(model, user):
    run = opened("llm", Caller(user))
    payer = player_payer(run)
    slow, lost = payer.reserve(5_000, None), payer.reserve(5_000, None)
    ledger.own_holds.remove(slow.holds + lost.holds)
    Hold.objects.update(expires=timezone.now())
    ledger.charge_lapsed_holds(run.agent_id)
    assert Run.objects.get().estimated_tokens == Budget.objects.get(user=user).spent_tokens == 266_000

    slow.settle(900, 100)
    assert (Run.objects.get().estimated_tokens, Budget.objects.get(user=user).spent_tokens) == (
        133_000,
        134_000,
    )


def test_a_stopping_worker_does_not_try_a_request_again(model, user, shut_down):
    model.otherwise = lambda request: shut_down() or failed(500)
    run = opened("llm", Caller(user))
    RunExecutor(run).work()
    assert (len(model.requests), run.jobs.get().state) == (1, "waiting")
