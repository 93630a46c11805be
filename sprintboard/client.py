"""A typed client for a SprintBoard server, with the same methods as a local environment.

Every step carries an idempotency key and its expected number, so one that is sent again is applied once.
"""

import uuid
from abc import ABC, abstractmethod
from typing import Any, Self

import httpx
import tenacity

from sprintboard.errors import EpisodeOver, InvalidInput, SprintBoardError
from sprintboard.games.core.playing import as_json
from sprintboard.games.core.registry import get_game
from sprintboard.games.core.types import Grade, Mode, Observation, Split, State, StepResult

_RETRYABLE_STATUSES = (429, 502, 503, 504)
_BACKOFF = tenacity.wait_exponential(multiplier=0.2, max=2)


class RemoteError(SprintBoardError):
    """The server refused a request, or could not be reached. `status` is None in the second case."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class _BaseClient(ABC):
    """What the two clients share: building requests and reading answers."""

    _http: httpx.Client | httpx.AsyncClient

    def __init__(
        self,
        url: str,
        game: str,
        task_id: str | None = None,
        *,
        seed: int | str | None = None,
        split: Split = "train",
        mode: Mode = "train",
        token: str | None = None,
        retry_seconds: float = 30,
        **options: Any,
    ) -> None:
        self.game = get_game(game)
        self.episode_id: str | None = None
        self._settings = {
            "game": game,
            "task_id": task_id,
            "seed": seed,
            "split": split,
            "mode": mode,
        } | options
        self._step_count = 0
        self._retry_policy: dict[str, Any] = {
            "retry": tenacity.retry_if_exception_type(httpx.TransportError)
            | tenacity.retry_if_result(lambda response: response.status_code in _RETRYABLE_STATUSES),
            "wait": _seconds_before_retry,
            "stop": tenacity.stop_before_delay(retry_seconds),
            "retry_error_callback": _last_response,
        }
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._connect(base_url=f"{url.rstrip('/')}/api/v1/", headers=headers, timeout=60)

    @abstractmethod
    def _connect(self, **settings: Any) -> None: ...

    def _reset_request(self, seed: int | str | None, resume: str | None) -> httpx.Request:
        if resume and seed is not None:
            raise InvalidInput("A resumed episode keeps its own seed.", field="seed")
        if resume:
            return self._http.build_request("GET", f"episodes/{uuid.UUID(resume)}/")
        settings = self._settings if seed is None else self._settings | {"seed": seed}
        # A ranked exam that a retry started twice would count as 0.
        headers = {"Idempotency-Key": uuid.uuid4().hex} if settings["seed"] == "secret" else {}
        return self._http.build_request("POST", "episodes/", json=settings, headers=headers)

    def _episode_path(self) -> str:
        if self.episode_id is None:
            raise SprintBoardError("No episode is under way. Call reset() first.")
        return f"episodes/{self.episode_id}/"

    def _episode_request(self) -> httpx.Request:
        return self._http.build_request("GET", self._episode_path())

    def _step_request(self, action: object) -> httpx.Request:
        return self._http.build_request(
            "POST",
            f"{self._episode_path()}steps/",
            json={"action": as_json(action), "expected_step": self._step_count},
            headers={"Idempotency-Key": uuid.uuid4().hex},
        )

    def _read_reset(self, episode: Any, seed: int | str | None) -> Observation:
        self.episode_id, self._step_count = episode["id"], episode["step_count"]
        if seed is not None:
            self._settings["seed"] = seed
        if episode["rules_version"] == self.game.rules_version:
            return self.game.observation_type.model_validate(episode["observation"])
        return _observation_of_other_rules(self.game.observation_type, episode["observation"])

    def _read_step(self, answer: Any) -> StepResult:
        self._step_count += 1
        observation = self.game.observation_type.model_validate(answer["observation"])
        return StepResult(
            observation, answer["reward"], answer["done"], answer["truncated"], answer["message"]
        )


class RemoteEnvironment(_BaseClient):
    _http: httpx.Client

    def _connect(self, **settings: Any) -> None:
        self._http = httpx.Client(**settings)

    def _send(self, request: httpx.Request) -> Any:
        return _read_body(tenacity.Retrying(**self._retry_policy)(self._http.send, request))

    def reset(self, seed: int | str | None = None, *, resume: str | None = None) -> Observation:
        """Start an episode, or take up the one whose id is `resume`. A `seed` holds for later resets too."""
        return self._read_reset(self._send(self._reset_request(seed, resume)), seed)

    def step(self, action: object) -> StepResult:
        return self._read_step(self._send(self._step_request(action)))

    def state(self) -> State:
        return _read_state(self._send(self._episode_request()))

    def grade(self) -> Grade:
        return _read_grade(self._send(self._episode_request()))

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()


class AsyncRemoteEnvironment(_BaseClient):
    _http: httpx.AsyncClient

    def _connect(self, **settings: Any) -> None:
        self._http = httpx.AsyncClient(**settings)

    async def _send(self, request: httpx.Request) -> Any:
        return _read_body(await tenacity.AsyncRetrying(**self._retry_policy)(self._http.send, request))

    async def reset(self, seed: int | str | None = None, *, resume: str | None = None) -> Observation:
        """Start an episode, or take up the one whose id is `resume`. A `seed` holds for later resets too."""
        return self._read_reset(await self._send(self._reset_request(seed, resume)), seed)

    async def step(self, action: object) -> StepResult:
        return self._read_step(await self._send(self._step_request(action)))

    async def state(self) -> State:
        return _read_state(await self._send(self._episode_request()))

    async def grade(self) -> Grade:
        return _read_grade(await self._send(self._episode_request()))

    async def close(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *raised: object) -> None:
        await self.close()


def _seconds_before_retry(attempt: tenacity.RetryCallState) -> float:
    """What the server asked for in Retry-After, or else an exponential backoff."""
    if attempt.outcome and not attempt.outcome.failed:
        retry_after = attempt.outcome.result().headers.get("Retry-After", "")
        if retry_after.isdecimal():
            return float(retry_after)
    return _BACKOFF(attempt)


def _last_response(attempt: tenacity.RetryCallState) -> Any:
    """When time is up: the server's last refusal, or an error if it never answered."""
    assert attempt.outcome is not None
    if error := attempt.outcome.exception():
        raise RemoteError(f"The server cannot be reached: {error}") from error
    return attempt.outcome.result()


