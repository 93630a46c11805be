from datetime import timedelta

from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from evaluation.runs.exchanges import ExchangeLog
from sprintboard.accounts.tokens import issue_token
from sprintboard.agents.providers.exchange import Exchange
from sprintboard.episodes.models import Episode
from tests.evaluation.support import opened


def scrape(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {
        (sample.name.removeprefix("sprintboard_"), *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


def test_the_metrics_follow_steps_queues_and_model_errors(admin_client):
    before = scrape(admin_client)
    started = admin_client.post("/api/v1/episodes/", {"game": "sprint", "seed": 0}, "application/json").json()
    for command in ("VIEW_TEAM", "FINALIZE_SPRINT"):
        step = {"action": {"command": command}}
        admin_client.post(f"/api/v1/episodes/{started['id']}/steps/", step, "application/json")
    Episode.objects.update(finished=timezone.now() - timedelta(hours=1))
    opened("noop", seeds=3)
    log = ExchangeLog(Episode.objects.get())
    for status, body in ((429, ""), (200, '{"error": {"code": 429}}'), (None, "Refused"), (200, "{}")):
        log.add(Exchange({"messages": []}, status, body), 1)

    after = scrape(admin_client)
    assert after["steps_total",] - before["steps_total",] == 2
    assert after["last_step_id",] >= before["last_step_id",] + 2
    assert (after["queue_depth", "play_runs"], after["queue_depth", "grade_episodes"]) == (3, 1)
    assert (before["grading_lag_seconds",], after["grading_lag_seconds",] // 3600) == (0, 1)
    errors = {key[1]: count for key, count in after.items() if key[0] == "model_errors_total"}
    assert errors == {"429": 2, "none": 1}


def test_a_scrapers_secret_opens_the_metrics_and_nothing_else(client, settings, admin_user):
    def status(secret, path="/metrics"):
        return client.get(path, headers={"Authorization": f"Bearer {secret}"}).status_code

    assert (status(""), status(issue_token(admin_user, "scraper"))) == (401, 200)
    settings.METRICS_TOKEN = "right"
    assert [status("right"), status("wröng"), status("right", "/api/v1/episodes/")] == [200, 401, 401]
