import json
import re
from itertools import product

import pytest
from django.db import IntegrityError, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from evaluation.models import Job, Run, Suite
from evaluation.results.comparison import compare
from evaluation.runs.lifecycle import SUITE_RETIRED, resume_run
from evaluation.runs.suites import queue_baselines, rotate_suite
from issues.game.result import explain_score
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.reading import episode_status
from sprintboard.episodes.services.replay import fresh_environment
from sprintboard.errors import InvalidInput
from sprintboard.games.core.registry import get_game
from sprintboard.web.errors import Conflict
from tests.evaluation.support import (
    FINISH_GROOMING,
    RANKED_GROOMING,
    current_leaderboard,
    database,
    opened,
    played,
)

pytestmark = database

GROOMING = get_game("grooming")
REPLY, ERROR, STOP_REASON = "a-reply-about-the-board", "an-error-that-quotes-it", "a-refusal-that-quotes-it"


@pytest.fixture
def suite_run(model, user):
    """A user's ranked run in which one episode is scored, one fails, and the third stops the run."""
    Suite.objects.create(game="grooming", salt="the-same-boards-every-time")
    model.queue = [f"<think>{REPLY}</think>{FINISH_GROOMING}", (400, ERROR, {}), (401, STOP_REASON, {})]
    return played(caller=Caller(user), **RANKED_GROOMING)


def secrets_of(run):
    """For each kind of secret, the strings that give it away."""
    episodes = Episode.objects.filter(job__run=run)
    scored = run.jobs.first().episode
    grade = episode_status(scored).grade
    checks = [*grade.checks, *explain_score(grade)["reworded_checks"]]
    return {
        "seed": set(run.jobs.values_list("seed", flat=True)),
        "hash": {episode.scenario_hash for episode in episodes},
        "salt": {run.suite.salt},
        "board": {longest_phrase(fresh_environment(scored).last.observation.text)},
        "step": {longest_phrase(scored.steps.get().text)},
        "check": {longest_phrase(check.message[:200]) for check in checks if not check.passed},
        "reply": {REPLY},
        "error": {ERROR},
        "stop reason": {STOP_REASON},
    }


def longest_phrase(text):
    """It has no punctuation, so it reads the same in HTML, JSON and CSV."""
    return max(re.findall(r"\w[\w ]+\w", text), key=len)


