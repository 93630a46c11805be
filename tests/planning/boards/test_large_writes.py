"""On SQLite a large change is many transactions, so these tests run outside one."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.db import connection, connections

from issues.trackers.decisions import decide
from planning.boards import history, tasks
from planning.boards.importing import storing
from planning.boards.models import Board, ChangePart, Item, JournalEntry
from planning.boards.pages import kanban
from planning.boards.planning import moves
from planning.boards.removal import remove
from planning.boards.writing import changing, journal, pieces, reading
from sprintboard.accounts.access import home_workspace
from sprintboard.backlogs.reader import read_backlog
from tests.planning.boards.lead import everything_on

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(
        connection.vendor != "sqlite", reason="PostgreSQL writes a change in one transaction."
    ),
]


class Killed(BaseException):
    pass


def chain(size, title="Step"):
    rows = [f"C-{n},{title} '{n}' 100%,P{n % 7},0.1,C-{n - 1}" for n in range(1, size + 1)]
    headings = "Issue key,Summary,Assignee,Story Points,Inward issue link (Blocks)"
    return read_backlog("\n".join([headings, *rows]).encode())


@pytest.fixture
def store(admin_user, monkeypatch):
    monkeypatch.setattr(pieces, "PAUSE_SECONDS", 0)
    return lambda backlog: storing.store_backlog(home_workspace(admin_user), "chain", backlog).board


@pytest.fixture
def big(store, lead):
    lead.board_id = store(chain(60)).pk
    return lead


@contextmanager
def killed_at_write(number):
    """From that write on the process is as good as dead: no statement of its reaches the tables."""
    writes = 0

    def count(execute, sql, params, many, context):
        nonlocal writes
        writes += sql.startswith(("INSERT", "UPDATE", "DELETE"))
        if writes >= number and not sql.startswith("DROP TRIGGER"):
            raise Killed
        return execute(sql, params, many, context)

    with pytest.raises(Killed), connection.execute_wrapper(count):
        yield


def in_another_thread(call):
    def run():
        try:
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result()


def state_of(board):
    return (
        everything_on(board),
        list(board.changes.values()),
        list(board.change_parts.order_by("pk").values()),
    )


def test_a_killed_change_is_taken_back_even_if_taking_it_back_is_killed(big, store):
    board = big.board
    decide(board, "C-2", "duplicate", "C-1")
    changes = [
        lambda: store(chain(110, "Stage")),
        lambda: remove(board, [f"C-{n}" for n in range(1, 60)]),
        lambda: history.undo(board),
    ]
    for change in changes:
        before = state_of(board)
        for write in (3, 7):
            with killed_at_write(write):
                change()
            assert big.board.is_half_written
            with killed_at_write(2):
                tasks.tidying.take_turn()
            assert tasks.tidying.take_turn()
            assert state_of(board) == before
            assert not tasks.tidying.take_turn()
        change()
        assert state_of(board) != before
    assert not JournalEntry.objects.exists()
    assert not list(Path(connection.settings_dict["NAME"]).parent.glob("*-*.lock"))


def test_a_large_import_is_undone_and_redone_and_its_parts_go_with_it(big, store):
    before = everything_on(big.board)
    after = everything_on(store(chain(130, "Stage")))
    assert ChangePart.objects.count() > 1
    for action, expected in (("undo/", before), ("redo/", after), ("undo/", before)):
        big.api("POST", action)
        assert everything_on(big.board) == expected
    big.move("ADD_TO_SPRINT C-1")
    assert not ChangePart.objects.exists()


def test_nobody_sees_a_half_written_board_and_others_can_write_meanwhile(big, store, monkeypatch):
    def meanwhile():
        assert Board.objects.update(project="Anyone can write.")
        assert "being updated" in big.api("GET", "items/", status=409)["error"]["message"]

    def fail_at_the_end(board):
        in_another_thread(meanwhile)
        raise ZeroDivisionError

    monkeypatch.setattr(reading, "WAIT_SECONDS", 0)
    monkeypatch.setattr(storing, "guess_team", fail_at_the_end)
    before = big.items()
    with pytest.raises(ZeroDivisionError):
        store(chain(70, "Stage"))
    assert big.items() == before


def test_a_page_that_was_begun_before_a_large_change_is_drawn_again(big, store, monkeypatch):
    draw = kanban.board_context

    def overtaken(*args, **kwargs):
        monkeypatch.setattr(kanban, "board_context", draw)
        with killed_at_write(6):
            store(chain(60, "Stage"))
        assert Item.objects.filter(title__startswith="Stage").exists()
        return draw(*args, **kwargs)

    monkeypatch.setattr(kanban, "board_context", overtaken)
    page = big.page().text
    assert "Step" in page
    assert "Stage" not in page


def test_a_move_is_worked_out_with_no_transaction_open(big, monkeypatch):
    load, was_open = moves.BoardSlice, []
    monkeypatch.setattr(
        moves, "BoardSlice", lambda *args: was_open.append(connection.in_atomic_block) or load(*args)
    )
    monkeypatch.setattr(journal, "journaled", lambda board: pytest.fail("One move is one transaction."))
    big.move("ADD_TO_SPRINT C-60")
    assert was_open == [False]


def test_a_board_that_is_half_made_or_deleted_is_hidden_until_a_worker_erases_it(store, lead):
    with killed_at_write(15):
        store(chain(60))
    assert Item.objects.exists()
    lead.board_id = store(chain(changing.FEW_ROWS + 1)).pk
    lead.api("DELETE", "")
    assert lead.api("GET", "/api/v1/boards/")["results"] == []
    assert Board.with_hidden.count() == 2
    while tasks.tidying.take_turn():
        pass
    assert not Board.with_hidden.exists()
    assert not Item.objects.exists()
