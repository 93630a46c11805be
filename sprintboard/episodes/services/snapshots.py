"""Freezes scenarios and results into compressed JSON."""

import hashlib
import zlib
from functools import lru_cache
from typing import Any

from pydantic_core import from_json, to_json

from sprintboard.episodes.models import Snapshot
from sprintboard.games.core.registry import get_game
from sprintboard.games.core.types import Scenario


def pack(value: object) -> bytes:
    return pack_json(to_json(value))


def pack_json(content: bytes) -> bytes:
    return zlib.compress(content, 1)


def unpack(content: bytes | memoryview) -> Any:
    return from_json(zlib.decompress(content))


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def snapshot_of(scenario: Scenario) -> Snapshot:
    content = to_json(scenario)
    return Snapshot(digest_of(content), pack_json(content))


def store_snapshot(scenario: Scenario) -> str:
    """Stores the scenario, unless it is already stored, and gives its digest."""
    snapshot = snapshot_of(scenario)
    Snapshot.objects.bulk_create([snapshot], ignore_conflicts=True)
    return snapshot.digest


@lru_cache(maxsize=256)
def load_snapshot(game: str, digest: str) -> Scenario:
    scenario: Scenario = get_game(game).read_scenario(unpack(Snapshot.objects.get(digest=digest).content))
    return scenario
