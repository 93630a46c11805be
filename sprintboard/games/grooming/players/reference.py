"""The reference player: a keyword script that sees only observations.

It applies the policy, but it does not understand English. So it shows what reading the policy earns without
reading the reports, and it is no measure of what a careful reader scores.
"""

from sprintboard.domain.triage import TriageDecision
from sprintboard.games.grooming.players import keywords
from sprintboard.games.grooming.players.keywords import SharedWords, text_of
from sprintboard.games.grooming.players.policy_reading import (
    Chances,
    ProgramRules,
    items_by_program,
    likeliest_answer,
)
from sprintboard.games.grooming.views import GroomingObservation, IssueView

# The least similarity of two duplicates, and of a request and its topic. Both were chosen on train.
DUPLICATE_THRESHOLD = 0.15
TOPIC_THRESHOLD = 0.05


def decide(observation: GroomingObservation) -> dict[int, TriageDecision[int]]:
    answers = {}
    for rules, issues in items_by_program(observation):
        words = SharedWords(issues)
        earlier_bugs: list[IssueView] = []
        for issue in issues:
            if issue.is_pr:
                chances = Chances(stale=issue.age_days > rules.stale_days)
            elif keywords.is_request(issue, rules):
                chances = _read_request(issue, rules, words)
            else:
                chances = _read_bug(issue, rules, words, earlier_bugs)
                earlier_bugs.append(issue)
            planned = words.best_similarity(text_of(issue), rules.next_release)
            unplanned = words.best_similarity(text_of(issue), rules.other_areas)
            answers[issue.id] = likeliest_answer(chances._replace(next_release=planned > unplanned))
    return dict(sorted(answers.items()))


def _read_request(request: IssueView, rules: ProgramRules, words: SharedWords) -> Chances:
    out_of_scope = words.best_similarity(text_of(request), rules.out_of_scope)
    declined = words.best_similarity(text_of(request), rules.declined)
    return Chances(
        out_of_scope=out_of_scope > max(declined, TOPIC_THRESHOLD), declined=declined > TOPIC_THRESHOLD
    )


def _read_bug(bug: IssueView, rules: ProgramRules, words: SharedWords, earlier: list[IssueView]) -> Chances:
    similarities = {other.id: words.similarity(text_of(bug), text_of(other)) for other in earlier}
    version, platform = keywords.version_of(bug, rules), keywords.platform_of(bug)
    parts = keywords.parts_of(bug, rules)
    return Chances(
        security=keywords.says(bug, keywords.SECURITY),
        duplicate=max(similarities.values(), default=0) > DUPLICATE_THRESHOLD,
        original=max(similarities, key=similarities.__getitem__, default=None),
        old_version=version is not None and version < rules.oldest_version,
        incomplete=not all(parts[part] for part in rules.required_parts),
        unsupported_platform=platform is not None and platform == rules.unsupported_platform,
    )
