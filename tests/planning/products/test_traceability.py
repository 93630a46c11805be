from planning.products.traceability import trace_of
from sprintboard.games.product.roles import OWNERS
from sprintboard.games.product.views import DocumentView


def written(name, **fields):
    return DocumentView(name=name, author=OWNERS[name], version=1, **fields)


def decided(name, citations):
    return written(
        name, items=[{"id": item_id, "cites": cites.split()} for item_id, cites in citations.items()]
    )


def test_a_shared_component_does_not_hide_a_missing_task():
    first, second, unsupported = trace_of(
        [
            decided("RESEARCH", {"NEED-1": "EV-1", "NEED-2": "EV-2"}),
            decided("PRD", {"REQ-1": "NEED-1", "REQ-2": "NEED-2", "REQ-3": "ASK-1"}),
            decided("ARCHITECTURE", {"COMP-1": "REQ-1 REQ-2"}),
            decided("TASKS", {"TASK-1": "REQ-1 COMP-1"}),
        ]
    ).rows
    assert first.cells == [["REQ-1"], None, ["COMP-1"], ["TASK-1"], None]
    assert second.cells == [["REQ-2"], None, ["COMP-1"], [], None]
    assert (unsupported.need_id, unsupported.cells[0]) == ("", ["REQ-3"])


def test_documents_that_were_stored_without_items_are_traced_from_their_text():
    [row] = trace_of(
        [
            written("RESEARCH", content="- NEED-1: Password reset (EV-1, EV-9)"),
            written("PRD", content="- REQ-4: A reset link (NEED-1)"),
        ]
    ).rows
    assert (row.title, row.evidence, row.cells[0]) == ("Password reset", ["EV-1", "EV-9"], ["REQ-4"])
