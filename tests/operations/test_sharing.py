"""One caller's slow work leaves threads, and the event loop, for the others."""

import asyncio
import json
import threading
from contextlib import ExitStack

import httpx
import pytest
from django.contrib.auth.models import User

from sprintboard.accounts.tokens import issue_token
from sprintboard.episodes.api import episodes as episodes_api
from sprintboard.episodes.protocols.openenv import socket
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.registry import get_game
from sprintboard.site import asgi
from sprintboard.web import pacing
from sprintboard.web.errors import Unavailable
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
            while len(waiting) < asgi.THREADS_FOR_ONE_CALLER:
                await asyncio.sleep(0.01)
            quick = [await http.get("/api/v1/tasks/?game=product", headers=each) for each in (others, {})]
            held = len(waiting)
            release.set()
            return held, {response.status_code for response in [*quick, *await slow]}

    assert in_a_loop(crowd()) == (asgi.THREADS_FOR_ONE_CALLER, {200})


def test_requests_that_wait_for_a_worker_cannot_take_every_thread():
    most = asgi.THREADS - asgi.THREADS_FOR_ONE_CALLER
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

    async def rest(caller):
        rested.append(caller)

    monkeypatch.setattr(pacing, "COSTLY_SECONDS", 60)
    monkeypatch.setattr(pacing.pacer, "charge", lambda caller, seconds: charged.append(caller))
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
