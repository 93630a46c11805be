"""OpenEnv's WebSocket, as a bare ASGI app. The connection keeps its game in memory between steps."""

import logging
import re
import time
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from django.conf import settings
from django.http.request import split_domain_port, validate_host
from pydantic_core import to_json

from sprintboard.accounts.callers import Caller
from sprintboard.accounts.thread_shares import ThreadShares, caller_key
from sprintboard.accounts.tokens import user_from_header
from sprintboard.episodes.models import Episode
from sprintboard.episodes.protocols.mcp.server import GameServer, is_tool_action
from sprintboard.episodes.protocols.openenv import protocol
from sprintboard.episodes.protocols.openenv.writer import GroupCommitter, in_thread
from sprintboard.episodes.services.stepping import LoadedEpisode, NewEpisode, PlayedStep
from sprintboard.errors import InvalidInput, shorten
from sprintboard.games.core.game import AnyGame
from sprintboard.parsing import TooLarge, read_json
from sprintboard.web.errors import Failure, NotFound, failure_of
from sprintboard.web.lanes import Lane
from sprintboard.web.origins import is_foreign
from sprintboard.web.pacing import pacer

logger = logging.getLogger(__name__)

T = TypeVar("T")
Scope = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[MutableMapping[str, Any]]]
Send = Callable[[MutableMapping[str, Any]], Awaitable[None]]

MAX_SOCKETS = 1_024
# Handing a step to a thread costs more than most steps do, so only these bounds send one there.
MAX_QUICK_FRAME = 2_500
MAX_QUICK_SECONDS = 0.005
_PATH = re.compile(r"(?:/envs/(?P<game>[^/]+))?/ws/?")
_OBSERVATION_FRAME = b'{"type":"observation","data":%b}'

_committer = GroupCommitter()
# More threads would not hasten computing. There are two shares so that a new seed holds up no step.
_shares = {Lane.STARTING: ThreadShares(each=1), Lane.WRITING: ThreadShares(each=1)}
_connections: set["Connection"] = set()


def _error_frame(code: str, message: str, **more: object) -> bytes:
    return to_json({"type": "error", "data": {"message": message, "code": code, **more}})


def _failure_frame(error: Exception) -> bytes:
    if (failure := failure_of(error)) is None:
        logger.error("A socket message failed.", exc_info=error)
        failure = Failure(500, "server_error", "The server failed. The fault is in its log.")
    if failure.status in (400, 413):
        problem = {"loc": [failure.field] if failure.field else [], "msg": failure.message}
        return _error_frame("VALIDATION_ERROR", failure.message, errors=[problem])
    return _error_frame("EXECUTION_ERROR", failure.message, reason=failure.code)