def _read_body(response: httpx.Response) -> Any:
    """The JSON of a success. A refusal is raised as the error that a local environment would raise."""
    status = response.status_code
    try:
        body = response.json()
        if response.is_success:
            return body
        code, message, field = (body["error"][name] for name in ("code", "message", "field"))
    except (ValueError, LookupError, TypeError):
        raise RemoteError(f"The address answered {status}, and not as SprintBoard does.", status) from None
    if code == "episode_over":
        raise EpisodeOver(message)
    if code == "invalid":
        raise InvalidInput(message, field=field)
    raise RemoteError(message, status)


def _observation_of_other_rules(observation_type: type[Observation], fields: dict[str, Any]) -> Observation:
    """The game's own type if that can still read it, and otherwise the fields that every game has."""
    try:
        return observation_type.model_validate(fields)
    except ValueError:
        return Observation(**{name: fields[name] for name in Observation.model_fields if name in fields})


def _read_state(episode: Any) -> State:
    fields = episode | {"episode_id": episode["id"], "max_steps": episode["observation"].get("max_steps")}
    return State.model_validate({name: fields[name] for name in State.model_fields})


def _read_grade(episode: Any) -> Grade:
    if episode["grade"] is None:
        raise SprintBoardError("A server grades an episode only once it is over.")
    return Grade.model_validate(episode["grade"])
