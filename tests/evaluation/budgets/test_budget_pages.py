"""What users see of their budgets, and how staff define a model and change them."""

import pytest
from django.urls import reverse

from evaluation.agents.connecting import freeze
from evaluation.models import Agent, Budget, BudgetPolicy, Run

pytestmark = pytest.mark.django_db

AGENT = {"name": "house", "kind": "llm", "model": "small", "for_everyone": "on"}
ADD_AGENT = "/admin/evaluation/agent/add/"
NEW_RUN = {"agent": "house", "boards": "curated", "seeds": 1, "trials": 1, "concurrency": 1}


@pytest.fixture
def budget(client, user):
    client.force_login(user)
    agent = Agent.objects.create(name="house", model="small", user_tokens=50_000)
    return Budget.objects.create(agent=agent, user=user, spent_tokens=20_000)


def test_users_see_what_is_left_wherever_they_choose_a_model(client, budget):
    for page in ("/runs/new/", "/runs/agents/"):
        assert "house (30,000 tokens left)" in client.get(page).text
    listed = {agent["name"]: agent["budget"] for agent in client.get("/api/v1/agents/").json()["results"]}
    assert listed["noop"] is None
    assert listed["house"] == {
        "tokens": 50_000,
        "dollars": None,
        "spent_tokens": 20_000,
        "spent_dollars": 0,
        "tokens_left": 30_000,
        "dollars_left": None,
    }


def test_with_nothing_left_no_run_opens(client, budget):
    Budget.objects.update(spent_tokens=50_000)
    wanted = {"game": "sprint", "agent": "house"}
    over_rest = client.post("/api/v1/runs/", wanted, "application/json")
    in_form = client.post("/runs/new/?game=sprint", NEW_RUN)
    auto_solved = client.post("/runs/auto-solve/", wanted | {"task_id": "task_3"}, follow=True)
    assert over_rest.status_code == 403
    for response in (over_rest, in_form, auto_solved):
        assert "It has 0 tokens left" in response.text
    assert not Run.objects.exists()


def test_staff_see_spending_and_raise_or_clear_a_budget(admin_client, budget):
    budgets = "/admin/evaluation/budget/"
    listing = admin_client.get(budgets).text
    assert all(figure in listing for figure in ("50,000 tokens", "20,000 tokens", "30,000 tokens"))
    assert "both prices first" in admin_client.post(f"{budgets}{budget.pk}/change/", {"dollars": 5}).text
    again = admin_client.post(f"{budgets}add/", {"agent": budget.agent_id, "user": budget.user_id})
    assert "already in the list" in again.text

    admin_client.post(f"{budgets}{budget.pk}/change/", {"tokens": 70_000})
    clearing = {"action": "clear_spending", "_selected_action": budget.pk}
    assert "cannot be undone" in admin_client.post(budgets, clearing).text
    assert Budget.objects.get().spent_tokens == 20_000
    admin_client.post(budgets, clearing | {"confirmed": "yes"})
    admin_client.post(f"{budgets}add/", {"agent": budget.agent_id, "tokens": 90_000})
    rows = Budget.objects.order_by("pk").values_list("user", "tokens", "spent_tokens")
    assert list(rows) == [(budget.user_id, 70_000, 0), (None, 90_000, 0)]

    page = admin_client.get("/admin/evaluation/budgetpolicy/")["Location"]
    admin_client.post(page, {"user_tokens": 7, "total_tokens": 8})
    assert BudgetPolicy.current().user_tokens == 7


def test_cancelling_or_starting_runs_from_a_list_asks_first(admin_client, client, budget):
    client.post("/runs/new/?game=sprint", NEW_RUN)
    run = Run.objects.get()
    for model, action, pk in (("run", "cancel", run.pk), ("agent", "run_ranked", budget.agent_id)):
        page = admin_client.post(f"/admin/evaluation/{model}/", {"action": action, "_selected_action": pk})
        assert f'name="action" value="{action}"' in page.text
    assert not Run.objects.get().stopped


def test_a_model_that_was_closed_is_explained_in_place(client, budget):
    page = client.post("/runs/new/?game=sprint", NEW_RUN)["Location"]
    change = reverse("change-run", args=[Run.objects.get().pk])
    client.post(change, {"cancel": ""})
    Agent.objects.update(for_everyone=False)

    assert 'name="resume"' not in client.get(page).text
    assert "The run was not resumed. You may not use" in client.post(change, {"resume": ""}, follow=True).text
    form = client.post("/runs/new/?game=sprint", NEW_RUN).text
    assert '<option value="house" selected>' in form
    assert "no longer open to you" in form


def test_staff_find_the_environments_model_before_anyone_has_used_it(admin_client, model):
    assert ">mock</a>" in admin_client.get("/admin/evaluation/agent/").text


def test_the_agents_form_names_the_field_at_fault(admin_client):
    for fields, at_fault in (
        ({"input_price": -1}, {"input_price"}),
        ({"user_dollars": -1, "input_price": 1, "output_price": 1}, {"user_dollars"}),
        ({"user_dollars": 5, "input_price": 1}, {"output_price"}),
        ({"base_url": "http://[localhost/v1"}, {"base_url"}),
        ({"base_url": "http://localhost:99999/v1"}, {"base_url"}),
        ({"role_models": "tailor=big"}, {"role_models"}),
        ({"role_models": "taylor=big\nTaylor=small"}, {"role_models"}),
        ({"max_tokens": 0, "temperature": -1}, {"max_tokens", "temperature"}),
    ):
        assert set(admin_client.post(ADD_AGENT, AGENT | fields).context["adminform"].form.errors) == at_fault
    assert not Agent.objects.exists()


def test_a_role_is_read_in_any_case(admin_client):
    admin_client.post(ADD_AGENT, AGENT | {"role_models": "Taylor = Big"})
    assert freeze(Agent.objects.get()).role_models == {"taylor": "Big"}


def test_an_agent_from_the_admin_can_be_the_judge_on_a_server_with_no_llm(client, budget, monkeypatch):
    monkeypatch.delenv("MODEL_NAME", raising=False)
    judged = NEW_RUN | {"use_llm_reward": "on"}
    client.post("/runs/new/?game=product", judged)
    client.post("/runs/new/?game=product", judged | {"agent": "reference", "judge": "house"})
    assert [run.judge.name for run in Run.objects.all()] == ["house", "house"]

    wanted = {"game": "product", "agent": "reference", "use_llm_reward": True}
    assert client.post("/api/v1/runs/", wanted, "application/json").json()["error"]["field"] == "judge"
