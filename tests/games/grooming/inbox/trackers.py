"""A made-up tracker. Issue n is about `topic(n)`, a word that only its duplicate shares."""

import csv
import io
from datetime import date, timedelta
from functools import cache

from sprintboard.backlogs.packing import build_pack
from sprintboard.backlogs.reader import read_backlog

SIZE = 120
LINK = "Outward issue link (Duplicate)"


def topic(number):
    return "zz" + "".join("bcdfghjklm"[int(digit)] for digit in str(number)) + "x"


def answer_of(number):
    """In each ten: six fixed, one still open, one that won't be fixed, and two duplicates."""
    return {3: None, 6: "close", 8: "duplicate", 9: "duplicate"}.get(number % 10, "keep")


def original_of(number):
    return number - 7 if answer_of(number) == "duplicate" else number


def rows(size=SIZE):
    """As Jira exports them."""
    resolutions = {"keep": "Fixed", "close": "Won't Fix", "duplicate": "Duplicate", None: ""}
    return [
        {
            "Issue key": f"SHOP-{number}",
            "Summary": f"Trouble with {topic(original_of(number))}",
            "Description": f"It stops at {topic(original_of(number))}. Seen by {topic(number)}user.",
            "Created": str(date(2024, 1, 1) + timedelta(number)),
            "Status": "Resolved" if answer_of(number) else "Open",
            "Resolution": resolutions[answer_of(number)],
            "Labels": "",
            LINK: f"SHOP-{original_of(number)}" if answer_of(number) == "duplicate" else "",
        }
        for number in range(1, size + 1)
    ]


def as_csv(records, without=()):
    file = io.StringIO()
    writer = csv.DictWriter(file, [name for name in records[0] if name not in without], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(records)
    return file.getvalue().encode()


def pairs_csv():
    return as_csv([{"Issue": row["Issue key"], "Same as": row[LINK]} for row in rows() if row[LINK]])


def pack_from(export, **options):
    return build_pack("Shop", read_backlog(export).items, **options)


@cache
def made_up_pack():
    return pack_from(as_csv(rows()))
