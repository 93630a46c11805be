"""Recognises the game's stock sentences in a text. It is the scripted players' stand-in for reading."""

import re
from functools import cache, lru_cache

from sprintboard.games.campaign.signs import SENTENCES, Sign

_BLANK = re.compile(r"\\\{(\w+)\\\}")


@cache
def _patterns() -> list[tuple[Sign, re.Pattern[str]]]:
    def blank(found: re.Match[str]) -> str:
        return r"\w{1,40}" if found[1] == "vendor" else rf"(?P<{found[1]}>\d[\d,]{{0,12}}(?<!,))"

    return [
        (sign, re.compile(_BLANK.sub(blank, re.escape(sentence))))
        for sign, sentences in SENTENCES.items()
        for sentence in sentences
    ]


@lru_cache(maxsize=4_096)
def clues(text: str) -> dict[Sign, dict[str, int]]:
    """Each sign in the text, with the numbers in its sentence."""
    return {
        sign: {name: int(number.replace(",", "")) for name, number in found.groupdict().items()}
        for sign, pattern in _patterns()
        if (found := pattern.search(text))
    }
