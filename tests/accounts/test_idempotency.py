"""Whatever creates something is safe to send twice."""

import io
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier
from uuid import uuid4

import httpx
import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from evaluation.models import Run
from planning.boards.importing.storing import store_backlog
from planning.boards.models import Board, Item, Upload
from sprintboard.accounts.access import home_workspace
from sprintboard.accounts.models import Invitation, KeyedRequest, Token, Workspace
from sprintboard.accounts.tokens import issue_token
from sprintboard.backlogs.reader import read_backlog
from sprintboard.episodes.models import Episode
from sprintboard.site.pruning import prune
from tests.support import EXPORT, ROOT

PLAY = {"game": "sprint", "task_id": "task_1", "board": "fresh"}
RUN = {"game": "sprint", "agent": "noop", "tasks": ["task_1"], "seeds": 1}
STORY = {"title": "Tips", "state": "open", "place": "backlog", "urgency": 2}
# Sending these twice makes nothing, and a password must not be part of a stored digest.
WITHOUT_KEY = (
    "admin/",
    "allauth/",
    "socialaccount/",
    "account/sign_in",
    "account/email",
    "components/site_h",
)


@pytest.fixture
def olive(db, client):
    user = User.objects.create_user("olive")
    client.force_login(user)
    return user


def post_json(user, address, body, key="k"):
    headers = {"Idempotency-Key": key} | (
        {"Authorization": f"Bearer {issue_token(user, 't')}"} if user else {}
    )
    return Client().post(address, body, "application/json", headers=headers)


def test_every_form_that_posts_has_a_key():
    templates = ROOT / "templates"
    lacking = [
        name
        for path in templates.rglob("*.html")
        if not (name := path.relative_to(templates).as_posix()).startswith(WITHOUT_KEY)
        for form in re.findall(r'<form[^>]*method="post".*?</form>', path.read_text(), re.DOTALL)
        if "{% form_key %}" not in form
    ]
    assert lacking == [], "Put {% form_key %} beside {% csrf_token %}."


@pytest.mark.parametrize(
    ("address", "fields", "model"),
    [
        ("/play/", PLAY, Episode),
        ("/runs/auto-solve/", PLAY | {"agent": "noop"}, Run),
        ("/tokens/", {"name": "laptop"}, Token),
        ("/workspaces/", {"name": "Till"}, Workspace),
        ("/workspaces/{board.workspace_id}/", {"role": "member"}, Invitation),
        ("/boards/{board.pk}/stories/new/", STORY, Item),
    ],
)
def test_a_form_sent_twice_makes_one(client, olive, address, fields, model):
    board = store_backlog(home_workspace(olive), "cafe", read_backlog(EXPORT.encode())).board
    address, before = address.format(board=board), model.objects.count()
    first = client.post(address, fields | {"idempotency_key": "k"})
    again = client.post(address, fields | {"idempotency_key": "k"})
    assert model.objects.count() == before + 1
    assert again.url == first.get("Location", address)
    assert "not done twice" in client.get("/history/").text


def test_a_changed_form_and_a_new_one_each_make_another(client, olive):
    for key, task in (("k", "task_1"), ("k", "task_2"), ("other", "task_1")):
        client.post("/play/", PLAY | {"task_id": task, "idempotency_key": key})
    assert Episode.objects.count() == 3


def test_a_refused_form_frees_its_key_and_keeps_its_error(client, olive):
    page = client.post("/workspaces/", {"name": "", "idempotency_key": "k"}, follow=True)
    assert 'class="notice error"' in page.text
    assert not KeyedRequest.objects.exists()


def test_a_guest_whose_first_reply_was_lost_still_has_the_game(db, settings):
    settings.GUEST_PLAY = True
    form = PLAY | {"idempotency_key": "k"}
    lost, browser = Client().post("/play/", form), Client()
    assert browser.post("/play/", form).url == lost.url
    assert lost.url in browser.get("/history/").text


def test_a_move_on_a_real_board_is_made_once(client, olive):
    board = store_backlog(home_workspace(olive), "cafe", read_backlog(EXPORT.encode())).board
    form = {"command": "ADD_NOTE CAFE-12 Ask", "expected_step": board.revision, "idempotency_key": "k"}
    *_, again = (client.post(board.get_absolute_url(), form, headers={"HX-Request": "true"}) for _ in "12")
    assert again["HX-Refresh"] == "true"
    assert Board.objects.get().revision == board.revision + 1


def test_no_secret_is_stored(client, olive):
    client.post("/tokens/", {"name": "laptop", "idempotency_key": "k"})
    address = f"/api/v1/workspaces/{home_workspace(olive).pk}/invitations/"
    first, again = (post_json(olive, address, {"role": "member"}) for _ in "12")
    assert (first.status_code, again.status_code, Invitation.objects.count()) == (201, 409, 1)
    assert "shown only once" in again.text
    assert list(KeyedRequest.objects.values_list("location", "body", "new_session")) == [("", None, {})] * 2


def test_the_api_repeats_its_first_answer_to_the_same_caller_only(olive):
    first, again = (post_json(olive, "/api/v1/runs/", RUN) for _ in "12")
    assert (again.status_code, again.json()) == (201, first.json())
    assert post_json(olive, "/api/v1/runs/", RUN | {"seeds": 2}).status_code == 409
    assert post_json(olive, "/api/v1/runs/", RUN, key="k" * 256).status_code == 400
    assert Run.objects.count() == 1
    assert (
        post_json(User.objects.create_user("otto"), "/api/v1/runs/", RUN).json()["id"] != first.json()["id"]
    )


def test_an_upload_is_known_by_its_contents(client, olive):
    def upload(text):
        file = io.BytesIO(text.encode())
        return client.post("/api/v1/imports/", {"file": file}, headers={"Idempotency-Key": "k"}).status_code

    assert [upload(EXPORT), upload(EXPORT), upload(EXPORT + "\n")] == [201, 201, 409]
    assert Upload.objects.count() == 1


def test_a_request_that_was_never_answered_is_not_done_again(olive):
    post_json(olive, "/api/v1/runs/", RUN)
    KeyedRequest.objects.update(status=None, created=timezone.now() - timedelta(minutes=1))
    assert post_json(olive, "/api/v1/runs/", RUN).status_code == 409
    assert Run.objects.count() == 1


def test_keys_expire_and_a_request_without_one_stores_nothing(olive):
    post_json(olive, "/api/v1/workspaces/", {"name": "Till"})
    post_json(olive, "/api/v1/workspaces/", {"name": "Oven"}, key="")
    KeyedRequest.objects.update(created=timezone.now() - timedelta(days=2))
    assert prune(timezone.now() - timedelta(days=30))["expired idempotency keys"] == 1


def test_racing_requests_start_one_episode(server, owner):
    headers, barrier = owner | {"Idempotency-Key": uuid4().hex}, Barrier(4)

    def start(_):
        barrier.wait()
        return http.post("/api/v1/episodes/", json={"game": "sprint", "seed": "secret"}, headers=headers)

    with httpx.Client(base_url=server.url, timeout=60) as http, ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(start, range(4)))
    assert [answer.status_code for answer in answers] == [201] * 4
    assert len({answer.json()["id"] for answer in answers}) == 1
