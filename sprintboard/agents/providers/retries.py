"""How long to wait after a `TryAgain`, and when to give up."""

import math
import os
import random
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, TypeVar, cast

import tenacity

from sprintboard.agents.completion import ModelMisconfigured, ModelUnavailable
from sprintboard.agents.providers.sorting import TryAgain

T = TypeVar("T")

DEFAULT_RETRY_SECONDS = 120.0
MAX_ATTEMPTS = 6

Wait = Callable[[float, str], None]
"""Sleeps before a retry. It is given the seconds and the reason, to show them."""

_BACKOFF = tenacity.wait_exponential(multiplier=0.4) + tenacity.wait_random(0, 0.25)


def with_retries(attempt: Callable[[], T], wait: Wait, attempts: int = MAX_ATTEMPTS) -> T:
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(TryAgain),
        wait=_delay,
        stop=lambda state: state.attempt_number >= attempts or _would_wait_too_long(state),
        # `wait` needs the reason, which tenacity gives to this hook and not to `sleep`.
        before_sleep=lambda state: wait(state.upcoming_sleep, _reason_of(state)),
        sleep=lambda seconds: None,
        retry_error_callback=_give_up,
    )
    return retrying(attempt)


def _budget() -> float:
    with suppress(ValueError):
        seconds = float(os.environ.get("SPRINTBOARD_RETRY_SECONDS") or DEFAULT_RETRY_SECONDS)
        if 0 <= seconds < math.inf:
            return seconds
    raise ModelMisconfigured("SPRINTBOARD_RETRY_SECONDS must be a number of seconds, from 0 up.")


def _error_of(state: tenacity.RetryCallState) -> TryAgain:
    return cast(TryAgain, state.outcome and state.outcome.exception())


def _reason_of(state: tenacity.RetryCallState) -> str:
    return str(_error_of(state)).rstrip(". :")


def _delay(state: tenacity.RetryCallState) -> float:
    error = _error_of(state)
    if error.after is not None:
        return error.after
    if error.is_rate_limit:
        # A rate limit lasts up to a minute, so these waits double until they have nearly used the budget.
        return _budget() * 2.0 ** (state.attempt_number - MAX_ATTEMPTS) * random.uniform(0.8, 1)
    return _BACKOFF(state)


def _would_wait_too_long(state: tenacity.RetryCallState) -> bool:
    """Only waiting counts against the budget, since a slow model may take minutes to fail."""
    return state.idle_for + state.upcoming_sleep > _budget()


def _give_up(state: tenacity.RetryCallState) -> NoReturn:
    tries = "1 try" if state.attempt_number == 1 else f"{state.attempt_number} tries"
    message, asked = f"{_reason_of(state)}. Gave up after {tries}.", _error_of(state).after
    if asked and _would_wait_too_long(state):
        message += f" It asks for a wait of {asked:,.0f} s, more than SPRINTBOARD_RETRY_SECONDS leaves."
    raise ModelUnavailable(message)
