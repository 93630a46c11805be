"""What the run page, the list and the API say of a run is true, and the same."""

import html
import re
from threading import Event

import pytest

from evaluation.models import Job, Run
from evaluation.pages import comparing, leaderboard, runs
from evaluation.runs.episodes import next_outside_episode
from evaluation.runs.lifecycle import finish_if_done, resume_run, stop_run
from evaluation.worker.claims import claim_next_job
from evaluation.worker.playing import play_job
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.starting import StartRequest, start_episode
from tests.evaluation.support import current_leaderboard, opened

RANKED = {"game": "product", "tasks": [], "seeds": 5, "secret": True}


@pytest.fixture
def caller(user, client):
    client.force_login(user)
    return Caller(user)


def play(run, count=None):
    for _ in range(count or run.jobs.count()):
        job, lease = claim_next_job(run)
        play_job(job, lease, Event())
        lease.release(state=Job.State.PLAYED)
    finish_if_done(run)
    return run


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def said_of(client, run):
    """Its badge and its reason, once the list, its page and the API are seen to agree."""
    page = client.get(run.get_absolute_url()).text
    [row] = [row for row in client.get("/runs/").text.split("<tr>") if str(run.pk) in row]
    [badge] = re.findall(r'class="badge[^>]*>([^<]*ranked[^<]*)', page)
    answer = client.get(f"/api/v1/runs/{run.pk}/").json()
    [listing] = [each for each in client.get("/api/v1/runs/").json()["results"] if each["id"] == str(run.pk)]
    assert f">{badge}<" in row
    assert listing.items() <= answer.items()
    assert (answer["ranked"], answer["listed"]) == (badge != "not ranked", badge == "ranked")
    assert (answer["why_not_listed"] or "on the leaderboard") in text_of(page)
    assert answer["listed"] == (run.pk in [entry.run_id for entry in current_leaderboard(run.game)])
    return badge, answer["why_not_listed"]


def test_of_two_equal_runs_the_first_is_listed_whatever_its_judge_did(client, caller):
    first, second = opened("noop", caller, **RANKED), opened("noop", caller, **RANKED)
    assert said_of(client, first) == (
        "ranked, not listed",
        "It can be listed once every episode has a score.",
    )
    play(second)
    assert said_of(client, second) == ("ranked", None)

    play(first, first.jobs.count() - 1)
    job, lease = claim_next_job(first)
    play_job(job, lease, Event())
    lease.release(state=Job.State.ERROR, note="The judge's reply held no rating.")
    finish_if_done(first)
    assert said_of(client, first) == ("ranked", None)
    assert (
        "The judge failed on 1 episode, which changes no score." in client.get(first.get_absolute_url()).text
    )
    badge, reason = said_of(client, second)
    assert (badge, "earliest of equals" in reason) == ("ranked, not listed", True)
    assert (
        f'href="{first.get_absolute_url()}">the run that is listed'
        in client.get(second.get_absolute_url()).text
    )

    resume_run(first)
    assert said_of(client, second) == ("ranked", None)
    play(first, 1)
    Run.objects.filter(pk=first.pk).delete()
    assert said_of(client, second) == ("ranked", None)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"secret": False}, "Only secret test seeds"),
        ({"seeds": 4}, "at least 5 seeds"),
        ({"tasks": ["easy"]}, "every task"),
        ({"options": {"roles": ["taylor"]}}, "standard game"),
    ],
)
def test_a_run_that_was_not_entered_says_why(client, caller, change, reason):
    badge, said = said_of(client, opened("noop", caller, **RANKED | change))
    assert (badge, reason in said) == ("not ranked", True)


def test_a_stopped_run_shows_how_little_its_mean_rests_on(client, caller):
    run = play(opened("noop", caller, **RANKED), 2)
    stop_run(run)
    badge, reason = said_of(client, run)
    assert (badge, "2 of 15" in reason) == ("not ranked", True)
    assert "0.00 2 of 15 scored" in text_of(client.get("/runs/").text)


