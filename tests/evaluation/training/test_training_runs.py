import json
import shutil

import pytest
from django.core.management import call_command
from django.db import OperationalError
from django.utils import timezone

from evaluation.agents.lookup import agent_names, find_agent
from evaluation.models import Run, TrainingRun
from evaluation.pages.charts import MOST_POINTS, step_chart
from evaluation.training.storing import AGENT_NAME, store_training
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode
from sprintboard.errors import InvalidInput
from sprintboard.site.pruning import prune, prune_user
from sprintboard.training.folder import read_folder
from sprintboard.training.folder_figures import curves_of, figures_of
from sprintboard.training.logs import read_lines, write_lines
from tests.evaluation.training.folders import PLAYERS, trained, write_episodes
from tests.support import ROOT

COMMANDS = "sprintboard.site.management"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return trained(tmp_path_factory.mktemp("training"))


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / original.name)


@pytest.fixture
def migrated(db, monkeypatch):
    monkeypatch.setattr(f"{COMMANDS}.training_runs.prepare_database", lambda: None)


def stored(folder, **options):
    return store_training(read_folder(folder), **options).training


def test_figures_and_curves_come_from_the_logs(folder):
    figures, curves = figures_of(read_folder(folder)), curves_of(read_folder(folder))
    scores = {stage: (one.boards, one.mean) for stage, one in figures.stages.items()}
    assert scores == {"base": (1, 0), "sft": (2, 0.5), "control": (2, 0), "grpo": (2, 1)}
    gain = figures.stages["grpo"].gain
    assert (gain.mean, gain.ci95, gain.wins, gain.ties, gain.losses) == (0.5, (-1, 1), 1, 1, 0)
    assert (figures.stages["control"].gain.mean, figures.grpo_over_control.mean) == (-0.5, 1)
    assert (figures.groups, figures.untied_groups) == (3, 2)
    assert (curves.reward, curves.untied_share) == ([(1, 0.5), (2, 0.75)], [(1, 0.5), (2, 1)])
    assert (curves.sft_loss, curves.validation) == ([(1, 2), (2, 0.02)], [(0, 0.5), (2, 0.75)])


def test_the_runs_page_leads_to_curves_and_to_replays_in_the_models_words(folder, admin_client):
    training = stored(folder)
    listing = admin_client.get("/runs/")
    assert training.get_absolute_url() in listing.text
    assert listing.context["overviews"] == []

    page = admin_client.get(training.get_absolute_url(), {"show": "better"})
    assert list(page.context["charts"]) == ["loss", "reward", "untied", "validation"]
    assert all(text in page.text for text in ("+0.500", "shows no gain", "a_later_setting", "<polyline"))
    [(board, _)] = page.context["board_rows"]
    before, after = board.plays["sft"], board.plays["grpo"]
    assert (board.seed, before.score, after.score) == ("0", 0, 1)

    replay = admin_client.get(after.url, {"step": 1}).text
    assert "&lt;b&gt;Thinking&lt;/b&gt; it over." in replay
    assert all(text in replay for text in (before.url, "final score 1.00", 'id="system-prompt"'))
    comparing = admin_client.get(f"/runs/{after.run_id}/", {"against": before.run_id})
    assert comparing.context["pairing"]["comparison"].difference == 0.5
    assert training.get_absolute_url() in comparing.text


def test_the_api_reads_it(folder, client, db):
    address = f"/api/v1/training-runs/{stored(folder).pk}/"
    detail = client.get(address).json()
    assert (detail["replayed"], detail["figures"]["stages"]["grpo"]["gain"]["mean"]) == (True, 0.5)
    assert detail["curves"]["untied_share"] == [[1, 0.5], [2, 1]]
    run = client.get(f"/api/v1/runs/{detail['runs']['grpo']}/").json()
    assert (run["status"], run["ranked"], run["summary"]["mean"]) == ("done", False, 1)
    boards = client.get(f"{address}boards/").json()["results"]
    assert [(board["gain"], list(board["stages"])) for board in boards] == [
        (1, ["base", "sft", "control", "grpo"]),
        (0, ["sft", "control", "grpo"]),
    ]


