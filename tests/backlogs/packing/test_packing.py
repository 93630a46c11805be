import json

import pytest

from sprintboard.backlogs.packing import read_pairs
from sprintboard.backlogs.packing.as_filed import MAX_BODY, MAX_TITLE, body_as_filed, title_as_filed
from sprintboard.backlogs.packing.splits import TooFewLabels
from sprintboard.errors import InvalidInput
from sprintboard.games.grooming.inbox.pack import read_pack
from tests.games.grooming.inbox.trackers import (
    LINK,
    SIZE,
    answer_of,
    as_csv,
    made_up_pack,
    original_of,
    pack_from,
    pairs_csv,
    rows,
)

NUMBERS = range(1, SIZE + 1)
KEYS = [row["Issue key"] for row in rows()]


def answers_in(pack):
    issues = read_pack(pack.content, "It").tracker.issues
    return [(issue.id, issue.answer, issue.first_report) for issue in issues]


def numbered():
    return zip(NUMBERS, map(answer_of, NUMBERS), rows(), strict=True)


def jira_json():
    def issue(number, answer, row):
        link = {"type": {"name": "Duplicate"}, "outwardIssue": {"key": row[LINK]}}
        fields = {
            "summary": row["Summary"],
            "created": row["Created"],
            "status": {"name": row["Status"]},
            "resolution": answer and {"name": row["Resolution"]},
            "issuelinks": [link] if row[LINK] else [],
        }
        return {"key": row["Issue key"], "fields": fields}

    return json.dumps({"issues": [issue(*one) for one in numbered()]}).encode()


def bugzilla():
    words = {
        "keep": ["FIXED"] * 3,
        "close": ["WONTFIX", "INVALID", "WORKSFORME"],
        "duplicate": ["DUPLICATE"] * 3,
    }
    return as_csv(
        [
            {
                "Bug ID": number,
                "Status": "RESOLVED" if answer else "NEW",
                "Resolution": words[answer][number % 3] if answer else " ---",
                "Summary": row["Summary"],
                "Opened": f"{row['Created']} 10:00:00",
                "Duplicate of": original_of(number) if answer == "duplicate" else "",
            }
            for number, answer, row in numbered()
        ]
    )


def bugzilla_json():
    words = {"keep": "FIXED", "close": "INCOMPLETE", "duplicate": "DUPLICATE", None: ""}
    bugs = [
        {
            "id": number,
            "summary": row["Summary"],
            "comments": [{"text": row["Description"]}, {"text": "A later comment."}],
            "creation_time": f"{row['Created']}T10:00:00Z",
            "status": "VERIFIED" if answer else "REOPENED",
            "resolution": words[answer],
            "cf_last_resolved": "2025-01-01T10:00:00Z",
            "dupe_of": original_of(number) if answer == "duplicate" else None,
        }
        for number, answer, row in numbered()
    ]
    return json.dumps({"bugs": bugs, "faults": []}).encode()


def github():
    """Half the closed issues have a reason. The rest are older than reasons, and have a label."""

    def issue(number, answer, row):
        reason = {"keep": "COMPLETED", "close": "NOT_PLANNED", "duplicate": "DUPLICATE", None: ""}[answer]
        label = {"close": "wontfix", "duplicate": "duplicate"}.get(answer) if number > 60 else None
        comment = f"Duplicate of #{original_of(number)}" if answer == "duplicate" else "Thanks, see #1"
        return {
            "number": number,
            "title": row["Summary"],
            "createdAt": f"{row['Created']}T10:00:00Z",
            "state": "CLOSED" if answer else "OPEN",
            "stateReason": "COMPLETED" if label else reason,
            "labels": [{"name": label or "bug"}],
            "comments": [{"body": comment}],
        }

    return json.dumps([issue(*one) for one in numbered()][::-1]).encode()


def github_with_no_reason_for_duplicates():
    return github().replace(b'"DUPLICATE"', b'"NOT_PLANNED"')


def redmine():
    statuses = {"keep": "Done", "close": "Rejected", "duplicate": "Duplicate", None: "New"}
    return as_csv(
        [
            {
                "#": number,
                "Tracker": "Bug",
                "Subject": row["Summary"],
                "Status": statuses[answer],
                "Created": row["Created"],
                "Related issues": f"Is duplicate of #{original_of(number)}" if row[LINK] else "",
            }
            for number, answer, row in numbered()
        ]
    )


@pytest.mark.parametrize(
    "export",
    [
        lambda: as_csv(rows()),
        jira_json,
        bugzilla,
        bugzilla_json,
        github,
        github_with_no_reason_for_duplicates,
        redmine,
    ],
)
def test_each_trackers_resolutions_and_links_give_the_same_answers(export):
    pack = pack_from(export())
    assert answers_in(pack) == [(number, answer_of(number), original_of(number)) for number in NUMBERS]
    assert (pack.summary.labelled, pack.summary.unlabelled) == (108, {"still open": 12})


def test_a_bugzilla_bugs_description_is_its_first_comment_alone():
    issues = read_pack(pack_from(bugzilla_json()).content, "It").tracker.issues
    assert [issue.body for issue in issues] == [row["Description"] for row in rows()]