def routes(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def addresses_about(run):
    """Every route of the site that can be filled in with this run's ids, even ids that are secret."""
    jobs = run.jobs.exclude(episode=None)
    values = {
        "run_id": [run.id],
        "other_id": [run.id],
        "job_id": [job.pk for job in jobs],
        "episode_id": [job.episode_id for job in jobs],
        "extension": ["csv", "jsonl"],
        "game": [run.game],
    }
    for route in routes(get_resolver().url_patterns):
        names = re.findall(r"<(?:\w+:)?(\w+)>", route)
        if set(names) <= set(values) and not route.startswith(("admin/", "api/schema/")):
            template = "/" + re.sub(r"<[^>]+>", "{}", route)
            for arguments in product(*(values[name] for name in names)):
                yield template.format(*arguments)


def everything_shown(run, viewer):
    client = Client()
    if viewer:
        client.force_login(viewer)
    episode_id = str(run.jobs.first().episode_id)
    query = {"game": run.game, "episode_id": episode_id, "against": run.id, "step": 1}
    responses = [client.get(address, query) for address in addresses_about(run)]
    view_episode = {"name": "view_episode", "arguments": {"episode_id": episode_id}}
    posts = {
        "/mcp": {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": view_episode},
        "/envs/grooming/step": {"episode_id": episode_id, "action": json.loads(FINISH_GROOMING)},
        f"/api/v1/runs/{run.id}/cancel/": {},
        f"/api/v1/runs/{run.id}/next/": {},
    }
    responses += [client.post(path, body, content_type="application/json") for path, body in posts.items()]
    assert len(responses) > 50
    return "\n".join(response.getvalue().decode(errors="replace") for response in responses)


def kinds_shown(run, viewer):
    shown = everything_shown(run, viewer)
    return {kind for kind, strings in secrets_of(run).items() if any(text in shown for text in strings)}


EVERYTHING = {"seed", "hash", "board", "step", "check", "reply", "error", "stop reason"}


def test_an_active_suite_is_shown_to_staff_alone(suite_run, user, admin_user):
    assert kinds_shown(suite_run, None) == set()
    assert kinds_shown(suite_run, user) == set()
    assert kinds_shown(suite_run, admin_user) == EVERYTHING


def test_a_retired_suite_is_shown_to_everyone(suite_run, user, client):
    rotate_suite(GROOMING)
    assert kinds_shown(suite_run, None) == EVERYTHING
    client.force_login(user)
    [first, *_] = client.get(f"/api/v1/runs/{suite_run.id}/episodes/").json()["results"]
    assert client.get(f"/api/v1/episodes/{first['episode_id']}/").json()["seed"] == int(first["seed"])


def test_scores_stay_public_and_episode_ids_do_not(user, client):
    run = played("reference", Caller(user), **RANKED_GROOMING)
    scores = list(run.jobs.values_list("episode__official_score", flat=True))
    assert max(scores) > 0
    export = client.get(f"/api/v1/runs/{run.id}/export.jsonl").getvalue().splitlines()
    assert [(line["score"], line["actions"]) for line in map(json.loads, export)] == [(s, []) for s in scores]
    client.force_login(user)
    rows = client.get(f"/api/v1/runs/{run.id}/episodes/").json()["results"]
    assert [(row["score"], row["episode_id"]) for row in rows] == [(score, None) for score in scores]


def test_nothing_that_a_user_can_watch_or_steer_is_played_on_a_ranked_board(user, client):
    product_run = {"game": "product", "tasks": [], "seeds": 5, "secret": True}
    ranked_seeds = set(opened("noop", **product_run).jobs.values_list("seed", flat=True))
    opened("noop", Caller(user), **product_run, options={"task_description": "Spell out the board."})
    opened("mine", Caller(user), **product_run, outside=True)
    client.force_login(user)
    form = {"game": "product", "task_id": "easy", "board": "ranked", "agent": "noop"}
    assert client.post("/runs/auto-solve/", form, follow=True).resolver_match.url_name == "replay"
    users_seeds = set(Job.objects.filter(run__owner=user).values_list("seed", flat=True))
    assert (len(users_seeds), users_seeds & ranked_seeds) == (31, set())


def test_rotation_starts_a_new_leaderboard_with_new_baselines(admin_client):
    old_run = played("noop", **RANKED_GROOMING)
    unfinished = opened("random", **RANKED_GROOMING)
    answer = admin_client.post("/api/v1/suites/", {"game": "grooming"}, content_type="application/json")
    new_suite = Suite.objects.get(pk=answer.json()["id"], retired=None)

    baselines = {run.agent_name: run for run in new_suite.runs.all()}
    assert set(baselines) == {"reference", "random", "noop"}
    assert not baselines["noop"].jobs.filter(seed__in=old_run.jobs.values("seed")).exists()
    assert current_leaderboard() == []
    old_board = admin_client.get(f"/api/v1/leaderboard/?game=grooming&suite={old_run.suite_id}").json()
    assert [entry["name"] for entry in old_board["results"]] == ["noop"]
    assert old_board["suite"]["retired"]
    assert f"suite {new_suite.pk} (secret)" in admin_client.get("/leaderboard/?game=grooming").text

    with pytest.raises(InvalidInput, match="differ in their suite"):
        compare(old_run, played("noop", **RANKED_GROOMING))
    unfinished.refresh_from_db()
    assert unfinished.stopped == SUITE_RETIRED
    with pytest.raises(Conflict, match="suite was retired"):
        resume_run(unfinished)


def test_the_admin_rotates_an_active_suite_once_and_never_shows_its_salt(admin_client):
    suite = opened("noop", **RANKED_GROOMING).suite
    assert suite.salt not in admin_client.get(f"/admin/evaluation/suite/{suite.pk}/change/").text
    selection = {"action": "rotate", "_selected_action": suite.pk}
    assert "cannot be undone" in admin_client.post("/admin/evaluation/suite/", selection).text
    assert Suite.objects.get().is_active
    for _ in range(2):
        admin_client.post("/admin/evaluation/suite/", selection | {"confirmed": "yes"})
    assert [suite.is_active for suite in Suite.objects.all()] == [True, False]


def test_baselines_are_queued_once():
    queue_baselines()
    count = Run.objects.count()
    queue_baselines()
    assert Run.objects.count() == count == 3 * Suite.objects.count()


def test_a_game_has_one_active_suite():
    Suite.objects.create(game="sprint")
    with pytest.raises(IntegrityError), transaction.atomic():
        Suite.objects.create(game="sprint")
