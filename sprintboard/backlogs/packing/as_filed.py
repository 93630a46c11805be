"""Takes out of an issue's text what was plainly added after it was filed.

An export has each text as it stands today. A note is removed without a trace, since a mark in its place would
give the outcome away as well.
"""

import re
from collections.abc import Callable

from sprintboard.words import first_words, last_words

MAX_TITLE = 150
MAX_BODY = 2_000
# The end of a long body is kept too: a stack trace names its cause last.
_TAIL = 400
_CUT = "\n[...]\n"

REFERENCE = re.compile(
    r"\b(?P<key>[A-Z][A-Z0-9_]{1,30}-\d{1,12})\b"
    r"|(?:(?<![\w&])#|\b(?:bug|issue|ticket) #?|/issues/|/pull/|show_bug\.cgi\?id=)(?P<number>\d{1,12})\b",
    re.IGNORECASE,
)
_OUTCOME = (
    r"(?:duplicate[ds]?|dupe?|won.?t[ -]?(?:fix|do)|invalid|not an? (?:bug|issue|problem)|works ?for ?me"
    r"|(?:cannot|can.?t) reproduce|not planned|by design|fixed|(?:re)?solved|closed|done|rejected|abandoned"
    r"|obsolete|withdrawn|cancell?ed|deleted|spam|(?:please )?(?:ignore|delete|close)(?: (?:me|this|it))?)"
)
_AN_ISSUE = r"\W{0,3}(?:#\d|[a-z][a-z0-9_]{1,30}-\d|https?:|(?:bug|issue|ticket|pr) #?\d|\d{3})"
DUPLICATE_NOTE = re.compile(
    rf"\b(?:duplicate[ds]?|dupe?)(?: (?:of|to|with|by))?:? ?(?={_AN_ISSUE})", re.IGNORECASE
)
_NOTE = re.compile(
    "|".join(
        [
            DUPLICATE_NOTE.pattern,
            r"\b(?:marked|marking|closed?|closing|resolved|resolving) (?:this |it |issue |ticket ){0,2}"
            rf"(?:as (?:an? )?{_OUTCOME}\b|in favou?r of)",
            r"\b(?:this|it)(?: issue| bug| ticket| one)?(?: is|'s| was) "
            r"(?:a dup(?:e|licate)|not a bug|invalid)\b",
            rf"\b(?:superseded|tracked|fixed|resolved|moved|closed) (?:by|in|to|via) {_AN_ISSUE}",
            r"\bwon.?t ?fix\b",
            r"\b(?:created|opened|filed|raised) (?:this )?(?:by mistake|by accident|in error)",
            r"\bplease (?:ignore|close|delete|disregard) this\b",
            rf"^\W*(?:(?:resolution|status)\W{{1,5}})?{_OUTCOME}\W*$",
            r"^\W*(?:closing(?: this| it|\W*$|[,:])|never ?mind\b|(?:fixed|resolved) (?:in|by) )",
        ]
    ),
    re.IGNORECASE,
)
_ADDED_PARAGRAPH = re.compile(
    r"^[^\w\n]{0,8}(?:h\d\. )?(?:update|edit)d?(?: ?\d{1,2}| ?\([^()\n]{1,30}\))?[*_\]]{0,3}"
    r"(?::|[ ]*$\n*).*(?:\n.+)*",
    re.IGNORECASE | re.MULTILINE,
)
# Most texts have none of these, and looking for them is far quicker than reading each sentence.
_MAY_HOLD_A_NOTE = re.compile(
    r"dup|clos|solv|fix|won|invalid|not a|not p|works|reproduce|design|done|reject|abandon|obsolete"
    r"|withdr|cancel|delete|spam|ignore|disregard|supersed|tracked|moved|mistake|accident|in error|mind"
)
_SENTENCE_END = re.compile(r"(?<=[.!?]) +")
_TITLE_TAG = re.compile(
    rf"[\[(]\s*{_OUTCOME}(?: (?:of|by|in) [^\])]{{1,40}})?\s*[\])]|^\s*{_OUTCOME}\s*(?::| - )| - {_OUTCOME}$"
    rf"|(?: - )?{DUPLICATE_NOTE.pattern}\S+",
    re.IGNORECASE,
)
_ONLY_AN_OUTCOME = re.compile(rf"\W*(?:{_OUTCOME}\W*)?", re.IGNORECASE)

IsLater = Callable[[str], bool]
"""Whether a key names something that was filed after the issue."""


def title_as_filed(title: str, is_later: IsLater) -> str:
    """Empty if the title was written over with an outcome, such as 'Please ignore'."""
    title = _TITLE_TAG.sub(" ", " ".join(title[: 2 * MAX_TITLE].split()))
    title = REFERENCE.sub(lambda found: "" if is_later(key_in(found)) else found[0], title)
    return "" if _ONLY_AN_OUTCOME.fullmatch(title) else first_words(" ".join(title.split()), MAX_TITLE)


def body_as_filed(body: str, is_later: IsLater) -> str:
    lines = _ADDED_PARAGRAPH.sub("", _shortened(body, 4 * MAX_BODY)).splitlines()
    kept = (_without_notes(line, is_later) for line in lines)
    return _shortened("\n".join(line for line in kept if line.strip()), MAX_BODY)


def key_in(reference: re.Match[str]) -> str:
    return (reference["key"] or reference["number"]).casefold()


def _without_notes(line: str, is_later: IsLater) -> str:
    line = line.replace("\xa0", " ").rstrip()
    if not _MAY_HOLD_A_NOTE.search(line.lower()) and not _names_a_later_issue(line, is_later):
        return line
    return " ".join(
        sentence
        for sentence in _SENTENCE_END.split(line)
        if not _NOTE.search(sentence) and not _names_a_later_issue(sentence, is_later)
    )


def _names_a_later_issue(text: str, is_later: IsLater) -> bool:
    return any(is_later(key_in(found)) for found in REFERENCE.finditer(text))


def _shortened(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return first_words(text, limit - _TAIL - len(_CUT)) + _CUT + last_words(text, _TAIL)
