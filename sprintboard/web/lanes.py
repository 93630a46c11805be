"""Sorts requests into lanes. A caller has threads and rest in each, so one kind never waits for another.

Guests at one address are one caller, so this is also what keeps one guest's resets from the others' steps.
"""

import re
from enum import Enum, auto

from django.conf import settings


class Lane(Enum):
    FILES = auto()
    READING = auto()
    SIGNING_IN = auto()
    STARTING = auto()
    WRITING = auto()


THREADS_FOR_ONE_CALLER = {
    Lane.FILES: 2,
    Lane.READING: 4,
    Lane.SIGNING_IN: 2,
    Lane.STARTING: 4,
    Lane.WRITING: 4,
}
# Neither sending a file nor hashing a password holds the interpreter.
UNPACED = (Lane.FILES, Lane.SIGNING_IN)

_SIGNING_IN = ("/sign-in/", "/sign-out/", "/admin/login/", "/admin/logout/")
_STARTING = re.compile(r"/play/|/api/v1/episodes/([^/]+/practice/)?|(/envs/[^/]+)?/reset")


def lane_of(method: str, path: str) -> Lane:
    if method in ("GET", "HEAD", "OPTIONS"):
        return Lane.FILES if path.startswith(settings.STATIC_URL) else Lane.READING
    if path in _SIGNING_IN:
        return Lane.SIGNING_IN
    return Lane.STARTING if _STARTING.fullmatch(path) else Lane.WRITING
