"""Finds the commands in a model's reply."""

import re
from collections.abc import Container

# What models put around a command: bullets, numbering, "Action:" and Markdown.
_DECORATION = re.compile(r"^(?:[-*>$`\s]|\d+[.)]|(?:command|action)\W*:)+|[`*\s]+$", re.IGNORECASE)
_MAX_LINE_READ = 4_000


def undecorated_lines(reply: str) -> list[str]:
    lines = (_DECORATION.sub("", line[:_MAX_LINE_READ]) for line in reply.splitlines())
    return [line for line in lines if line]


def command_lines(reply: str, verbs: Container[str]) -> list[str]:
    """Among lines of prose only an upper-case verb begins a command: "Assign it to..." is a remark."""
    lines = undecorated_lines(reply)
    if len(lines) == 1:
        return lone_command(reply, lines[0], verbs)
    return [line for line in lines if line.split()[0] in verbs]


def lone_command(reply: str, line: str, verbs: Container[str]) -> list[str]:
    """A reply's only line is passed on unless it is a sentence, so that a mistyped command is corrected."""
    first_word = line.split()[0]
    looks_like_verb = first_word.upper() in verbs or "_" in first_word or first_word[1:].isupper()
    is_sentence = not looks_like_verb and " " in reply.strip() and reply.rstrip().endswith((".", "!", "?"))
    return [] if is_sentence else [line]
