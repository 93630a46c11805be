"""Answers in plain English, for hints and pages.

Observations and grades name an answer as an agent sends it. Their text is versioned, so it is reworded here.
"""

import re

_PHRASES = {
    "keep (next_release)": "kept for the next release",
    "keep (backlog)": "kept in the backlog",
    "keep (wont_fix)": "kept as won't fix",
    "keep (no priority)": "kept with no priority",
    "close": "closed",
    "need-info": "sent back for more information",
    "duplicate": "a duplicate",
    "undecided": "left undecided",
}
_ANSWER = "|".join([*map(re.escape, _PHRASES), r"a duplicate of #\d+"])
_MISS = re.compile(rf"(#\d+) is ({_ANSWER}), not ({_ANSWER}), by the rule")
_WARNING = re.compile(rf"(#\d+) should not be ({_ANSWER})\.")


def plain_answer(answer: str) -> str:
    """An answer from `grading.in_words`, as it follows "should be"."""
    return _PHRASES.get(answer, answer)


def plain_sentences(text: str) -> str:
    """A check's message or a practice warning, with each answer in it reworded."""
    text = _MISS.sub(
        lambda miss: f"{miss[1]} should be {plain_answer(miss[2])}, not {plain_answer(miss[3])}, by the rule",
        text,
    )
    return _WARNING.sub(lambda warning: f"{warning[1]} should not be {plain_answer(warning[2])}.", text)