def test_splits_follow_one_another_in_time_and_count_their_answers():
    train, validation, test = made_up_pack().summary.splits.values()
    assert (train.start, train.end, validation.end, test.end) == (0, validation.start, test.start, SIZE)
    assert train.last_day < validation.first_day < validation.last_day < test.first_day
    assert test.answers == {"keep": 31, "close": 5, "duplicate": 10}


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode(),
        lambda text: text.partition("\n")[2].replace(",", "\t").lower().encode("utf-16"),
        lambda text: "".join(f"{';'.join(line.split(',')[::-1])}\n" for line in text.split()[2:]).encode(),
        lambda text: "".join(f"{n or ''},{line}\n" for n, line in enumerate(text.splitlines())).encode(),
    ],
)
def test_a_file_of_pairs_gives_the_pack_that_links_do(resave):
    pairs, warnings = read_pairs(resave(pairs_csv().decode()), KEYS)
    assert pack_from(as_csv(rows(), without=[LINK]), pairs=pairs).content == made_up_pack().content
    assert warnings == []


def test_a_cell_may_hold_several_ids_and_unknown_ones_are_named():
    pairs, warnings = read_pairs(b'Issue,Duplicates\n#7,"1003, 2.0"\n"1,003",88\n', ["2", "7", "1003"])
    assert pairs == [("7", "1003"), ("7", "2")]
    assert warnings == ["The file of duplicates names issues that the export lacks (1): '88'."]


@pytest.mark.parametrize("content", [b"", b"a,b\nX-1,X-2\n", b"SHOP-1\n", b"SHOP-1,SHOP-2,SHOP-3\n"])
def test_a_file_that_holds_no_pairs_of_this_export_is_refused(content):
    with pytest.raises(InvalidInput, match="It needs two columns"):
        read_pairs(content, KEYS)


def test_an_outcome_that_settles_nothing_is_no_answer():
    records = rows()
    records[0]["Resolution"], records[3]["Resolution"] = "Abandoned", "Parked"
    records[17][LINK] = "SHOP-25"  # The earlier issue was closed in favour of the later one.
    pack = pack_from(as_csv(records))
    assert [answers_in(pack)[number - 1][1] for number in (1, 4, 18, 25)] == [None] * 4
    assert sorted(pack.summary.unlabelled.values()) == [1, 1, 1, 1, 12]
    assert "not known, so their issues have no answer: 'Parked'" in pack.summary.warnings[0]
    assert answers_in(pack_from(as_csv(records), resolutions={"parked": "close"}))[3][1] == "close"


def test_too_few_labels_are_refused_with_the_count_and_the_reason():
    with pytest.raises(TooFewLabels) as refusal:
        pack_from(as_csv(rows(), without=[LINK]))
    assert str(refusal.value).startswith(
        "84 of 120 issues are labelled (a duplicate with no earlier original: 24; still open: 12). "
        "That is too few: a pack needs 10 duplicates (it has 0)."
    )
    late_years = [
        row | {"Resolution": "Fixed"} if row["Resolution"] == "Won't Fix" else row for row in rows(300)
    ]
    with pytest.raises(
        TooFewLabels, match=r"the test split.* needs 2 issues closed without a fix \(it has 0\)"
    ):
        pack_from(as_csv(rows(170) + late_years[170:]))
    with pytest.raises(InvalidInput, match="Export the date too"):
        pack_from(as_csv(rows(), without=["Created"]))


def is_later(key):
    return key in ("shop-90", "90")


@pytest.mark.parametrize(
    "note",
    [
        " Duplicate of #12.",
        "\nThis is a dupe, sorry",
        "\n*** This bug has been marked as a duplicate of bug 12 ***",
        "\n\n**EDIT:** my own cable was loose,\nso never mind.",
        "\n\nh2. Update\n\nThe team will not do this.",
        "\nResolution: Won't Fix",
        " Closed in favour of the new design.",
        " Fixed by https://example.org/pull/4.",
        " Created by mistake. Please ignore this.",
        " SHOP-90 goes on from here.",
        "\nSee #90",
    ],
)
def test_a_later_note_goes_without_a_trace(note):
    assert body_as_filed(f"The till hangs.{note}", is_later) == "The till hangs."


@pytest.mark.parametrize(
    "text",
    [
        "The import makes duplicate rows, and close() is invalid after it.",
        "Like SHOP-12, but on Windows. It could be fixed by a retry.",
        "Update the driver: it hangs.\n  at Till.close(Till.java:90)",
    ],
)
def test_a_reporters_own_words_stay(text):
    assert body_as_filed(text, is_later) == text
    assert title_as_filed(text, is_later) == " ".join(text.split())


@pytest.mark.parametrize(
    "title",
    ["[DUPLICATE] Hang", "Hang (won't fix)", "Solved: Hang", "Hang - duplicate of #4", "Hang SHOP-90"],
)
def test_an_outcome_is_taken_out_of_a_title(title):
    assert title_as_filed(title, is_later) == "Hang"


def test_an_issue_whose_title_was_written_over_is_left_out():
    records = rows()
    records[5]["Summary"] = "Please ignore"
    pack = pack_from(as_csv(records))
    assert 6 not in [number for number, *_ in answers_in(pack)]
    assert pack.summary.warnings == ("Issues whose title is only an outcome were left out: 1.",)


def test_a_long_body_keeps_its_beginning_and_its_end():
    body = body_as_filed("It began.\n" + "  at frame\n" * 9_000 + "Caused by: no disk", is_later)
    assert (body[:9], body[-18:]) == ("It began.", "Caused by: no disk")
    assert MAX_BODY - 20 < len(body) <= MAX_BODY


def test_a_long_text_is_cut_between_words():
    assert set(body_as_filed("abcdef " * 9_000, is_later).split()) == {"abcdef", "[...]"}
    assert set(title_as_filed("abcdef " * 90, is_later).split()) == {"abcdef"}
    assert len(title_as_filed("A " + "語" * 900, is_later)) == MAX_TITLE
