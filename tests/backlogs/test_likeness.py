from datetime import UTC, datetime, timedelta

import pytest
from scipy.stats import binomtest

from sprintboard.backlogs.likeness import CUT_OFF, rank_originals
from sprintboard.backlogs.similarity import Report, likely_originals
from tests.backlogs.hadoop import hadoop_issues, needs_hadoop

TODAY = datetime(2024, 6, 1, tzinfo=UTC)
BODY = "The nightly job stops while it installs the packages."


def report(title, days_ago=0, closed=False):
    created = TODAY - timedelta(days=days_ago)
    return Report(title, BODY, created, created if closed else None)


def likeness(earlier, later):
    [[(_, figure)]] = rank_originals([earlier, later], [1])
    return figure


def test_a_copy_is_wholly_alike_however_long_ago_its_original_was_closed():
    assert likeness(report("Nightly build fails", 900, closed=True), report("Nightly build fails")) == 1


@pytest.mark.parametrize(("one", "other"), [("Debian 10", "Debian 11"), ("Debian", "Fedora")])
def test_the_next_chore_of_a_series_is_not_likely(one, other):
    earlier, later = (report(f"Make the nightly release build pass on {name}") for name in (one, other))
    [[(_, similarity)]] = likely_originals([earlier, later], [1])
    assert likeness(earlier, later) < CUT_OFF < similarity


def test_age_and_an_earlier_close_each_lower_the_likeness():
    later = report("Nightly build fails again")
    fresh, old, closed = (
        likeness(report("Nightly build fails", days, closed), later)
        for days, closed in ((0, False), (90, False), (90, True))
    )
    assert fresh > old > CUT_OFF > closed


def test_the_order_is_that_of_the_figure():
    reports = [report("Nightly build fails", 900), report("Nightly build fails now", 1)]
    reports.append(report("Nightly build fails"))
    [by_search], [ranked] = likely_originals(reports, [2]), rank_originals(reports, [2])
    assert [position for position, _ in by_search] == [1, 0]
    assert [position for position, _ in ranked] == [0, 1]
    assert ranked[0][1] > ranked[1][1]


def test_reports_with_no_words_or_dates_are_like_nothing():
    assert list(rank_originals([Report("", "", None), Report("?", "", None)], [0, 1])) == [[], []]


def share(hits, total):
    """As text: a parallel run cannot pass NumPy's numbers between its processes."""
    low, high = binomtest(hits, total).proportion_ci(method="wilson")
    return f"{hits} of {total}: {hits / total:.2f} ({low:.2f} to {high:.2f})"


def reports_of(items):
    return [Report(item.title, item.description, item.created, item.finished) for item in items]


def rank_of_original(found, group):
    """A tie with a wrong answer counts against it."""
    hit = next((at for at, (position, _) in enumerate(found) if position in group), None)
    if hit is None:
        return float("inf")
    return hit + 1 + sum(other not in group and figure == found[hit][1] for other, figure in found[hit:])


@pytest.mark.slow
@needs_hadoop
def test_recall_on_hadoop(record_property):
    """Each query is fitted on the issues up to it."""
    items, groups = hadoop_issues()
    reports = reports_of(items)
    queries = [at for at, group in groups.items() if min(group) < at]
    assert len(queries) == 66
    ranks = [rank_of_original(next(rank_originals(reports[: at + 1], [at])), groups[at]) for at in queries]
    # The first release found this many.
    for k, floor in ((1, 43), (5, 57), (10, 60)):
        hits = sum(rank <= k for rank in ranks)
        record_property(f"recall@{k}", share(hits, len(ranks)))
        assert hits >= floor


@pytest.mark.slow
@needs_hadoop
def test_the_queue_on_hadoop(record_property):
    """Every issue is queued with its best original, as if it were open."""
    items, groups = hadoop_issues()
    ranked = rank_originals(reports_of(items), range(len(items)))
    best = [(at, *found[0]) for at, found in enumerate(ranked) if found]
    counts = {}
    for cut_off in (CUT_OFF, 0.5, 0.3):
        pairs = [(later, earlier) for later, earlier, figure in best if figure >= cut_off]
        linked = {(later, earlier) for later, earlier in pairs if earlier in groups.get(later, ())}
        resolved = {pair for pair in pairs if any(items[at].resolution == "Duplicate" for at in pair)}
        record_property(f"linked at {cut_off}", share(len(linked), len(pairs)))
        record_property(f"linked or resolved at {cut_off}", share(len(linked | resolved), len(pairs)))
        counts[cut_off] = (len(pairs), len(linked), len(linked | resolved))
    # The table in docs/trackers.md.
    assert counts == {CUT_OFF: (24, 7, 12), 0.5: (71, 9, 19), 0.3: (333, 27, 64)}