def test_a_cancelled_outside_run_counts_its_abandoned_episodes_apart(client, caller):
    begun, idle = (opened("mine", caller, **RANKED, outside=True) for _ in range(2))
    next_outside_episode(begun)
    stop_run(begun)
    stop_run(idle)
    assert said_of(client, begun) == ("ranked", None)
    assert said_of(client, idle) == ("not ranked", "It was stopped before its first episode.")
    for page in ("/runs/", begun.get_absolute_url()):
        assert re.search(r"\b0 of 15 scored\.? 15 abandoned", text_of(client.get(page).text))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({}, None),
        ({"mode": "train"}, "Only exams"),
        ({"seed": 1}, "secret"),
        ({"roles": ["sam"]}, "standard"),
    ],
)
def test_an_episode_says_why_it_is_not_ranked(client, caller, change, reason):
    wanted = {"game": "product", "seed": "secret", "split": "test", "mode": "exam"} | change
    answer = client.post("/api/v1/episodes/", wanted, content_type="application/json").json()
    assert answer["ranked"] == (answer["why_not_ranked"] is None) == (reason is None)
    assert (reason or "") in (answer["why_not_ranked"] or "")
    ending = {"action": {"action_type": "END_EPISODE"}}
    client.post(f"/api/v1/episodes/{answer['id']}/steps/", ending, content_type="application/json")
    assert (answer["why_not_ranked"] or "It counts on the leaderboard") in text_of(
        client.get(f"/play/{answer['id']}/").text
    )


def test_every_replay_can_be_reached(client, caller, monkeypatch):
    monkeypatch.setattr(runs, "CELLS_PER_TASK", 4)
    run = opened("noop", caller, game="product", tasks=["easy", "medium"], seeds=1, trials=5)
    pages = [client.get(run.get_absolute_url(), {"episodes": number}).text for number in (1, 2)]
    shown = [re.findall(rf'href="{run.get_absolute_url()}(\d+)/"', page) for page in pages]
    assert list(map(len, shown)) == [8, 2]
    assert sorted(map(int, shown[0] + shown[1])) == [job.pk for job in run.jobs.all()]
    assert "Episodes of each task: 1 to 4 of 5" in pages[0]


def test_every_run_with_shared_boards_is_offered_and_no_other(client, caller, monkeypatch):
    monkeypatch.setattr(comparing, "RIVALS_PER_PAGE", 1)
    oldest, older, run, _ = (
        play(opened("noop", caller, game="product", tasks=["easy"], first_seed=seed)) for seed in (0, 0, 0, 9)
    )
    pages = [client.get(run.get_absolute_url(), {"rivals": number}).text for number in (1, 2)]
    assert [re.findall(r"against=([\w-]+)#compare", page) for page in pages] == [
        [str(older.pk)],
        [str(oldest.pk)],
    ]
    assert "Runs: 2 to 2 of 2" in pages[1]
    compared = text_of(client.get(run.get_absolute_url(), {"against": oldest.pk}).text)
    assert f"+0.000 against noop, run {oldest.short_id}" in compared
    assert (
        "There is no such run to compare with." in client.get(run.get_absolute_url(), {"against": "x"}).text
    )


@pytest.mark.parametrize(
    ("seeds", "message"), [(49_000, "this one has 294,000"), (50_001, "less than or equal to 50000")]
)
def test_a_refused_run_is_explained_beside_its_field_and_the_input_is_kept(client, caller, seeds, message):
    form = {"agent": "random", "boards": "train", "seeds": seeds, "trials": 2, "concurrency": 1}
    page = client.post("/runs/new/?game=product", form).text
    assert message in re.search(r'id="id_seeds_error".*?</ul>', page)[0]
    assert all(kept in page for kept in (f'value="{seeds}"', '"random" selected', '"train" selected'))


def test_take_an_exam_leads_to_a_ranked_exam_on_an_untried_task(client, caller):
    for _ in range(3):
        link = re.search(r'href="([^"]+)">Take an exam', client.get("/leaderboard/?game=product").text)[1]
        form = client.get(html.unescape(link)).text
        chosen = dict(re.findall(r'name="(\w+)"\s+value="(\w+)"\s+checked', form))
        task = re.search(r'<option value="(\w+)"\s+selected', form)[1]
        client.post("/play/", chosen | {"game": "product", "task_id": task})
    [entry] = current_leaderboard("product")
    assert (entry.rank, entry.episodes, Episode.objects.count()) == (1, 3, 3)


def test_a_long_leaderboard_is_paged(client, django_user_model, monkeypatch):
    monkeypatch.setattr(leaderboard, "ENTRIES_PER_PAGE", 1)
    for name in ("ada", "bob"):
        exam = StartRequest(game="product", seed="secret", split="test", mode="exam")
        start_episode(Caller(django_user_model.objects.create_user(name)), exam)
    shown = text_of(client.get("/leaderboard/?game=product&page=2").text)
    assert ("ada" in shown.split(), "bob" in shown.split(), "Page 2 of 2" in shown) == (False, True, True)
