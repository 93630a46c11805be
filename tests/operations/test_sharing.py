"""One caller's slow work leaves threads, and the event loop, for the others."""

import asyncio
import json
import threading
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from django.contrib.auth.models import User
from django.http import HttpResponse
from django.urls import reverse

from sprintboard.accounts.tokens import issue_token
from sprintboard.episodes.api import episodes as episodes_api
from sprintboard.episodes.protocols.openenv import socket
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.registry import get_game
from sprintboard.site import asgi
from sprintboard.web import pacing
from sprintboard.web.errors import Unavailable
from sprintboard.web.lanes import THREADS_FOR_ONE_CALLER, Lane, lane_of
from sprintboard.web.waiting import waiting_for_a_worker
from tests.support import in_a_loop

pytestmark = pytest.mark.django_db(transaction=True)


def bearer(user):
    return {"Authorization": f"Bearer {issue_token(user, 'test')}"}


def test_a_user_holds_one_share_of_the_threads_with_any_number_of_tokens_and_browsers(client, monkeypatch):
    greedy, other = (User.objects.create(username=name) for name in ("greedy", "other"))
    client.force_login(greedy)
    credentials = [bearer(greedy), bearer(greedy), {"Cookie": f"sessionid={client.session.session_key}"}]
    others = bearer(other)
    waiting, release = [], threading.Event()

    def list_tasks(game):
        if game == "sprint":
            waiting.append(game)
            release.wait(30)
        return []

    monkeypatch.setattr(episodes_api, "list_tasks", list_tasks)

    async def crowd():
        transport = httpx.ASGITransport(asgi.application)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as http:
            slow = asyncio.gather(
                *(http.get("/api/v1/tasks/?game=sprint", headers=each) for each in credentials * 9)
            )
            while len(waiting) < THREADS_FOR_ONE_CALLER[Lane.READING]:
                await asyncio.sleep(0.01)
            quick = [await http.get("/api/v1/tasks/?game=product", headers=each) for each in (others, {})]
            held = len(waiting)
            release.set()
            return held, {response.status_code for response in [*quick, *await slow]}

    assert in_a_loop(crowd()) == (THREADS_FOR_ONE_CALLER[Lane.READING], {200})


def test_a_guests_slow_resets_hold_up_nothing_else_from_that_address(monkeypatch, settings):
    settings.GUEST_PLAY = True
    waiting, release = [], threading.Event()

    def slow_reset(view, request):
        waiting.append(request)
        release.wait(60)
        return HttpResponse()

    async def crowd():
        transport = httpx.ASGITransport(asgi.application)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as http:
            started = await http.post("/api/v1/episodes/", json={"game": "sprint", "seed": 1})
            assert started.status_code == 201, started.text
            mine = started.json()["id"]
            monkeypatch.setattr(episodes_api.Episodes, "post", slow_reset)
            slow = asyncio.gather(*(http.post("/api/v1/episodes/", json={}) for _ in range(asgi.THREADS)))
            while len(waiting) < THREADS_FOR_ONE_CALLER[Lane.STARTING]:
                await asyncio.sleep(0.01)
            quick = [
                await http.post(f"/api/v1/episodes/{mine}/steps/", json={"action": {"command": "HELP"}}),
                await http.get("/admin/login/"),
                await http.get("/static/sprintboard/icon.svg"),
            ]
            held = len(waiting)
            release.set()
            await slow
            return held, [response.status_code for response in quick]

    assert in_a_loop(crowd()) == (THREADS_FOR_ONE_CALLER[Lane.STARTING], [200] * 3)


def test_every_way_to_start_or_sign_in_has_its_lane():
    starts = (reverse("start"), "/reset", "/envs/campaign/reset", "/api/v1/episodes/1/practice/")
    assert {lane_of("POST", path) for path in starts} == {Lane.STARTING}
    assert {lane_of("POST", path) for path in ("/sign-in/", reverse("admin:login"))} == {Lane.SIGNING_IN}
    assert lane_of("POST", "/api/v1/episodes/1/steps/") == Lane.WRITING


def test_rest_is_owed_in_one_lane_and_only_to_other_callers(monkeypatch):
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: 100.0))
    pacer = pacing.Pacer()
    for _ in range(2):
        pacer.charge("lab", 10, Lane.STARTING)
    pacer.note_request("lab", Lane.READING)
    assert pacer.seconds_to_rest("lab", Lane.STARTING) == 0

    pacer.note_request("other")
    pacer.note_request("lab", Lane.READING)
    assert [lane for lane in Lane if pacer.seconds_to_rest("lab", lane)] == [Lane.STARTING]


def test_requests_that_wait_for_a_worker_cannot_take_every_thread():
    most = asgi.THREADS - sum(THREADS_FOR_ONE_CALLER.values())
    with ExitStack() as waiting, pytest.raises(Unavailable, match="in the queue"):
        [waiting.enter_context(waiting_for_a_worker()) for _ in range(most)]
    with waiting_for_a_worker():
        pass


def steps_on_the_loop(commands, monkeypatch):
    on_the_loop, step = [], Environment.step

    def noting_the_thread(env, action):
        on_the_loop.append(not threading.current_thread().name.startswith("slow"))
        return step(env, action)

    monkeypatch.setattr(Environment, "step", noting_the_thread)

    async def play():
        connection = socket.Connection(get_game("sprint"), "", "")
        await connection.reset({"seed": 1})
        for command in commands:
            reply = await connection.answer(json.dumps({"type": "step", "data": {"command": command}}))
            assert json.loads(reply)["type"] == "observation"

    in_a_loop(play())
    return on_the_loop


def test_an_episode_leaves_the_loop_from_its_first_long_frame(monkeypatch):
    monkeypatch.setattr(socket, "MAX_QUICK_SECONDS", 60)
    commands = ["HELP", "HELP", "x" * socket.MAX_QUICK_FRAME, "HELP"]
    assert steps_on_the_loop(commands, monkeypatch) == [True, True, False, False]


def test_an_episode_leaves_the_loop_after_a_slow_step(monkeypatch):
    monkeypatch.setattr(socket, "MAX_QUICK_SECONDS", -1)
    assert steps_on_the_loop(["HELP"] * 3, monkeypatch) == [True, False, False]


def test_costly_requests_and_frames_are_charged_to_their_caller(monkeypatch):
    user = User.objects.create(username="greedy")
    headers, charged, rested = bearer(user), [], []

    async def rest(caller, lane):
        rested.append(caller)

    monkeypatch.setattr(pacing, "COSTLY_SECONDS", 60)
    monkeypatch.setattr(pacing.pacer, "charge", lambda caller, seconds, lane: charged.append(caller))
    monkeypatch.setattr(pacing.pacer, "rest", rest)
    bulk = "x" * pacing.COSTLY_BYTES

    async def ask():
        transport = httpx.ASGITransport(asgi.application)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as http:
            await http.get("/health")
            for game in ("none", bulk):
                await http.post("/api/v1/episodes/", json={"game": game}, headers=headers)
        await socket.Connection(get_game("sprint"), "", "guest").answer(json.dumps({"type": bulk}))

    in_a_loop(ask())
    assert (rested, charged) == ([str(user.pk), str(user.pk), "guest"], [str(user.pk), "guest"])
