"""Finds the commands in a reply that may also hold prose."""

import re
from difflib import get_close_matches

from sprintboard.games.campaign.commands import COMMANDS, MAX_LINES, UNDO
from sprintboard.games.core.command_replies import lone_command, undecorated_lines

_VERBS = (*COMMANDS, UNDO)
# Models write "NOTE: text", and make the verb bold.
_VERB_WITH_MARKS = re.compile(r"^([A-Z_]+)[*`]*:?[*`]*(?=\s|$)")


def commands_in(reply: str) -> list[str]:
    """Every line if all of them begin with a verb. Among prose, only the lines whose verb is in capitals."""
    lines = [_VERB_WITH_MARKS.sub(r"\1", line) for line in undecorated_lines(reply)]
    if len(lines) == 1:
        return lone_command(reply, lines[0], _VERBS)
    if all(map(_is_command_in_any_case, lines)):
        return lines
    # Past the limit the step is refused anyway, so the rest is not worth comparing.
    return [line for number, line in enumerate(lines) if _is_command(line, spelling=number <= MAX_LINES)]


def _is_command_in_any_case(line: str) -> bool:
    """A sentence can begin with a verb too, as in 'Rank the cheap one first.'"""
    word = line.split()[0]
    return word in _VERBS or (word.upper() in _VERBS and not line.endswith((".", ":")))


def _is_command(line: str, *, spelling: bool) -> bool:
    """A misspelt verb counts, so that the step is refused and the clock does not run without it."""
    word = line.split()[0][:40]
    return word in _VERBS or (
        spelling and word.isupper() and bool(get_close_matches(word, _VERBS, cutoff=0.85))
    )
