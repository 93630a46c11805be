"""OpenEnv's HTTP routes for playing. Unlike the stock server's, they are stateful by `episode_id`."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel, Field
from pydantic_core import to_json

from sprintboard.accounts.callers import Caller
from sprintboard.accounts.tokens import user_from_header
from sprintboard.episodes.protocols.mcp.server import GameServer, is_tool_action
from sprintboard.episodes.protocols.openenv import protocol
from sprintboard.episodes.services.reading import episode_status
from sprintboard.episodes.services.starting import commit_new
from sprintboard.episodes.services.stepping import NewEpisode, cache_episode, take_step
from sprintboard.games.core.game import AnyGame
from sprintboard.parsing import read_json
from sprintboard.web import mcp
from sprintboard.web.endpoints import read
from sprintboard.web.errors import Conflict, Failure, failure_of

GUEST_COOKIE = "sprintboard_guest"


def _json_response(content: object, status: int = 200, **options: Any) -> HttpResponse:
    body = content if isinstance(content, bytes) else to_json(content)
    return HttpResponse(body, status=status, content_type="application/json", **options)


def _error_response(failure: Failure) -> HttpResponse:
    """Our error shape, with the `detail` and the status 422 that OpenEnv clients look for."""
    if failure.status != 400:
        return _json_response(
            {"detail": failure.message, **failure.body()}, failure.status, headers=failure.headers()
        )
    problem = {"type": "value_error", "loc": ["body", *filter(None, [failure.field])], "msg": failure.message}
    return _json_response({"detail": [problem], **failure.body()}, 400 if failure.field == "index" else 422)


def route(*methods: str) -> Callable[[Callable[..., object]], Callable[..., HttpResponse]]:
    """Passes the served game to a view and sends what it returns. No session is read, so CSRF is moot."""

    def decorate(view: Callable[..., object]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def respond(request: HttpRequest, game: str | None = None, **parts: str) -> HttpResponse:
            if request.method not in methods:
                response = _error_response(Failure(405, "method_not_allowed", f"Use {' or '.join(methods)}."))
                response["Allow"] = ", ".join(methods)
                return response
            try:
                answer = view(request, protocol.served_game(game), **parts)
            except Exception as error:
                if (failure := failure_of(error)) is None:
                    raise
                return _error_response(failure)
            return answer if isinstance(answer, HttpResponse) else _json_response(answer)

        return csrf_exempt(respond)

    return decorate


def body_of(request: HttpRequest) -> dict[str, Any]:
    return protocol.as_object(read_json(request.body or b"{}"), "The request body")


def _caller(request: HttpRequest, new_guest_key: str = "") -> Caller:
    user = user_from_header(request.headers.get("Authorization", ""))
    guest_key = request.get_signed_cookie(GUEST_COOKIE, None) or new_guest_key
    return Caller(user, request.META.get("REMOTE_ADDR", ""), guest_key)


@route("POST")
def reset(request: HttpRequest, game: AnyGame) -> object:
    caller = _caller(request, secrets.token_urlsafe(24))
    found = protocol.reset(caller, game, body_of(request))
    loaded = commit_new(found) if isinstance(found, NewEpisode) else found
    response = _json_response(protocol.reset_json(loaded))
    cache_episode(loaded)
    if caller.user is None and loaded.episode.label:
        response.set_signed_cookie(GUEST_COOKIE, caller.guest_key, httponly=True, samesite="Strict")
    return response


class StepBody(BaseModel):
    action: dict[str, Any]
    episode_id: str | None = None
    request_id: str | None = Field(default=None, description="Acts as an idempotency key.")
    expected_step: int | None = None


@route("POST")
def step(request: HttpRequest, game: AnyGame) -> object:
    body = read(StepBody, body_of(request))
    if is_tool_action(body.action):
        return GameServer(_caller(request), game).answer_action(body.action)
    episode = protocol.find_in_game(_caller(request), game, body.episode_id or request.GET.get("episode_id"))
    key = body.request_id or request.headers.get("Idempotency-Key", "")
    return protocol.result_json(
        episode, take_step(episode, body.action, expected_step=body.expected_step, key=key)
    )


@route("GET")
def state(request: HttpRequest, game: AnyGame) -> object:
    if "episode_id" not in request.GET:
        return {"episode_id": None, "step_count": 0}
    episode = protocol.find_in_game(_caller(request), game, request.GET["episode_id"])
    status = episode_status(episode)
    return protocol.state_of(episode, status.step_count, done=status.done)


@route("GET", "POST")
def grader(request: HttpRequest, game: AnyGame) -> object:
    episode_id = request.GET.get("episode_id") or body_of(request).get("episode_id")
    episode = protocol.find_in_game(_caller(request), game, episode_id)
    if (grade := episode_status(episode).grade) is None:
        raise Conflict("The episode is not over, so it has no grade yet.")
    return {"episode_id": episode.id, "task_id": episode.task_id, **dict(grade)}


@route("POST")
def rpc(request: HttpRequest, game: AnyGame) -> object:
    return mcp.respond(GameServer(_caller(request), game), request)
