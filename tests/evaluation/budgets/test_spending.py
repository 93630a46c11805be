"""No way of asking a model takes a user past their budget."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.utils import timezone

import sprintboard
from evaluation.agents.checking import check_run
from evaluation.agents.connecting import connect, freeze
from evaluation.agents.lookup import agent_names
from evaluation.budgets import ledger
from evaluation.budgets.access import ACCESS_WITHDRAWN, OVER_BUDGET, ModelDenied, OverBudget
from evaluation.budgets.metering import MeteredLocalModel
from evaluation.budgets.payers import OPEN_REPLY_TOKENS, Payer
from evaluation.budgets.standing import Amount, standings_of
from evaluation.models import Agent, Budget, BudgetPolicy, Hold, Turn
from evaluation.results.summary import summary_of
from evaluation.runs.access import stop_reason_for
from evaluation.runs.lifecycle import resume_run
from evaluation.runs.opening import RunRequest
from evaluation.worker.executor import RunExecutor
from sprintboard.accounts.callers import Caller
from sprintboard.agents.completion import Cancelled, Completion, ModelError
from tests.evaluation.support import database, opened, played, resumed
from tests.mock_model import HANG, Response, completed, failed
from tests.support import eventually

pytestmark = database

HELLO = [{"role": "user", "content": "Hello"}]
PRODUCT = {"game": "product", "tasks": ["easy"]}


def house(**fields):
    return Agent.objects.create(name="house", model="mock", **fields)


def payer_for(user, agent):
    return Payer(user.pk, agent.pk, freeze(agent))


def endpoint_for(user, agent, **hooks):
    hooks = {"wait": lambda seconds, reason: None} | hooks
    return connect(freeze(agent), agent.model, payer=payer_for(user, agent), **hooks)


def spent(user):
    return Budget.objects.get(user=user).spent_tokens


def bill_in_full(model, content="FINALIZE_SPRINT"):
    """The mock counts a token for every other byte, and writes to its limit. Gives the list of its bills."""
    bills = []

    def answer(request):
        usage = {"prompt_tokens": len(json.dumps(request)) // 2, "completion_tokens": request["max_tokens"]}
        bills.append(sum(usage.values()))
        return completed(content, usage=usage)

    model.otherwise = answer
    return bills


def test_a_run_stops_at_its_budget_and_goes_on_once_that_is_raised(model, user):
    agent, bills = house(max_tokens=5_000, user_tokens=40_000), bill_in_full(model)
    run = played("house", Caller(user), seeds=8, concurrency=8)

    summary = summary_of(run)
    assert run.stopped == OVER_BUDGET
    assert 20_000 < sum(bills) <= spent(user) <= 40_000
    assert 0 < summary.scored < 8
    assert summary.errors == 0
    assert not Hold.objects.exists()

    Budget.objects.filter(user=user).update(tokens=spent(user))
    with pytest.raises(OverBudget, match=r"Your budget for 'house' .* Ask staff to raise it"):
        resume_run(run)
    Budget.objects.filter(agent=agent, user=user).update(tokens=1_000_000)
    summary = resumed(run)
    assert (summary.scored, summary.errors, run.stopped) == (8, 0, "")


def test_sixty_four_requests_that_all_saw_room_take_only_what_is_there(user):
    agent = house(user_tokens=10_500)
    [standings] = standings_of(user, [agent])

    def take(_):
        try:
            return ledger.take_holds(standings, Amount(1_000, 0))
        finally:
            connection.close()

    with ThreadPoolExecutor(16) as pool:
        taken = list(filter(None, pool.map(take, range(64))))
    assert len(taken) == 10
    assert [budget.held_tokens for budget in Budget.objects.all()] == [10_000, 10_000]
    for holds in taken:
        ledger.settle(holds, Amount(0, 0))


def test_a_budget_in_dollars_is_kept_and_needs_prices(model, user):
    agent = house(max_tokens=1_000, input_price=1, output_price=20, user_dollars="0.05")
    agent.refresh_from_db()
    endpoint = endpoint_for(user, agent)
    model.otherwise = lambda _: completed("Hi", usage={"prompt_tokens": 10, "completion_tokens": 1_000})
    endpoint(HELLO), endpoint(HELLO)
    with pytest.raises(OverBudget, match=r"is \$0.0500. It has \$0.0100 left"):
        endpoint(HELLO)
    assert Budget.objects.get(user=user).spent_microdollars == 40_020

    Agent.objects.update(input_price=None)
    with pytest.raises(OverBudget, match="staff must give the model prices"):
        opened("house", Caller(user))
    assert len(model.requests) == 2


def test_new_accounts_cannot_pass_the_budget_that_all_users_share(model, user, django_user_model):
    BudgetPolicy.objects.create(total_tokens=5_000)
    agent = house(max_tokens=3_000)
    bill_in_full(model)
    endpoint_for(user, agent)(HELLO)
    with pytest.raises(OverBudget, match="The shared budget for 'house' is 5,000 tokens"):
        endpoint_for(django_user_model.objects.create_user("invited"), agent)(HELLO)


def test_a_reply_with_no_limit_gets_one_near_the_end_and_is_not_played_if_that_cuts_it_off(model, user):
    house()
    played("house", Caller(user))
    assert "max_tokens" not in model.requests[-1]

    Budget.objects.filter(user=user).update(tokens=OPEN_REPLY_TOKENS)
    assert summary_of(played("house", Caller(user))).scored == 1
    assert model.requests[-1]["max_tokens"] == 8_192

    model.queue = [completed("FINALIZE", "length", {"prompt_tokens": 100, "completion_tokens": 8_192})]
    run = played("house", Caller(user))
    assert (run.stopped, summary_of(run).mean) == (OVER_BUDGET, None)
    assert not Turn.objects.filter(episode__job__run=run).exists()
    assert spent(user) == 105 + 105 + 8_292


def test_each_try_is_charged_what_it_can_have_cost(model, user):
    endpoint = endpoint_for(user, house(max_tokens=500))
    model.queue = [failed(429), failed(500), completed("Hi")]
    endpoint(HELLO)
    assert spent(user) == 105

    uncounted = Response(200, {"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}]})
    model.queue = [failed(504), uncounted]
    endpoint(HELLO)
    at_most = len(json.dumps(model.requests[-1])) + 1_000 + 500
    assert spent(user) == 105 + 2 * at_most

    model.otherwise = lambda request: endpoint.cancel.set() or HANG
    with pytest.raises(Cancelled):
        endpoint(HELLO)
    assert spent(user) == 105 + 3 * at_most
    assert model.client_hung_up.wait(30)


def test_an_endpoint_that_is_down_costs_nothing(model, user):
    endpoint = endpoint_for(user, house(), attempts=1)
    model.shutdown(), model.server_close()
    with pytest.raises(ModelError, match="cannot be reached"):
        endpoint(HELLO)
    assert spent(user) == 0


def test_a_dead_workers_request_holds_its_room_and_is_then_charged_in_full(user):
    payer = payer_for(user, house(user_tokens=10_000))
    lost = payer.reserve(5_000, 1_000)
    assert payer.reserve(5_000, 1_000) is None

    Hold.objects.update(expires=timezone.now())
    with pytest.raises(OverBudget, match="4,000 tokens left"):
        payer.reserve(5_000, 1_000)
    # It was only slow.
    lost.settle(2_000, 10)
    assert set(Budget.objects.values_list("spent_tokens", "held_tokens")) == {(2_010, 0)}


def test_a_hold_lasts_for_as_long_as_its_process_renews_it(user, settings, monkeypatch):
    settings.LEASE_SECONDS = 0.2
    monkeypatch.setattr(ledger, "own_holds", ledger.OwnHolds())
    agent = house()
    holds = payer_for(user, agent).reserve(5_000, 1_000).holds
    eventually(lambda: Hold.objects.filter(expires__gt=holds[0].expires + timedelta(seconds=0.1)))

    ledger.own_holds.remove(holds)
    eventually(lambda: ledger.charge_lapsed_holds(agent.pk) or not Hold.objects.exists())
    assert spent(user) == 6_000


def test_roles_and_the_judge_are_paid_for_each_from_its_own_agent(model, user):
    player = house(role_models=["Maya=big"])
    judge = Agent.objects.create(name="critic", model="critic")
    env = sprintboard.make("product", task_id="easy", seed=0, split="test", mode="exam")
    model.queue = [json.dumps(action) for action in sprintboard.play(env, agent="reference").actions]
    model.otherwise = lambda request: "Rating: 7"
    run = played("house", Caller(user), **PRODUCT, use_llm_reward=True, judge="critic")

    assert not run.jobs.get().note
    asked = [request["model"] for request in model.requests]
    assert (asked[0], asked[-1], summary_of(run).judged) == ("big", "critic", 0.7)
    assert player.budgets.get(user=user).spent_tokens == 105 * (len(asked) - 1)
    assert judge.budgets.get(user=user).spent_tokens == 105

    Agent.objects.filter(pk=judge.pk).update(for_everyone=False)
    with pytest.raises(ModelDenied, match="You may not use 'critic'"):
        opened("reference", Caller(user), **PRODUCT, use_llm_reward=True, judge="critic")


def test_a_check_is_paid_for(model, admin_user):
    wanted = RunRequest(game="sprint", agent="llm", tasks=["task_3"], seeds=1)
    assert check_run(wanted, Caller(admin_user)).works
    assert spent(admin_user) == 105 * len(model.requests)
    Budget.objects.update(tokens=0)
    with pytest.raises(OverBudget):
        check_run(wanted, Caller(admin_user))


def test_a_local_model_is_paid_for(user):
    class Local(SimpleNamespace):
        def __call__(self, messages):
            return Completion("Hi", prompt_tokens=900, completion_tokens=100)

    payer = payer_for(user, house(kind="adapter", user_tokens=2_000))
    local = MeteredLocalModel(Local(max_tokens=100), payer, None, threading.Event())
    local(HELLO)
    with pytest.raises(OverBudget, match="1,000 tokens left"):
        local(HELLO)


def test_only_chosen_users_and_groups_may_use_a_model(model, user, admin_user):
    agent = house(for_everyone=False)
    assert "house" in agent_names(Caller(admin_user))
    assert "house" not in agent_names(Caller(user))
    with pytest.raises(ModelDenied):
        opened("house", Caller(user))
    agent.users.add(user)
    run = opened("house", Caller(user), seeds=5, secret=True)

    agent.users.clear()
    RunExecutor(run).work()
    assert (stop_reason_for(Caller(user), run), model.requests) == (ACCESS_WITHDRAWN, [])

    group = Group.objects.create(name="lab")
    agent.groups.add(group), user.groups.add(group)
    assert agent_names(Caller(user)).count("house") == 1
    resume_run(run)
    assert not run.stopped


def test_the_environments_model_follows_the_default_but_the_operator_does_not(model, user):
    BudgetPolicy.objects.create(user_tokens=0, total_tokens=0, opens_new_models=False)
    assert "llm" not in agent_names(Caller(user))
    with pytest.raises(ModelDenied, match="You may not use 'mock'"):
        opened("llm", Caller(user))
    assert summary_of(played("llm")).scored == 1
    assert not {"llm", "mock"} & set(agent_names(Caller(user)))

    Agent.objects.update(for_everyone=True)
    with pytest.raises(OverBudget):
        opened("llm", Caller(user))
