"""The start form does what it says, and no page is a dead end for someone who is signed out."""

from uuid import uuid4

import pytest
from django.contrib.auth.models import User

from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.scenarios import seed_built_ins
from sprintboard.episodes.services.stepping import take_step
from tests.support import solved

RANKED = {"game": "sprint", "task_id": "task_1", "board": "ranked", "mode": "exam", "seed": ""}
AS_PAGE, AS_HTMX = {"Accept": "text/html"}, {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def olive(db, client, settings):
    settings.GUEST_PLAY = True
    user = User.objects.create_user("olive", password="a long password")
    client.force_login(user)
    return user


def start(client, **fields):
    return Episode.objects.get(pk=client.post("/play/", RANKED | fields).url.split("/")[-2])


def test_practice_on_a_secret_seed_is_practice(client):
    episode = start(client, mode="practice")
    assert (episode.mode, episode.ranked) == ("practice", False)


@pytest.mark.parametrize(
    ("fields", "reason", "kept"),
    [
        ({"variant": "large"}, "would not be ranked", 'value="large" selected'),
        ({"game": "product", "task_id": "easy", "variant": "sam"}, "not be ranked", 'value="sam" selected'),
        ({"seed": "12"}, "chooses a secret seed", 'value="12"'),
        ({"board": "fresh", "seed": "1e3"}, "A seed is a whole number", 'value="1e3"'),
        ({"game": "product", "task_id": "easy", "task_description": "?!"}, ">Describe the idea", ">?!<"),
    ],
)
def test_a_refused_start_says_why_in_the_form_and_keeps_the_input(client, fields, reason, kept):
    page = client.post("/play/", RANKED | fields).text
    assert reason in page
    assert kept in " ".join(page.split())
    assert not Episode.objects.exists()


def test_auto_solve_is_refused_in_the_form_too(client):
    page = client.post("/runs/auto-solve/", RANKED | {"board": "fresh", "seed": "x", "agent": "random"}).text
    assert "A seed is a whole number" in page
    assert "chosen=random" in page


def test_a_lone_buttons_error_goes_back_to_its_page(client):
    form, referrer = {"game": "sprint", "task_id": "gone"}, {"Referer": "http://testserver/history/"}
    assert client.post("/play/", form, headers=referrer).url == "/history/"


def test_the_leaderboard_leads_to_a_ranked_exam(client):
    assert "/games/sprint/?board=ranked" in client.get("/leaderboard/?game=sprint").text
    assert 'value="ranked" checked' in " ".join(client.get("/games/sprint/?board=ranked").text.split())


def test_a_promised_ranked_exam_does_not_start_once_its_user_is_signed_out(client):
    client.logout()
    headers = AS_PAGE | {"Referer": "http://testserver/games/sprint/"}
    answer = client.post("/play/", RANKED | {"signed_in": "1"}, headers=headers)
    assert answer.url == "/sign-in/?next=/games/sprint/"


def test_a_ranked_exams_seed_gives_its_board_and_another_like_it_warns(client):
    exam = start(client)
    assert exam.ranked
    assert start(client, board="curated", seed=exam.seed).snapshot_id == exam.snapshot_id
    assert start(client, board="curated", seed="7", split="validation").split == "validation"
    take_step(exam, {"command": "FINALIZE_SPRINT"})
    assert "This starts a ranked exam" in client.get(exam.get_absolute_url()).text


def test_a_game_on_ones_own_idea_is_named_after_it(client):
    seed_built_ins()
    idea = {"task_description": "A rota\nfor watering", "board": "curated"}
    assert start(client, game="product", task_id="easy", **idea).title == "A rota for watering"


def test_a_move_that_is_sent_again_is_reported_as_saved(client):
    episode = start(client)
    address, move = f"{episode.get_absolute_url()}step/", {"command": "VIEW_TEAM", "expected_step": 0}
    first, again = (client.post(address, move, headers=AS_HTMX).text for _ in "12")
    assert ("already saved" in first, "already saved" in again) == (False, True)
    assert "was not made" in client.post(address, move | {"command": "VIEW_SPRINT"}, headers=AS_HTMX).text
    assert episode.steps.count() == 1


def test_a_guest_is_offered_sign_in_whether_or_not_the_thing_exists(client):
    own = start(client).get_absolute_url()
    client.logout()
    pages = []
    for address in (own, f"/play/{uuid4()}/", f"/runs/{uuid4()}/"):
        answer = client.get(address, headers=AS_PAGE)
        assert answer.status_code == 404
        assert f'href="/sign-in/?next={address}"' in answer.text
        pages.append(answer.text.replace(address, ""))
    assert pages[0] == pages[1]


def test_signing_in_returns_to_the_page_and_brings_a_guests_games(client, olive):
    client.logout()
    episode = start(client)
    assert (
        'href="/sign-in/?next=/leaderboard/%3Fgame%3Dsprint"' in client.get("/leaderboard/?game=sprint").text
    )
    form = {"username": "olive", "password": "a long password", "next": "/leaderboard/?game=sprint"}
    assert client.post("/sign-in/", form).url == form["next"]
    episode.refresh_from_db()
    assert (episode.owner, episode.ranked) == (olive, False)


def test_a_board_made_from_a_plan_is_made_once_and_offers_no_other_like_it(client):
    seed_built_ins()
    plan = start(client, game="product", task_id="easy", board="curated", mode="train")
    for action in solved("product").actions:
        take_step(plan, action)
    for _ in "12":
        client.post(f"{plan.get_absolute_url()}sprint-board/", {"idempotency_key": "k"})
    board = Episode.objects.get(game="sprint")
    take_step(board, {"command": "FINALIZE_SPRINT"})
    page = client.get(board.get_absolute_url()).text
    assert ("Practise this one again" in page, "Try another" in page) == (True, False)
