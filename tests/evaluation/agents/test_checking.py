import io
import json

import pytest
from django.core.management import call_command

from evaluation.agents.checking import check_run
from evaluation.models import Agent, Run
from evaluation.results.summary import summary_of
from evaluation.runs.opening import RunRequest
from sprintboard.errors import InvalidInput
from tests.evaluation.support import database, played
from tests.mock_model import completed, failed, tokens_in
from tests.perfect_model import PerfectModel

ONE_TASK = {"game": "sprint", "tasks": ["unestimated_stories"], "seeds": 1}


def check(agent="llm", **settings):
    return check_run(RunRequest(agent=agent, **ONE_TASK), None, settings)


def counting(limit=None):
    def answer(request):
        count = tokens_in(request["messages"])
        return completed(
            "VIEW_TEAM", usage={"prompt_tokens": min(count, limit or count), "completion_tokens": 3}
        )

    return answer


@pytest.fixture
def command(monkeypatch):
    monkeypatch.setattr("sprintboard.site.management.commands.eval.prepare_database", lambda: None)

    def run(*arguments):
        output = io.StringIO()
        call_command("eval", "--task", "unestimated_stories", "--seeds", "1", *arguments, stdout=output)
        return output.getvalue()

    return run


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("path", "page"),
    [
        ("/props", {"default_generation_settings": {"n_ctx": 4096}}),
        ("/api/ps", {"models": [{"name": "mock:latest", "context_length": 4096}]}),
        (
            "/v1/models",
            {"data": [{"id": "other", "max_model_len": 9}, {"id": "mock", "max_model_len": 4096}]},
        ),
    ],
    ids=["llama.cpp", "Ollama", "vLLM"],
)
def test_one_call_is_enough_for_a_server_that_states_its_context(model, path, page):
    model.pages[path], model.otherwise = page, counting()
    result = check()
    assert (result.works, result.refusal, result.context.tokens, result.warnings) == (True, None, 4096, [])
    assert (len(model.requests), Run.objects.count(), Agent.objects.count()) == (1, 0, 0)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("answer", "says", "warns"),
    [
        (counting(), "At least 12,", False),
        (counting(8192), "About 8,192 tokens: the server silently truncated", False),
        (counting(800), "About 800 tokens", True),
        (
            lambda request: failed(400, "Too long") if len(request["messages"]) > 2 else "OK",
            "Under 12,",
            False,
        ),
        (
            lambda request: failed(429, "Slow down") if len(request["messages"]) > 2 else "OK",
            "Unknown",
            False,
        ),
    ],
)
def test_a_context_that_is_not_stated_is_measured(model, answer, says, warns):
    model.otherwise = answer
    result = check()
    assert result.context.describe().startswith(says)
    assert any("context is too small" in warning for warning in result.warnings) == warns
    assert any("context" in warning for warning in result.warnings) == says.startswith("About")


@database
def test_the_forecast_is_near_what_the_run_then_costs(model):
    Agent.objects.create(name="house", model="mock", input_price=2, output_price=10)
    perfect = PerfectModel("sprint", "reference")
    model.otherwise = lambda request: perfect(
        request, usage={"prompt_tokens": tokens_in(request["messages"]), "completion_tokens": 300}
    )
    assert check("house").forecast.cost == pytest.approx(
        summary_of(played("house", **ONE_TASK)).cost, rel=0.05
    )


@pytest.mark.django_db
def test_a_roles_model_is_checked_too(model):
    Agent.objects.create(name="team", model="mock", role_models=["taylor=missing"])
    model.otherwise = lambda request: failed(404, "No such model") if request["model"] == "missing" else "OK"
    result = check("team")
    assert (result.works, result.model, "No such model" in result.error) == (False, "missing", True)


@pytest.mark.django_db
def test_the_command_prints_a_check_and_fails_with_the_providers_words(model, command):
    model.otherwise = counting()
    flags = ("--agent", "llm", "--check", "--tools", "--input-price", "2", "--output-price", "10")
    printed = command(*flags)
    for line in ("mock works", "'VIEW_TEAM'. A valid move.", "About $0.0", "no usable tool call"):
        assert line in printed
    assert json.loads(command(*flags, "--json", "--seeds", "3"))["forecast"]["episodes"] == 3
    model.queue = [failed(503, "Loading model")]
    with pytest.raises(SystemExit, match="Loading model"):
        command(*flags)


@database
def test_the_commands_flags_reach_the_model_and_stay_with_the_run(model, command):
    flags = ["--max-tokens", "64", "--temperature", "0", "--reasoning-effort", "low", "--tools"]
    command("--agent", "llm", *flags, "--request-fields", '{"seed": 1}')
    assert set(model.requests[0]) > {"max_tokens", "temperature", "reasoning_effort", "tools", "seed"}
    assert Run.objects.get().config.describe().endswith("tool calling, seed 1, reasoning_effort low")
    assert not Agent.objects.get().tools


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--agent", "noop", "--check"], "not an endpoint"),
        (["--agent", "noop", "--temperature", "0"], "is a script"),
        (["--agent", "llm", "--request-fields", "[1]"], "JSON object"),
        (["--agent", "llm", "--request-fields", '{"stream": true}'], "read whole"),
        (["--resume", "0" * 32, "--tools"], "keeps its settings"),
    ],
)
def test_flags_that_cannot_apply_are_refused(model, command, arguments, says):
    with pytest.raises(InvalidInput, match=says):
        command(*arguments)
    assert not Run.objects.exists()


@pytest.mark.django_db
def test_the_admin_saves_an_agent_and_checks_it(model, admin_client):
    fields = {"name": "house", "kind": "llm", "model": "mock", "_check": "1"}
    refused = admin_client.post("/admin/evaluation/agent/add/", fields | {"request_fields": '{"n": 2}'})
    assert "use trials instead" in refused.text
    page = admin_client.post("/admin/evaluation/agent/add/", fields)["Location"]
    assert ("Check the endpoint" in admin_client.get(page).text, model.requests) == (True, [])

    model.queue = [failed(401, "Wrong <key>")]
    wanted = {"game": "product", "seeds": 2}
    assert "Wrong &lt;key&gt;" in admin_client.post(page, wanted).text
    assert "mock works" in admin_client.post(page, wanted).text
