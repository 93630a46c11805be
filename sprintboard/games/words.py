"""Crude stems, for telling whether two short texts speak of the same thing."""

import re

_WORD = re.compile(r"[^\W\d_]{3,}")
_SUFFIX = re.compile(r"(?<=...)(?:ations?|ments?|ings?|ies|ied|es|ed|s|e|y)$")
_FILLER = frozenset(
    {"the", "and", "for", "with", "from", "their", "them", "that", "this", "into", "when", "each", "can"}
    | {"add", "get", "see", "set", "let", "allow", "own", "one", "new", "all", "any", "out", "who", "per"}
)


def stems(text: str) -> set[str]:
    return {_SUFFIX.sub("", word)[:6] for word in _WORD.findall(text.casefold()) if word not in _FILLER}
