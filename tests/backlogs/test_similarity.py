from datetime import UTC, datetime

from sprintboard.backlogs.similarity import Report, likely_originals


def test_names_in_code_match_their_words_and_the_fresher_report_wins():
    old, new = datetime(2020, 1, 1, tzinfo=UTC), datetime(2024, 1, 1, tzinfo=UTC)
    titles = (
        ("FileCache leaks", old),
        ("FileCache leaks", new),
        ("Dark theme", new),
        ("Leaking file cache", new),
    )
    first, last = likely_originals([Report(title, "", created) for title, created in titles], [0, 3])
    assert (first, [position for position, _ in last]) == ([], [1, 0])
