"""GitHub's issues, from `gh issue list --json` or the REST API, and GitHub Projects, as JSON or TSV."""

import re
from collections.abc import Iterable
from typing import Any

from sprintboard.backlogs.formats.json_values import at, cells_of, list_of, records_of, text_of
from sprintboard.backlogs.headings import match_heading
from sprintboard.backlogs.table import Table
from sprintboard.backlogs.values import words_of

_URL = re.compile(
    r"https?://[^/]+/(?:repos/)?(?P<repository>[^/]+/[^/]+)/(?P<kind>issues|pull)/(?P<number>\d+)/?"
)
_ISSUE_FIELDS = {
    "number": "key",
    "id": "",
    "assignee": "assignees",
    "assignees": "assignees",
    "createdAt": "created",
    "closedAt": "finished",
    "closed": "",
    "issueType": "type",
    "blockedBy": "blocked_by",
    "stateReason": "resolution",
    "state_reason": "resolution",
    "duplicateOf": "duplicates",
}
_REFERENCES = ("parent", "blockedBy", "blocking", "duplicateOf")
# GitHub itself takes such a comment as marking a duplicate.
_DUPLICATE_COMMENT = re.compile(r"^\W*duplicate of #(\d{1,12})\b", re.IGNORECASE | re.MULTILINE)


def read_issues(pages: Iterable[Any]) -> Table:
    table = Table("github", "json", _ISSUE_FIELDS)
    pull_requests = 0
    repositories = set()
    for position, issue in records_of(table, pages, "items", required="number"):
        url = _URL.fullmatch(text_of(issue.get("html_url") or issue.get("url")))
        if issue.get("pull_request") or (url and url["kind"] == "pull"):
            pull_requests += 1
            continue
        if url:
            repositories.add(url["repository"])
        for key in issue.keys() & _REFERENCES:
            issue[key] = [at(other, "number") for other in list_of(issue[key])]
        for comment in list_of(issue.get("comments")):
            if originals := _DUPLICATE_COMMENT.findall(text_of(at(comment, "body"))):
                issue.setdefault("duplicateOf", []).extend(originals)
        if "state" in issue:
            issue["state"] = text_of(issue["state"]).lower()
        if issue.get("assignees"):
            issue.pop("assignee", None)
        table.add_row(position, cells_of(issue))
    if len(repositories) == 1:
        table.project = repositories.pop()
    _note_pull_requests(table, pull_requests)
    return table


def read_project(pages: Iterable[Any]) -> Table:
    """`gh project item-list --format json`. The project's own fields stand beside the issue's `content`."""
    table = Table("github_project", "json", {"number": "key", "id": ""})
    pull_requests = 0
    for position, item in records_of(table, pages, "items", required="id"):
        content = item.pop("content", None)
        if at(content, "type") == "PullRequest":
            pull_requests += 1
            continue
        values = {key: at(content, key) for key in ("number", "title", "body", "url")}
        table.add_row(position, cells_of(values | item))
    _note_pull_requests(table, pull_requests)
    return table


def take_keys_from_urls(table: Table) -> None:
    """A project may span repositories, and its TSV has no numbers, so the keys come from the addresses."""
    column = next((column for column in table.columns.values() if words_of(column.heading) == "url"), None)
    if column is None:
        return
    has_keys = any(match_heading(heading).field == "key" for heading in table.columns)
    if not (table.format == "github_project" or (table.format == "spreadsheet" and not has_keys)):
        return
    urls = {row: found for row, cell in column if (found := _URL.fullmatch(cell))}
    if not urls or len(urls) < len(column.cells):
        return
    pull_requests = {row for row, url in urls.items() if url["kind"] == "pull"}
    table.remove_rows(pull_requests)
    _note_pull_requests(table, len(pull_requests))
    repositories = {urls[row]["repository"] for row in column.rows}
    if len(repositories) == 1:
        table.project = repositories.pop()

    def key_of(cell: str) -> str:
        url = _URL.fullmatch(cell)
        if url is None:
            return cell
        return url["number"] if url["repository"] == table.project else f"{url['repository']}#{url['number']}"

    for other in table.columns.values():
        if other is column or match_heading(other.heading).field == "parent":
            other.cells = [key_of(cell) for cell in other.cells]
    table.format = "github_project"
    table.fields = {column.heading: "key", "id": ""}


def _note_pull_requests(table: Table, count: int) -> None:
    if count:
        table.warnings.append(f"Pull requests are not items, so they are left out. The file has {count:,}.")
