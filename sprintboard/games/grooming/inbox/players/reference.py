"""A player that searches for each issue in its own words, and trusts a close match that stands out.

It sees only observations. It applies a policy by keywords, as in the backlog tasks, and knows a few habits of
people who write issues in English.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from sprintboard.games.core.players import Moves
from sprintboard.games.grooming.actions import MAX_QUERY, action
from sprintboard.games.grooming.players import reference as backlog_reference
from sprintboard.games.grooming.views import EarlierIssue, GroomingObservation, IssueView
from sprintboard.words import first_words

LEAST_LIKELIHOOD = 0.225
# The share of the second match that is taken off the first. Many near matches are a topic, not one defect.
RUNNER_UP_WEIGHT = 0.5
# A fault tends to be reported twice while it is fresh. The bonus for that is halved at this distance.
RECENCY_DAYS = 60
OLD_DAYS = 365
SIBLING_LIKENESS = 0.6

_WORD_OR_VERSION = re.compile(r"[^\W_]+(?:\.\d+)*")
_COMPONENT_PREFIX = re.compile(r"\s*(?:\[[^\]]+\]|[\w.-]+(?: [\w.-]+)?:\s)")
_FAULT_OR_VERSION = re.compile(
    r"fail|error|exception|crash|broken|can ?not|n't|\bnot\b|unable|time.?out|\bhang|wrong|cve|secur|\d\.\d",
    re.IGNORECASE,
)
_ISSUE_KEY = re.compile(r"\b[A-Z]{2,}-\d+\b(?!-)")
# After any prefix, such as "docs:" or "[api]".
_NAMES_A_CHANGE = re.compile(
    r"(?:\W*\w+\W*[:\]]\s*)?(?:add|implement|remove|replace|use|make|improve|fix|support|enable|move|backport"
    r"|release)\b",
    re.IGNORECASE,
)
_SIGNS_OF_A_QUESTION = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\w\?(?:\s|$)",
        r"\b(?:please|thanks?|help me|any ?one|any (?:idea|help|suggestion)s?|hi|hello|how (?:do|can|to))\b",
        r"\b(?:i|we)(?: a?m|'m| are| have|'ve)? (?:try|tried|trying|using|getting|get|got|facing|running)\b",
    )
]


def moves(observation: GroomingObservation) -> Moves[GroomingObservation]:
    by_policy = backlog_reference.decide(observation)
    for issue in observation.issues:
        observation = yield action("search", query=query_for(issue))
        assert observation.tracker is not None
        if original := _likely_original(issue, observation.tracker.results):
            yield action("mark_duplicate", item_id=issue.id, duplicate_of=original.id)
        elif by_policy[issue.id].decision == "close" or _is_question(issue):
            yield action("triage_item", item_id=issue.id, decision="close")
        else:
            yield action("triage_item", item_id=issue.id, decision="keep")
    yield action("done")


def query_for(issue: IssueView) -> str:
    """The title twice, since it says most, and then as many of the body's distinct words as fit."""
    title = _WORD_OR_VERSION.findall(issue.title)
    body = dict.fromkeys(word for word in _WORD_OR_VERSION.findall(issue.body) if len(word) > 1)
    return first_words(" ".join([*issue.labels, *title, *title, *body]), MAX_QUERY) or issue.title


def _likely_original(issue: IssueView, results: Sequence[EarlierIssue]) -> EarlierIssue | None:
    if not results:
        return None
    best, *others = sorted(results, key=_closeness, reverse=True)
    margin = _closeness(best) - RUNNER_UP_WEIGHT * max(map(_closeness, others), default=0)
    return best if margin / 2 ** _count_doubts(issue, best) >= LEAST_LIKELIHOOD else None


def _closeness(earlier: EarlierIssue) -> float:
    return (earlier.match or 0) * (1 + 1 / (1 + earlier.days_earlier / RECENCY_DAYS))


def _count_doubts(issue: IssueView, earlier: EarlierIssue) -> float:
    """Each is a reason for two issues to be alike and yet be different work."""
    words, earlier_words = (_WORD_OR_VERSION.findall(one.title.lower()) for one in (issue, earlier))
    is_next_of_a_series = SIBLING_LIKENESS <= SequenceMatcher(None, words, earlier_words).ratio() < 1
    # Whoever names the change or the component, or cites an issue, knows the project and has probably looked.
    signs_of_an_insider = [
        _NAMES_A_CHANGE.match(issue.title),
        _COMPONENT_PREFIX.match(issue.title),
        _ISSUE_KEY.search(f"{issue.title} {issue.body}"),
    ]
    doubts = sum(map(bool, [is_next_of_a_series, *signs_of_an_insider, earlier.days_earlier > OLD_DAYS]))
    # Two people run into the same fault or outdated library more often than they plan the same work.
    return doubts if _FAULT_OR_VERSION.search(issue.title) else doubts + 0.5


def _is_question(issue: IssueView) -> bool:
    return sum(bool(sign.search(f"{issue.title}\n{issue.body}")) for sign in _SIGNS_OF_A_QUESTION) >= 2
