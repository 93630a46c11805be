import csv
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from evaluation.models import Run
from evaluation.results.comparison import compare
from evaluation.results.editions import find_edition
from evaluation.results.exports import as_csv
from evaluation.results.leaderboard import leaderboard
from evaluation.runs.episodes import next_outside_episode
from evaluation.runs.lifecycle import VERSIONS_CHANGED, resume_run
from evaluation.runs.suites import queue_baselines
from evaluation.worker.executor import RunExecutor
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode, Scenario
from sprintboard.episodes.services.publishing import publish
from sprintboard.episodes.services.scenarios import seed_built_ins
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.errors import InvalidInput
from sprintboard.games.core.registry import get_game
from sprintboard.web.errors import Conflict
from tests.evaluation.support import (
    RANKED_GROOMING,
    current_leaderboard,
    database,
    opened,
    played,
    raise_version,
)
from tests.support import SQLITE, Server, eventually

either_version = pytest.mark.parametrize("version", ["rules_version", "generator_version"])

# Written by release 0.1.0. It has the reference's ranked grooming run, and of the user ada's: an exam, an
# outside run with one episode begun, a finished sprint run on the suite, and a queued run of a model.
FIRST_RELEASE = Path(__file__).parents[1] / "first_release.sql.xz"


@database
@either_version
def test_a_new_version_starts_a_new_leaderboard(version, monkeypatch, user):
    game = get_game("grooming")
    old_version = {version: getattr(game, version)}
    played("noop", **RANKED_GROOMING)
    next_outside_episode(opened("mine", Caller(user), **RANKED_GROOMING, outside=True))
    start_episode(Caller(user), StartRequest(game="grooming", seed="secret", split="test", mode="exam"))
    before = current_leaderboard()
    assert {entry.kind for entry in before} == {"scripted", "outside agent", "person"}

    raise_version(monkeypatch, "grooming", version)
    assert current_leaderboard() == []
    assert leaderboard(find_edition(game, **old_version)) == before
    queue_baselines()
    assert Run.objects.filter(game="grooming", agent__name="noop").count() == 2


@database
@either_version
def test_a_run_is_neither_played_on_nor_paired_under_another_version(version, monkeypatch, user):
    finished, queued = played("noop"), opened("noop")
    outside = opened("mine", Caller(user), outside=True)
    raise_version(monkeypatch, "sprint", version)

    RunExecutor(queued).work()
    assert (queued.stopped, Episode.objects.count()) == (VERSIONS_CHANGED, 1)
    with pytest.raises(Conflict, match="have changed"):
        resume_run(queued)
    with pytest.raises(Conflict, match="have changed"):
        next_outside_episode(outside)
    with pytest.raises(InvalidInput, match=version.replace("_", " ")):
        compare(finished, played("noop"))


@database
def test_runs_are_not_paired_once_an_author_has_edited_their_scenario():
    seed_built_ins()
    curated = {"game": "sprint", "tasks": ["scope_creep"], "seeds": None}
    before = played("noop", **curated)
    assert compare(before, played("noop", **curated)).boards == 1
    edited = Scenario.objects.filter(game="sprint", slug="scope_creep")
    edited.update(title="Edited")
    publish(edited.get())
    with pytest.raises(InvalidInput, match="no scored board in common"):
        compare(before, played("noop", **curated))


@database
def test_an_export_says_what_was_played():
    game = get_game("sprint")
    [row] = csv.DictReader(as_csv(played("noop"), scores_only=False))
    assert (row["rules_version"], row["generator_version"], row["scenario_hash"]) == (
        str(game.rules_version),
        str(game.generator_version),
        Episode.objects.get().scenario_hash,
    )


def test_the_first_releases_runs_open_under_their_own_versions(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as connection:
        connection.executescript(lzma.decompress(FIRST_RELEASE.read_bytes()).decode())
        connection.executescript(
            "INSERT INTO evaluation_agent VALUES (9,'typo','llm','m','','','[]',NULL,NULL,-1,2,NULL)"
        )
    with Server(tmp_path, **SQLITE) as server:
        ada = {"Authorization": f"Bearer {server.token('ada')}"}

        def get(path, headers=None):
            return server.http.get(path, headers=headers).raise_for_status()

        # Its users keep their models, under the default budget. A negative price does not stop the upgrade.
        budgets = {agent["name"]: agent["budget"] for agent in get("/api/v1/agents/", ada).json()["results"]}
        assert [budgets[name]["tokens_left"] for name in ("house", "typo")] == [20_000_000, 20_000_000]

        assert get("/api/v1/leaderboard/?game=grooming").json()["results"] == []
        old_board = get("/api/v1/leaderboard/?game=grooming&rules_version=1").json()
        entries = [(entry["name"], entry["episodes"]) for entry in old_board["results"]]
        assert entries == [("reference", 15), ("ada/mine", 15), ("ada", 1)]
        # The game had three tasks then, and whoever played all three keeps their rank.
        assert [entry["rank"] for entry in old_board["results"]] == [1, 2, None]
        assert (old_board["generator_version"], bool(old_board["suite"]["retired"])) == (1, True)
        assert "ada/mine" in get("/leaderboard/?game=grooming&rules=1").text

        run_id = old_board["results"][0]["run_id"]
        line = get(f"/api/v1/runs/{run_id}/episodes/").json()["results"][0]
        assert line["seed"] in get(f"/runs/{run_id}/export.jsonl").text
        assert "rules version 1, generator version 1" in get(f"/runs/{run_id}/").text
        assert "only its text is shown" in get(f"/runs/{run_id}/{line['job_id']}/?step=2").text

        runs = {run["game"]: run for run in get("/api/v1/runs/", ada).json()["results"]}
        assert (runs["sprint"]["generator_version"], runs["sprint"]["status"]) == (3, "done")
        queued = f"/api/v1/runs/{runs['product']['id']}/"
        assert eventually(lambda: get(queued, ada).json()["stopped"]) == VERSIONS_CHANGED
        assert get(queued, ada).json()["agent_settings"] == {
            "model": "house-7b",
            "role_models": {"taylor": "big"},
            "max_tokens": None,
            "temperature": 0.5,
            "input_price": 1,
            "output_price": 2,
        }
