"""Reads GitHub issues, as `gh issue list --json` or the REST API gives them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from sprintboard.backlogs.items import Backlog, Item
from sprintboard.errors import InvalidInput, describe
from sprintboard.parsing import find_flaw

_GAP = re.compile(r"\s*")


class _Named(BaseModel):
    name: str | None = None
    login: str | None = None
    title: str | None = None


class _Issue(BaseModel):
    number: int
    title: str = ""
    body: str | None = None
    state: str = ""
    labels: list[_Named | str] = []
    assignee: _Named | None = None
    assignees: list[_Named] | None = None
    milestone: _Named | None = None
    pull_request: Any = None


def _records(text: str) -> Iterator[Any]:
    """`gh api --paginate` writes one array after another, and the search API wraps its results."""
    at = 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        try:
            page, at = json.JSONDecoder().raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            raise InvalidInput(f"The file is not valid JSON: {error}.") from None
        if flaw := find_flaw(page):
            raise InvalidInput(f"The file {flaw}.")
        page = page.get("items", [page]) if isinstance(page, dict) else page
        yield from page if isinstance(page, list) else [page]


def github_items(text: str, backlog: Backlog) -> Iterator[Item]:
    pulls = 0
    for position, record in enumerate(_records(text), start=1):
        try:
            issue = _Issue.model_validate(record)
        except ValidationError as error:
            raise InvalidInput(f"Record {position} is not a GitHub issue. {describe(error)}") from None
        backlog.columns |= {name: name if name in _Issue.model_fields else "" for name in record}
        if issue.pull_request:
            pulls += 1
            continue
        people = issue.assignees or ([issue.assignee] if issue.assignee else [])
        yield Item(
            key=str(issue.number),
            title=issue.title or f"#{issue.number}",
            description=issue.body or "",
            status=issue.state.lower(),
            assignees=tuple(person.login for person in people if person.login),
            labels=tuple(label if isinstance(label, str) else label.name or "" for label in issue.labels),
            sprints=(issue.milestone.title,) if issue.milestone and issue.milestone.title else (),
        )
    if pulls:
        backlog.warnings.append(f"Pull requests are not items, so {pulls} of the records were left out.")
