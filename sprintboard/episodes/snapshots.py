"""Freezes scenarios and results into compressed JSON."""

import hashlib
import zlib
from functools import lru_cache
from typing import Any

from pydantic_core import from_json, to_json

from sprintboard.episodes.models import Snapshot
from sprintboard.games.registry import get_game
from sprintboard.games.types import Scenario


def pack(value: object) -> bytes:
    return zlib.compress(to_json(value), 1)


def unpack(content: bytes | memoryview) -> Any:
    return from_json(zlib.decompress(content))


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def freeze(scenario: Scenario) -> str:
    """Stores the scenario, unless it is already stored, and gives its digest."""
    content = scenario.model_dump_json().encode()
    snapshot = Snapshot(digest_of(content), zlib.compress(content, 1))
    Snapshot.objects.bulk_create([snapshot], ignore_conflicts=True)
    return snapshot.digest


@lru_cache(maxsize=256)
def thaw(game: str, digest: str) -> Scenario:
    scenario: Scenario = get_game(game).read_scenario(unpack(Snapshot.objects.get(digest=digest).content))
    return scenario
