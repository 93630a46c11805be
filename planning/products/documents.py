"""Shows a document: as safe HTML with its decisions as chips, and as a diff with its last version."""

import re
from collections import Counter
from difflib import unified_diff

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from sprintboard.games.product.reading.brackets import DECISION_PATTERN
from sprintboard.games.product.views import DocumentView
from sprintboard.web import markdown

MAX_DIFF_LINES = 2_000
# At worst, difflib goes over every pair of equal lines once for each line.
MAX_DIFF_WORK = MAX_DIFF_LINES**2

# In sanitised HTML every "<" outside a quoted attribute opens a tag, so this finds all that is not text.
_MARKUP = re.compile(r'(<code>[^<]*</code>|<(?:"[^"]*"|[^">])*>)')


def as_html(content: str) -> SafeString:
    pieces = _MARKUP.split(markdown.as_html(content))
    pieces[::2] = [DECISION_PATTERN.sub(_as_chip, text) for text in pieces[::2]]
    return mark_safe("".join(pieces))


def _as_chip(decision: re.Match[str]) -> str:
    name, escaped_value, closing_bracket = decision.groups()
    if not closing_bracket:
        return decision[0]
    return format_html(
        '<span class="decision"><span class="decision-name">{}</span> {}</span>',
        name.lower(),
        mark_safe(escaped_value.strip().replace("_", " ")),
    )


def changes_in(document: DocumentView) -> list[str]:
    """The lines that changed, each with one of context, marked as in a unified diff."""
    before, after = document.previous.splitlines(), document.content.splitlines()
    if max(len(before), len(after)) > MAX_DIFF_LINES:
        return [f"Versions of over {MAX_DIFF_LINES:,} lines are not compared."]
    times_before = Counter(filter(None, before))
    if sum(times_before[line] for line in after) * min(len(before), len(after)) > MAX_DIFF_WORK:
        return ["These versions repeat so many lines that they are not compared."]
    without_file_names = list(unified_diff(before, after, lineterm="", n=1))[2:]
    return [line for line in without_file_names if not line.startswith("@@")]
