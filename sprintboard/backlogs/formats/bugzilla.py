"""Bugzilla's REST API, `/rest/bug`. Its CSV needs no reader of its own, but has no descriptions."""

from collections.abc import Iterable
from typing import Any

from sprintboard.backlogs.formats.json_values import at, cells_of, list_of, records_of
from sprintboard.backlogs.table import Table


def read_bugs(pages: Iterable[Any]) -> Table:
    table = Table("bugzilla", "json")
    for position, bug in records_of(table, pages, "bugs", required="id"):
        # A bug's description is its first comment.
        first_comment = next(iter(list_of(bug.pop("comments", None))), None)
        bug["description"] = bug.get("description") or at(first_comment, "text")
        bug["labels"] = bug.pop("keywords", None)
        bug["Last resolved"] = bug.pop("cf_last_resolved", None) if bug.get("resolution") else None
        # `duplicates` lists the same links from their other ends.
        bug["duplicates"] = [*list_of(bug.pop("dupe_of", None)), *list_of(bug.get("duplicates"))]
        table.add_row(position, cells_of(bug))
    return table
