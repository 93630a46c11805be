"""Small tools for short texts: crude stemming, capitals, cuts and lists."""

import re
from collections.abc import Sequence
from functools import lru_cache

_STEM_LENGTH = 6
_MAX_CACHED_LENGTH = 500
_WORD = re.compile(r"[^\W\d_]{3,}")
_SUFFIX = re.compile(r"(?<=...)(?:ations?|ments?|ings?|ies|ied|es|ed|s|e|y)$")
_STOP_WORDS = frozenset(
    {"the", "and", "for", "with", "from", "their", "them", "that", "this", "into", "when", "each", "can"}
    | {"add", "get", "see", "set", "let", "allow", "own", "one", "new", "all", "any", "out", "who", "per"}
)


def stems(text: str) -> set[str]:
    """The stems of its words, less stop words. Two texts about one thing tend to share some."""
    return set(_cached_stems(text) if len(text) <= _MAX_CACHED_LENGTH else _stems(text))


def without_ending(word: str) -> str:
    """The word less a common English suffix, if at least three letters remain."""
    return _SUFFIX.sub("", word)


def _stems(text: str) -> frozenset[str]:
    words = _WORD.findall(text.casefold())
    return frozenset(without_ending(word)[:_STEM_LENGTH] for word in words if word not in _STOP_WORDS)


# The same titles and short lines are stemmed many times in one episode.
_cached_stems = lru_cache(maxsize=8_192)(_stems)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def first_words(text: str, limit: int) -> str:
    """At most `limit` characters, cut between words unless that would lose over half of them."""
    if len(text) <= limit:
        return text
    spaces = (place for place in range(limit, limit // 2, -1) if text[place].isspace())
    return text[: next(spaces, limit)].rstrip()


def last_words(text: str, limit: int) -> str:
    return first_words(text[::-1], limit)[::-1]


def excerpt(text: str, limit: int) -> str:
    """Its first words on one line, and then '...' if there were more."""
    line = " ".join(text.split())
    return line if len(line) <= limit else f"{first_words(line, limit)}..."


def counted(number: float, one: str, many: str = "") -> str:
    """As in '1 item' and '1,200 items'."""
    return f"{number:,.10g} {one if number == 1 else many or one + 's'}"


def listed(words: Sequence[str], conjunction: str = "and", *, most: int = 10) -> str:
    """As in 'A, B and C'. Past `most` words, the rest are counted: 'A, B and 5 more'."""
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"
