import json

import pytest

from sprintboard.backlogs.reader import read_backlog
from tests.backlogs.files import each, sheet


def test_ordinary_german_headings_are_read():
    text = (
        "Nr.;Aufgabe;Zuständig;Aufwand (SP);Erstellt am;Abhängig von\n"
        "1;Prüfen;Jörg;1,5;13.04.2026;\n2;Löschen;Käthe;3;14.04.2026;1\n"
    )
    backlog = read_backlog(text.encode())
    assert list(backlog.columns.values()) == ["key", "title", "assignees", "points", "created", "blocked_by"]
    assert (each(backlog, "points"), list(backlog.links)) == ([1.5, 3], [("1", "2")])


@pytest.mark.parametrize(
    ("heading", "cells", "content"),
    [
        ("Kto", ["Müller, Jörg", "Cy O'Neil", ""], "people"),
        ("Kto", ["a@example.com", "", ""], "people"),
        ("Who", ["ana", "bo", ""], "people"),
        ("Po", ["", "1", "1, 2"], "keys"),
    ],
)
def test_an_unused_column_of_people_or_links_is_named(heading, cells, content):
    assert sheet({heading: cells}).warnings == [
        f"These columns hold {content} and were left out: '{heading}'. Map any that matters."
    ]


def test_other_people_are_not_missed():
    assert sheet({"Assignee": ["Al"], "Tester": ["Bo Chen"]}).warnings == []
    assert sheet({"Requested by": ["Bo Chen"]}).warnings == []


def test_an_archived_item_is_finished():
    backlog = sheet({"Status": ["Backlog", "Done", "Todo"], "Archived": ["2026-08-01", "2026-08-01", "no"]})
    assert each(backlog, "state") == ["finished", "finished", "open"]
    assert each(backlog, "resolution") == ["Archived unfinished", "", ""]
    assert backlog.warnings == ["Archived items count as finished. The file has 1."]


def test_trello_templates_and_checklists_are_left_out_with_a_word():
    cards = [{"id": "a", "name": "Search"}, {"id": "b", "name": "Template", "isTemplate": True}]
    board = {"id": "x", "lists": [], "cards": cards, "checklists": [{"idCard": "a"}]}
    backlog = read_backlog(json.dumps(board).encode())
    assert each(backlog, "title") == ["Search"]
    assert backlog.warnings == [
        "Template cards are left out. The file has 1.",
        "Checklists are not read. They are on 1 card.",
    ]
