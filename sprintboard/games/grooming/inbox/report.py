"""A run on a pack, as a maintainer wants it told: what would this agent have done to my tracker?"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from sprintboard.games.core.reports import Figure, Mistake, Reporter, RunReport
from sprintboard.games.core.types import Split
from sprintboard.games.grooming.inbox.packs import open_pack
from sprintboard.games.grooming.views import GroomingDebrief, Verdict
from sprintboard.stats import Mark, share_interval

NOTES = (
    "The answers are the maintainers' own. They miss duplicates and disagree about what to close, so a "
    "perfect score is not to be expected. An invented duplicate may be one that they missed.",
    "Inboxes hold far more duplicates and closed issues than a tracker does. Each share is of one kind of "
    "issue, and so carries over to the tracker. The score does not.",
    "A model may have seen a public tracker's issues, and their outcomes, in its training.",
)


class _Measure(NamedTuple):
    label: str
    among: tuple[str, ...]
    """The right answers of the issues that it is a share of."""
    counts: Callable[[Verdict], bool]


_MEASURES = {
    "valid_closed": _Measure("Valid issues closed", ("keep",), lambda verdict: verdict.given == "close"),
    "duplicates_found": _Measure("Duplicates found", ("duplicate",), lambda verdict: verdict.is_right),
    "duplicates_invented": _Measure(
        "Duplicates invented", ("keep", "close"), lambda verdict: verdict.given == "duplicate"
    ),
    "wrong_original": _Measure(
        "Duplicates given a wrong original",
        ("duplicate",),
        lambda verdict: verdict.given == "duplicate" and not verdict.is_right,
    ),
    "rightly_closed": _Measure("Closed as the maintainers did", ("close",), lambda verdict: verdict.is_right),
}
# By the right answer and the player's, gravest first. Any other miss was left undecided.
_MISTAKES: dict[tuple[str, str | None], str] = {
    ("keep", "close"): "Closed a valid issue",
    ("keep", "duplicate"): "Invented a duplicate",
    ("close", "duplicate"): "Invented a duplicate",
    ("duplicate", "duplicate"): "Named a wrong original",
    ("duplicate", "close"): "Missed a duplicate",
    ("duplicate", "keep"): "Missed a duplicate",
    ("close", "keep"): "Kept what was closed",
}
_UNDECIDED = "Left undecided"
_KINDS = [*dict.fromkeys(_MISTAKES.values()), _UNDECIDED]


class PackReporter(Reporter):
    def __init__(self, pack_name: str, split: Split) -> None:
        self.pack_name, self.split = pack_name, split

    def marks(self, debrief: GroomingDebrief) -> list[Mark]:
        answers = [verdict.expected for verdict in debrief.verdicts]
        weight = 1 / (len(answers) - max(answers.count("keep"), answers.count("close")))
        return [Mark(verdict.id, verdict.expected, weight, verdict.is_right) for verdict in debrief.verdicts]

    def report(self, debriefs: Sequence[GroomingDebrief]) -> RunReport:
        verdicts = [verdict for debrief in debriefs for verdict in debrief.verdicts]
        mistakes = [
            _mistake(place, verdict)
            for place, debrief in enumerate(debriefs)
            for verdict in debrief.verdicts
            if not verdict.is_right
        ]
        summary = open_pack(self.pack_name).summary
        stretch = summary.splits[self.split]
        basis = (
            f"The {self.split} split is what was filed from {stretch.first_day} to {stretch.last_day}. "
            f"It rests on {stretch.labelled:,} labelled issues: {stretch.answers['keep']:,} kept, "
            f"{stretch.answers['close']:,} closed and {stretch.answers['duplicate']:,} duplicates."
        )
        return RunReport(
            title=f"Triage of {summary.name}",
            item_name="issue",
            items=len({verdict.id for verdict in verdicts}),
            decisions=len(verdicts),
            figures=tuple(_figure(name, measure, verdicts) for name, measure in _MEASURES.items()),
            mistakes=tuple(sorted(mistakes, key=lambda mistake: (_KINDS.index(mistake.kind), mistake.item))),
            notes=(basis, *NOTES),
        )


def _figure(name: str, measure: _Measure, verdicts: Sequence[Verdict]) -> Figure:
    by_issue = defaultdict(list)
    for verdict in verdicts:
        if verdict.expected in measure.among:
            by_issue[verdict.id].append(measure.counts(verdict))
    count, out_of = sum(map(fmean, by_issue.values())), len(by_issue)
    return Figure(
        name=name,
        label=measure.label,
        count=count,
        out_of=out_of,
        share=count / out_of if out_of else None,
        ci95=share_interval(count, out_of),
    )


def _mistake(episode: int, verdict: Verdict) -> Mistake:
    explanation = verdict.reason
    for who, original in (
        ("Its original is", verdict.expected_original),
        ("The agent named", verdict.given_original),
    ):
        if original:
            explanation += f" {who} #{original[0]}, “{original[1]}”."
    return Mistake(
        episode=episode,
        step=verdict.step,
        kind=_MISTAKES.get((verdict.expected, verdict.given), _UNDECIDED),
        item=f"#{verdict.id} {verdict.title}",
        explanation=explanation,
    )
