import json
import re
import subprocess
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from evaluation.models import Run
from evaluation.runs.episodes import start_job
from evaluation.runs.opening import RunRequest, open_run
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode, Snapshot
from sprintboard.episodes.services.replay import replayed
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.episodes.services.stepping import take_step
from sprintboard.site.pruning import prune
from tests.services import Postgres, postgres_program
from tests.support import SQLITE, Imported, Server, free_port, run

LOOK = {"command": "VIEW_TEAM"}


def test_pruning_takes_only_guests_old_play(db, django_user_model):
    user = Caller(django_user_model.objects.create_user("ada"))

    def episode(caller, seed):
        take_step(started := start_episode(caller, StartRequest(game="sprint", seed=seed)).episode, LOOK)
        return started.pk

    def agents_episode(caller, seed):
        wanted = RunRequest(game="sprint", agent="noop", tasks=["task_1"], seeds=1, first_seed=seed)
        return start_job(open_run(wanted, caller).jobs.get()).episode.pk

    episode(Caller(), 1), episode(Caller(), 2), agents_episode(Caller(), 3)
    kept = {episode(user, 2), agents_episode(user, 4), agents_episode(None, 5)}
    for model in (Episode, Run):
        model.objects.update(created=timezone.now() - timedelta(days=31))
    kept.add(episode(Caller(), 6))

    deleted = prune(timezone.now() - timedelta(days=30))
    assert +deleted == {"guests' runs": 1, "guests' episodes": 3, "frozen scenarios": 2}
    assert (set(Episode.objects.values_list("pk", flat=True)), Snapshot.objects.count()) == (kept, 4)
    assert all(map(replayed, Episode.objects.all()))


def fill(server):
    """Gives a function that reads it all back from another server."""
    headers = {"Authorization": f"Bearer {server.token('ada')}"}
    episode, board = server.begin(headers=headers), Imported(server, headers, "cafe")
    server.step(episode, LOOK, headers)
    pages = (episode, f"{episode}steps/", f"{board.url}items/")
    stored = [server.http.get(page, headers=headers).raise_for_status().json() for page in pages]

    def check(restored):
        assert [restored.http.get(page, headers=headers).json() for page in pages] == stored
        assert restored.step(episode, LOOK, headers).json()["observation"]["step_number"] == 2
        restored.begin(headers=headers)

    return check


def test_sqlite_is_backed_up_while_it_runs_and_restored(tmp_path):
    (tmp_path / "new").mkdir()
    with Server(tmp_path / "old", **SQLITE) as server:
        check = fill(server)
        assert run(server.home, "backup", tmp_path / "new/db.sqlite3", **SQLITE).returncode == 0
        assert "File exists" in run(server.home, "backup", tmp_path / "new/db.sqlite3", **SQLITE).stderr
    with Server(tmp_path / "new", server.password, **SQLITE) as restored:
        check(restored)


@pytest.mark.slow
def test_postgresql_is_backed_up_while_it_runs_and_restored(tmp_path):
    with Postgres() as old, Postgres() as new:
        with Server(tmp_path / "old", DATABASE_URL=old.url) as server:
            check = fill(server)
            dump = subprocess.check_output([postgres_program("pg_dump"), "--format", "custom", old.url])
        subprocess.run(
            [postgres_program("pg_restore"), "--no-owner", "--dbname", new.url], input=dump, check=True
        )
        with Server(tmp_path / "new", server.password, DATABASE_URL=new.url) as restored:
            check(restored)


def test_failed_sign_ins_lock_out_one_name_from_one_address(db, client, django_user_model):
    cache.clear()
    django_user_model.objects.create_user("ada", password="right")

    def sign_in(password, page="/sign-in/", **more):
        return client.post(page, {"username": "ada", "password": password}, **more).status_code

    assert [sign_in("wrong") for _ in range(11)] == [200] * 10 + [429]
    assert (sign_in("right"), sign_in("right", "/admin/login/")) == (429, 429)
    assert sign_in("right", REMOTE_ADDR="192.0.2.1") == 302


def test_guests_are_limited_and_users_are_not(db, client, settings, admin_client):
    cache.clear()
    settings.GUEST_EPISODES_PER_MINUTE = 2

    def start(who):
        return who.post("/api/v1/episodes/", {"game": "sprint", "seed": 0}, "application/json")

    *allowed, refused = [start(client) for _ in range(3)]
    assert [answer.status_code for answer in (*allowed, refused, start(admin_client))] == [201, 201, 429, 201]
    assert refused["Retry-After"] == "60"


def test_with_no_broker_the_server_is_unready_and_logs_json(tmp_path, capfd):
    settings = {"REDIS_URL": f"redis://127.0.0.1:{free_port()}", "SPRINTBOARD_LOG_FORMAT": "json"}
    with Server(tmp_path, **settings) as server:
        assert server.http.get("/ready").json() == {
            "status": "unready",
            "database": True,
            "broker": False,
            "storage": True,
            "worker": None,
        }
        assert server.step(server.begin(), LOOK).is_success
    entries = [json.loads(line) for line in capfd.readouterr().err.splitlines()]
    assert any(re.search("Unavailable: /ready", entry["message"]) for entry in entries)