class Connection:
    """One socket, and the episode that it is playing."""

    def __init__(self, game: AnyGame, authorization: str, address: str) -> None:
        self.game, self._authorization, self._address = game, authorization, address
        self._episode: Episode | None = None
        self._loaded: LoadedEpisode | None = None
        self._is_costly = False
        """Whether this episode has had a long frame or a slow step. The rest of it is played on threads."""
        self._frame_length = 0

    async def _in_slow_thread(self, work: Callable[[], T], lane: Lane = Lane.WRITING) -> T:
        caller = await self._caller_key()
        async with _shares[lane].of(caller):
            await pacer.rest(caller, lane)
            return await in_thread(pacer.charging(caller, self._frame_length, lane)(work), slow=True)

    async def _caller_key(self) -> str:
        return await caller_key(authorization=self._authorization, address=self._address)

    def _caller(self) -> Caller:
        """Looked up at each reset, so that a revoked token starts nothing more."""
        return Caller(user_from_header(self._authorization), self._address)

    async def answer(self, frame: str | bytes) -> bytes | None:
        """The reply to one frame, or None when the client says goodbye."""
        self._frame_length = len(frame)
        try:
            if len(frame) <= MAX_QUICK_FRAME:
                message = read_json(frame, "The frame")
            else:
                self._is_costly = True
                message = await self._in_slow_thread(lambda: read_json(frame, "The frame"))
        except InvalidInput as error:
            return (
                _failure_frame(error)
                if isinstance(error, TooLarge)
                else _error_frame("INVALID_JSON", str(error))
            )
        try:
            return await self._dispatch(protocol.as_object(message, "A message"))
        except Exception as error:  # The socket outlives any one bad message.
            return _failure_frame(error)

    async def _dispatch(self, message: dict[str, Any]) -> bytes | None:
        kind, data = message.get("type"), message.get("data")
        if kind == "step":
            return await self._step(protocol.as_object(data, "A step's data"))
        if kind == "reset":
            return await self.reset({} if data is None else data)
        if kind == "state":
            return to_json({"type": "state", "data": await self._state()})
        if kind == "mcp":
            self._loaded = None
            # A tool may start any game, whichever this socket serves.
            reply = await self._in_slow_thread(lambda: GameServer(self._caller(), self.game).answer(data))
            return to_json({"type": "mcp", "data": reply})
        if kind == "close":
            return None
        return _error_frame(
            "UNKNOWN_TYPE", f"Unknown type '{shorten(kind)}'. Use reset, step, state, mcp or close."
        )

    async def reset(self, data: object) -> bytes:
        # After a failed reset, a step must not land on the episode before it.
        self._episode = self._loaded = None
        resumes = isinstance(data, dict) and bool(data.get("resume"))
        self._is_costly = self.game.is_slow or resumes
        in_a_thread = partial(self._in_slow_thread, lane=Lane.STARTING) if self._is_costly else in_thread
        loaded = await in_a_thread(lambda: protocol.reset(self._caller(), self.game, data))
        if isinstance(loaded, NewEpisode):
            await _committer.commit(loaded)
            loaded = loaded.loaded
        self._episode, self._loaded = loaded.episode, loaded
        return _OBSERVATION_FRAME % protocol.reset_json(loaded)

    async def _reload(self) -> LoadedEpisode:
        if (episode := self._episode) is None:
            raise InvalidInput("This socket has no episode. Send a reset, with resume=ID to go on with one.")
        self._loaded = await self._in_slow_thread(
            lambda: LoadedEpisode.load(Episode.objects.get(pk=episode.pk))
        )
        return self._loaded

    async def _state(self) -> dict[str, Any]:
        if self._episode is None:
            return {"episode_id": None, "step_count": 0}
        loaded = self._loaded or await self._reload()
        await self._in_slow_thread(loaded.catch_up)
        return protocol.state_of(loaded.episode, loaded.step_count, done=loaded.env.last.done)

    async def _step(self, action: dict[str, Any]) -> bytes:
        if is_tool_action(action):
            # The tool may move this socket's own episode on.
            self._loaded = None
            result = await self._in_slow_thread(
                lambda: GameServer(self._caller(), self.game).answer_action(action)
            )
            return _OBSERVATION_FRAME % to_json(result)
        loaded = self._loaded or await self._reload()
        # Until the commit succeeds, the game in memory may be ahead of the database.
        self._loaded = None
        if self._is_costly:
            step, reply = await self._in_slow_thread(lambda: _play(loaded, action))
        else:
            pacer.note_request(await self._caller_key())
            began = time.thread_time()
            step, reply = _play(loaded, action)
            self._is_costly = time.thread_time() - began > MAX_QUICK_SECONDS
        await _committer.commit(step)
        self._loaded = loaded
        return reply


def _play(loaded: LoadedEpisode, action: dict[str, Any]) -> tuple[PlayedStep, bytes]:
    """The step to commit, and the frame that will answer it."""
    step = loaded.play(action)
    return step, _OBSERVATION_FRAME % protocol.result_json(loaded.episode, step.result)


async def serve_socket(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
    host, route = headers.get("host", ""), _PATH.fullmatch(scope["path"])
    is_allowed_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    if not route or not is_allowed_host or is_foreign(headers.get("origin"), host):
        return await send({"type": "websocket.close"})
    await send({"type": "websocket.accept"})
    with suppress(OSError):  # The client went away.
        try:
            game = protocol.served_game(route["game"])
        except NotFound as error:
            return await _refuse(_failure_frame(error), send)
        if len(_connections) >= MAX_SOCKETS:
            message = f"This process holds {MAX_SOCKETS:,} sockets, which is its limit. Try again shortly."
            full = _error_frame(
                "CAPACITY_REACHED", message, active_sessions=len(_connections), max_sessions=MAX_SOCKETS
            )
            return await _refuse(full, send)
        connection = Connection(game, headers.get("authorization", ""), (scope.get("client") or [""])[0])
        _connections.add(connection)
        try:
            await _answer_frames(connection, receive, send)
        finally:
            _connections.discard(connection)


async def _refuse(frame: bytes, send: Send) -> None:
    await send({"type": "websocket.send", "text": frame.decode()})
    await send({"type": "websocket.close", "code": 1013})


async def _answer_frames(connection: Connection, receive: Receive, send: Send) -> None:
    while (event := await receive())["type"] == "websocket.receive":
        reply = await connection.answer(event.get("text") or event.get("bytes") or "")
        if reply is None:
            return await send({"type": "websocket.close"})
        await send({"type": "websocket.send", "text": reply.decode()})