def test_it_is_listed_for_its_owner_or_else_for_staff(folder, client, user, admin_user):
    operators, users = stored(folder), stored(folder, owner=user)

    def listed(caller):
        client.force_login(caller)
        return [one["id"] for one in client.get("/api/v1/training-runs/").json()["results"]]

    assert client.get("/api/v1/training-runs/").json()["results"] == []
    assert (listed(user), listed(admin_user)) == ([str(users.pk)], [str(operators.pk)])
    assert client.get(users.stages.first().run.get_absolute_url()).status_code == 404
    assert AGENT_NAME not in agent_names(Caller(admin_user))
    with pytest.raises(InvalidInput, match="Unknown agent"):
        find_agent(AGENT_NAME, None)


def test_it_goes_whole_or_not_at_all(folder, user, admin_client):
    operators, _ = stored(folder), stored(folder, owner=user)
    prune_user(user, timezone.now())
    prune(timezone.now())
    assert (TrainingRun.objects.get(), Run.objects.count(), Episode.objects.count()) == (operators, 4, 7)
    admin_client.post(f"/admin/evaluation/trainingrun/{operators.pk}/delete/", {"post": "yes"})
    assert (TrainingRun.objects.count(), Run.objects.count()) == (0, 0)


def test_a_copy_of_a_folder_is_not_stored_again(original, folder, migrated, capsys):
    call_command("store_training", original, "--name", "First try")
    call_command("store_training", folder)
    address = TrainingRun.objects.get().get_absolute_url()
    printed = capsys.readouterr().out.splitlines()
    assert "for staff who are signed in" in printed[1]
    assert printed[::2] == [
        f"'First try' is {state} on the Runs page, at {address}" for state in ("now", "already")
    ]
    with pytest.raises(InvalidInput, match="no user 'nobody'"):
        call_command("store_training", folder, "--user", "nobody")


def test_train_stores_its_run_and_prints_its_result_even_if_it_cannot(folder, migrated, monkeypatch, capsys):
    def fail():
        raise OperationalError("The disk is full.")

    summary = json.loads((folder / "summary.json").read_text())
    monkeypatch.setattr(f"{COMMANDS}.commands.train.train", lambda *arguments, **options: summary)
    call_command("train", "--output", folder)
    assert TrainingRun.objects.get().get_absolute_url() in capsys.readouterr().out

    monkeypatch.setattr(f"{COMMANDS}.training_runs.prepare_database", fail)
    call_command("train", "--output", folder)
    printed = capsys.readouterr()
    assert "0.500" in printed.out
    assert all(text in printed.err for text in ("The disk is full.", f"sprintboard store_training {folder}"))


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        (lambda one: {"score": 0.25}, "it scores 1, but the log says 0.25"),
        (lambda one: {"refused": 1}, "the game refuses 0 of its moves, but the log says 1"),
        (lambda one: {"actions": one["actions"][:-1]}, "it is not over"),
        (lambda one: {"actions": one["actions"] * 2}, "it ends at move"),
    ],
)
def test_an_episode_that_does_not_replay_is_named_and_nothing_is_stored(folder, db, change, finding):
    *others, last = read_lines(folder / "episodes.jsonl")
    write_episodes(folder, [*others, last | {"replies": None} | change(last)])
    with pytest.raises(InvalidInput, match=f"grpo episode of unestimated_stories, seed 1 .*: {finding}"):
        stored(folder)
    assert (TrainingRun.objects.count(), Run.objects.count(), Episode.objects.count()) == (0, 0, 0)


