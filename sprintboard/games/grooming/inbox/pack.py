"""A pack: a real tracker's history, its splits and its search index, as one zip file."""

import hashlib
import io
import zipfile
import zlib
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np
from pydantic import Field, TypeAdapter
from pydantic_core import to_json

from sprintboard.errors import InvalidInput
from sprintboard.frozen import Frozen
from sprintboard.games.core.types import SPLITS, Split
from sprintboard.games.grooming.inbox.search import SearchIndex
from sprintboard.games.grooming.inbox.tracker import Answer, Tracker, TrackerIssue

MAX_PACK_BYTES = 100 * 1024 * 1024
MAX_UNPACKED_BYTES = 500 * 1024 * 1024
MAX_NAME = 150
DIGEST_PREFIX = "sha256:"

_ISSUES = TypeAdapter(list[TrackerIssue])
_ARRAY_TYPES = {"starts": "<i4", "terms": "<i4", "counts": "u1"}


class SplitSummary(Frozen):
    """A stretch of the tracker's history."""

    start: int = Field(ge=0, description="The position of its first issue, in the order of filing.")
    end: int = Field(ge=0, description="The position after its last.")
    first_day: date
    last_day: date
    answers: dict[Answer, int] = Field(description="Its labelled issues, by their answer.")

    @property
    def labelled(self) -> int:
        return sum(self.answers.values())


class PackSummary(Frozen):
    format: Literal[2] = 2
    """It rises when text is split into other terms, since a pack stores its search index."""
    name: str = Field(min_length=1, max_length=MAX_NAME)
    issues: int
    labelled: int = Field(description="The issues that have an answer. The others can only be searched.")
    unlabelled: dict[str, int] = Field(description="The other issues, by why they have no answer.")
    splits: dict[Split, SplitSummary]
    warnings: tuple[str, ...] = ()

    @property
    def splits_in_order(self) -> list[tuple[Split, SplitSummary]]:
        """A database may give the keys back in another order."""
        return [(split, self.splits[split]) for split in SPLITS]


@dataclass(frozen=True, slots=True)
class Pack:
    digest: str
    summary: PackSummary
    tracker: Tracker


def pack_digest(content: bytes) -> str:
    return f"{DIGEST_PREFIX}{hashlib.sha256(content).hexdigest()}"


def write_pack(summary: PackSummary, tracker: Tracker) -> bytes:
    """The same tracker gives the same bytes. Warnings are about the export, and are left out."""
    index = tracker.index
    members = {
        "pack.json": summary.model_dump_json(exclude={"warnings"}).encode(),
        "issues.json": to_json(tracker.issues),
        "index/vocabulary": "\n".join(index.vocabulary).encode(),
        **{
            f"index/{name}": getattr(index, name).astype(kind).tobytes()
            for name, kind in _ARRAY_TYPES.items()
        },
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in members.items():
            # A ZipInfo of our own has a fixed date.
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=3)
    return content.getvalue()


def read_pack(content: bytes, name: str) -> Pack:
    """`name` is what an error calls it."""
    if len(content) > MAX_PACK_BYTES:
        raise InvalidInput(f"{name} is larger than the limit of {MAX_PACK_BYTES >> 20} MB.", field="pack")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError("it unpacks to too much")
            summary = PackSummary.model_validate_json(archive.read("pack.json"))
            tracker = Tracker(_ISSUES.validate_json(archive.read("issues.json")), _read_index(archive))
        _check_consistent(summary, tracker)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError):
        raise InvalidInput(
            f"{name} is not a pack, or is damaged. Make one from an export with `sprintboard pack`.",
            field="pack",
        ) from None
    return Pack(pack_digest(content), summary, tracker)


def _read_index(archive: zipfile.ZipFile) -> SearchIndex:
    words = archive.read("index/vocabulary").decode().split("\n")
    arrays = {name: np.frombuffer(archive.read(f"index/{name}"), kind) for name, kind in _ARRAY_TYPES.items()}
    return SearchIndex({word: number for number, word in enumerate(words)}, **arrays)


def _check_consistent(summary: PackSummary, tracker: Tracker) -> None:
    index, count = tracker.index, len(tracker.issues)
    holds = (
        summary.splits.keys() == set(SPLITS)
        and all(split.start < split.end <= count for split in summary.splits.values())
        and len(tracker.positions) == count == len(index.starts) - 1
        and all(issue.first_report in tracker.positions for issue in tracker.issues)
        and index.starts[-1] == len(index.terms) == len(index.counts)
        and index.terms.max(initial=0) < len(index.vocabulary)
    )
    if not holds:
        raise ValueError("its parts do not agree")
