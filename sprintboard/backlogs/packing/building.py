"""Turns a tracker's items into a pack: each as it was filed, with what its maintainers then decided."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date
from functools import partial
from typing import NamedTuple

from sprintboard.backlogs.items import TrackerItem
from sprintboard.backlogs.meanings import State
from sprintboard.backlogs.packing.as_filed import (
    DUPLICATE_NOTE,
    REFERENCE,
    body_as_filed,
    key_in,
    title_as_filed,
)
from sprintboard.backlogs.packing.resolutions import Meaning, outcome_of
from sprintboard.backlogs.packing.splits import split_by_time
from sprintboard.backlogs.values import quote_some, words_of
from sprintboard.errors import InvalidInput, shorten
from sprintboard.games.grooming.inbox.pack import MAX_NAME, PackSummary, write_pack
from sprintboard.games.grooming.inbox.tracker import Answer, Tracker, TrackerIssue
from sprintboard.games.grooming.scenario import MAX_ITEM_NUMBER
from sprintboard.parsing import storable

STILL_OPEN = "still open"
NO_JUDGEMENT = "an outcome that is no judgement"
UNKNOWN_OUTCOME = "an unknown outcome"
NO_ORIGINAL = "a duplicate with no earlier original"
DISPUTED = "linked to an earlier issue, but not resolved as its duplicate"

_NUMBERED_KEY = re.compile(r"([a-z][a-z0-9_]*-)?([0-9]{1,12})")


class NewPack(NamedTuple):
    content: bytes
    summary: PackSummary


def build_pack(
    name: str,
    items: Sequence[TrackerItem],
    pairs: Iterable[tuple[str, str]] = (),
    *,
    resolutions: Mapping[str, Meaning] | None = None,
    warnings: Iterable[str] = (),
) -> NewPack:
    """`pairs` are keys of duplicates, beside those that the items link to. Raises `TooFewLabels`.

    `resolutions` say what the tracker's own outcomes mean. `warnings` are passed on in the summary.
    """
    history = _History(items, {words_of(word): meaning for word, meaning in (resolutions or {}).items()})
    history.link(pairs)
    issues = [history.issue_at(position) for position in range(len(history.items))]
    labelled = sum(issue.answer is not None for issue in issues)
    unlabelled = dict(history.unlabelled.most_common())
    reasons = "; ".join(f"{reason}: {count:,}" for reason, count in unlabelled.items())
    account = f"{labelled:,} of {len(issues):,} issues are labelled" + (f" ({reasons})." if reasons else ".")
    all_warnings = (*warnings, *history.warnings())
    summary = PackSummary(
        name=" ".join(storable(name).split())[:MAX_NAME] or "A tracker",
        issues=len(issues),
        labelled=labelled,
        unlabelled=unlabelled,
        splits=split_by_time(issues, history.days[0], " ".join([*all_warnings, account])),
        warnings=all_warnings,
    )
    return NewPack(write_pack(summary, Tracker(issues)), summary)


class _History:
    """The items that can be shown, in the order of their filing."""

    def __init__(self, items: Sequence[TrackerItem], resolutions: Mapping[str, Meaning]) -> None:
        self._resolutions = resolutions
        dated = sorted((item.created, len(item.key), item.key, item) for item in items if item.created)
        shown = [
            (created, item) for created, *_, item in dated if title_as_filed(item.title, lambda key: False)
        ]
        if not shown:
            raise InvalidInput(
                "No issue has both a title and a creation date, so there is no telling which came first. "
                "Export the date too, such as Created, Opened or createdAt."
            )
        self._undated, self._overwritten = len(items) - len(dated), len(dated) - len(shown)
        self.items = [item for _, item in shown]
        self.days: list[date] = [created.astimezone(UTC).date() for created, _ in shown]
        self._positions = {item.key.casefold(): position for position, item in enumerate(self.items)}
        self._numbers = _own_numbers(self.items) or range(1, len(self.items) + 1)
        self._links = list(range(len(self.items)))
        """For each position, that of an earlier report of the same defect, or else its own."""
        self.unlabelled: Counter[str] = Counter()
        self._unknown_outcomes: list[str] = []

    def link(self, pairs: Iterable[tuple[str, str]]) -> None:
        own_pairs = ((item.key, other) for item in self.items for other in _linked_keys(item))
        for keys in (*own_pairs, *pairs):
            one, other = (self._positions.get(key.casefold()) for key in keys)
            if one is not None and other is not None:
                earlier, later = sorted((self._first_report(one), self._first_report(other)))
                self._links[later] = earlier

    def issue_at(self, position: int) -> TrackerIssue:
        item, is_later = self.items[position], partial(self._is_later, position)
        answer, outcome = self._label(position)
        return TrackerIssue(
            id=self._numbers[position],
            day=(self.days[position] - self.days[0]).days,
            title=title_as_filed(item.title, is_later) or "Untitled",
            body=body_as_filed(item.description, is_later),
            # Labels, priority, type and assignee are the maintainers' work, and often tell the outcome.
            labels=(),
            answer=answer,
            first_report=self._numbers[self._first_report(position)],
            reason=f"The maintainers resolved {item.key} as '{shorten(outcome)}'." if answer else "",
        )

    def warnings(self) -> list[str]:
        unknown = quote_some(self._unknown_outcomes)
        sentences = {
            f"Issues with no creation date were left out: {self._undated:,}.": self._undated,
            f"Issues whose title is only an outcome were left out: {self._overwritten:,}.": self._overwritten,
            f"These outcomes are not known, so their issues have no answer: {unknown}.": len(unknown),
        }
        return [sentence for sentence, applies in sentences.items() if applies]

    def _label(self, position: int) -> tuple[Answer | None, str]:
        """An issue's answer, and its outcome in the tracker's words."""
        item = self.items[position]
        has_original = self._first_report(position) != position
        outcome, meaning = outcome_of(item, self._resolutions, has_original=has_original)
        if item.state is not State.FINISHED:
            reason = STILL_OPEN
        elif meaning is None:
            reason = UNKNOWN_OUTCOME
            self._unknown_outcomes.append(outcome)
        elif meaning == "none":
            reason = NO_JUDGEMENT
        elif has_original != (meaning == "duplicate"):
            reason = DISPUTED if has_original else NO_ORIGINAL
        else:
            return meaning, outcome
        self.unlabelled[reason] += 1
        return None, outcome

    def _first_report(self, position: int) -> int:
        links = self._links
        while links[position] != position:
            # Skipping a link on the way keeps long chains quick.
            links[position] = links[links[position]]
            position = links[position]
        return position

    def _is_later(self, position: int, key: str) -> bool:
        """What the export lacks, such as a pull request, is later if it has a higher number."""
        if key in self._positions:
            return self._positions[key] > position
        own, other = (_NUMBERED_KEY.fullmatch(name) for name in (self.items[position].key.casefold(), key))
        return bool(own and other and own[1] == other[1] and int(other[2]) > int(own[2]))


def _own_numbers(items: Sequence[TrackerItem]) -> list[int] | None:
    """The numbers in the tracker's keys, by which its texts refer to issues. None unless they can be ids."""
    found = [_NUMBERED_KEY.fullmatch(item.key.casefold()) for item in items]
    numbers = [int(key[2]) for key in found if key and 0 < int(key[2]) <= MAX_ITEM_NUMBER]
    return numbers if len(set(numbers)) == len(items) else None


def _linked_keys(item: TrackerItem) -> list[str]:
    """Its links, and any "Duplicate of #12" in its text."""
    text = f"{item.title}\n{item.description}"
    notes = DUPLICATE_NOTE.finditer(text) if "dup" in text.lower() else ()
    references = (REFERENCE.search(text, note.end(), note.end() + 200) for note in notes)
    return [*item.duplicates, *(key_in(found) for found in references if found)]
