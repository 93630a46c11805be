"""Opens a pack by its name: a file's path, or the digest of one that the site has stored.

A path reaches this module only from Python and the command line. The site turns what a network caller names
into a digest first: see `issues.packs.admission`.
"""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from sprintboard.errors import InvalidInput
from sprintboard.games.grooming.inbox.pack import DIGEST_PREFIX, MAX_PACK_BYTES, Pack, read_pack

# A pack of 20,000 issues takes about 50 MB of memory.
PACKS_IN_MEMORY = 4

PackStore = Callable[[str], bytes | None]
"""Gives the pack that has a digest, or None."""

_stores: list[PackStore] = []


def register_store(store: PackStore) -> None:
    _stores.append(store)


def open_pack(name: str) -> Pack:
    if name.startswith(DIGEST_PREFIX):
        return _open_stored(name)
    try:
        path = Path(name).resolve()
        status = path.stat()
    except OSError as error:
        raise _unreadable(name, error) from None
    return _open_file(path, (status.st_mtime_ns, status.st_size))


def read_pack_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_PACK_BYTES + 1)
    except OSError as error:
        raise _unreadable(str(path), error) from None


@lru_cache(maxsize=PACKS_IN_MEMORY)
def _open_file(path: Path, version: tuple[int, int]) -> Pack:
    """`version` is here so that a file that was written again is read again."""
    return read_pack(read_pack_file(path), path.name)


@lru_cache(maxsize=PACKS_IN_MEMORY)
def _open_stored(digest: str) -> Pack:
    for store in _stores:
        if content := store(digest):
            return read_pack(content, "The stored pack")
    raise InvalidInput("That pack is not stored here.", field="pack")


def _unreadable(name: str, error: OSError) -> InvalidInput:
    return InvalidInput(f"Cannot read the pack {name}: {error.strerror}.", field="pack")