@pytest.mark.parametrize(
    ("name", "damage", "error"),
    [
        ("summary.json", None, "has not finished"),
        ("summary.json", lambda text: text[:50], "summary.json is not valid JSON"),
        ("summary.json", lambda text: "[]", "summary.json cannot be used"),
        ("summary.json", lambda text: text.replace('"mean": 0.5', '"mean": 0.9'), "a mean of 0.9, but"),
        ("summary.json", lambda text: text.replace('"sprint"', '"chess"'), "Unknown game 'chess'"),
        ("summary.json", lambda text: text.replace("true", "NaN"), "summary.json cannot be used"),
        ("summary.json", lambda text: text.replace("maker/", r"\u0000"), "holds a NUL"),
        ("episodes.jsonl", None, "episodes.jsonl is missing or empty"),
        ("episodes.jsonl", lambda text: text[:-20], "Line 7 of .* is not valid JSON"),
        ("episodes.jsonl", lambda text: text.partition("\n")[2], "base stage 1 board, but the logs hold 0"),
        ("episodes.jsonl", lambda text: text * 2, "base episode .* more than once"),
        ("episodes.jsonl", lambda text: text.replace('"test"', '"validation"', 1), "both splits"),
        ("episodes.jsonl", lambda text: text.replace('"replies": [', '"replies": ["", '), "as many replies"),
        ("grpo/rollouts.jsonl", lambda text: text.replace("0.5", "NaN"), "Line 1 of .* reward"),
        ("sft/log.json", lambda text: "{}", "log.json cannot be used"),
    ],
)
def test_a_damaged_folder_gets_a_clear_error(folder, name, damage, error):
    file = folder / name
    if damage:
        file.write_text(damage(file.read_text()))
    else:
        file.unlink()
    with pytest.raises(InvalidInput, match=error):
        stored(folder)


def test_a_folder_of_the_first_release_has_figures_and_curves_but_no_replays(folder, client, db):
    episodes = read_lines(folder / "episodes.jsonl")
    unversioned = {"rules_version", "generator_version", "replies"}
    old = [{name: one[name] for name in one.keys() - unversioned} for one in episodes]
    write_lines(folder / "episodes.jsonl", [one for one in old if one["stage"] != "control"])
    stages = json.loads((folder / "summary.json").read_text())["stages"]
    del stages["control"]
    settings = json.loads((ROOT / "tests/training/first_release_settings.json").read_text())
    (folder / "summary.json").write_text(json.dumps({"settings": settings, "stages": stages}))
    (folder / "grpo/validation.jsonl").unlink()
    shutil.rmtree(folder / "control")

    page = client.get(stored(folder).get_absolute_url())
    assert list(page.context["charts"]) == ["loss", "reward", "untied"]
    assert all(text in page.text for text in ("rules version 1 and generator version 3", "+0.500"))
    assert 'id="boards"' not in page.text
    assert not Episode.objects.exists()


def test_each_role_of_a_product_plan_keeps_its_own_instructions(tmp_path, db):
    folder = trained(tmp_path, boards=1, players={"grpo": PLAYERS["grpo"]}, game="product", tasks=())
    turns = stored(folder).stages.get().run.jobs.get().episode.turns
    assert len({turn.role for turn in turns.exclude(system="")}) == 6


def test_a_run_of_some_roles_says_so(folder, admin_client):
    training = stored(folder)
    TrainingRun.objects.update(game="product", settings={"roles": ["elon"]})
    for address in ("/runs/", training.get_absolute_url()):
        assert "on product, as Elon alone" in admin_client.get(address).text


def test_equal_scores_on_every_board_are_not_shown_as_an_interval(tmp_path, admin_client):
    training = stored(trained(tmp_path, players=dict.fromkeys(("sft", "grpo"), PLAYERS["grpo"])))
    page = admin_client.get(training.get_absolute_url()).text
    assert "the same on every board" in page
    assert "+0.000 to +0.000" not in page


def test_a_log_scale_has_a_level_above_its_highest_point():
    chart = step_chart({"SFT": [(1, 0.96), (2, 0.02)]}, log=True)
    assert [level.label for level in chart.levels] == ["0.01", "0.1", "1"]


def test_a_loss_that_diverged_is_counted_and_not_drawn(folder):
    (folder / "sft/log.json").write_text('[{"step": 1, "loss": 0.0}, {"step": 2, "loss": NaN}]')
    curves = curves_of(read_folder(folder))
    assert (curves.sft_loss, curves.diverged_steps) == ([(1, 0)], 1)
    assert step_chart({"SFT": curves.sft_loss}, log=True).lines[0].points == "100.00,100.00"


def test_a_long_curve_is_thinned_and_smoothed():
    [line] = step_chart({"GRPO": [(step, step % 2) for step in range(4_000)]}).lines
    heights = [point.partition(",")[2] for point in line.points.split()]
    assert heights == ["50.00"] * MOST_POINTS
