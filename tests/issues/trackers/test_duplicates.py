import pytest
from django.utils import timezone

from issues.trackers import duplicates
from issues.trackers.models import DuplicateSearch, Lookalikes
from sprintboard.web.jobs import Lease


@pytest.fixture
def board(import_board):
    board = import_board(3)
    assert duplicates.request_search(board) == "waiting"
    return board


def test_a_search_is_done_once(board):
    duplicates.run_search(duplicates.due_searches().get())
    found = duplicates.similar_items(board.items.get(key="SHOP-3"))
    assert {similar.item.key for similar in found} == {"SHOP-1", "SHOP-2"}
    assert duplicates.request_search(board) == "done"
    assert not duplicates.due_searches().exists()


def test_a_search_that_another_worker_holds_is_left_alone_until_its_lease_lapses(board):
    search = duplicates.due_searches().get()
    Lease.claim(search)
    duplicates.run_search(search)
    assert (duplicates.request_search(board), Lookalikes.objects.count()) == ("searching", 0)

    DuplicateSearch.objects.update(lease_ends=timezone.now())
    duplicates.run_search(duplicates.due_searches().get())
    assert (duplicates.request_search(board), Lookalikes.objects.count()) == ("done", 3)


def test_a_worker_that_lost_its_lease_writes_nothing(board, monkeypatch):
    rank_originals = duplicates.rank_originals

    def overtaken(reports, queries):
        DuplicateSearch.objects.update(lease_ends=timezone.now())
        Lease.claim(DuplicateSearch.objects.get())
        return rank_originals(reports, queries)

    monkeypatch.setattr(duplicates, "rank_originals", overtaken)
    duplicates.run_search(duplicates.due_searches().get())
    assert (duplicates.request_search(board), Lookalikes.objects.count()) == ("searching", 0)


def test_a_failed_search_says_so_and_is_not_retried(board, monkeypatch):
    def out_of_memory(reports, queries):
        raise MemoryError

    monkeypatch.setattr(duplicates, "rank_originals", out_of_memory)
    duplicates.run_search(duplicates.due_searches().get())
    assert duplicates.request_search(board) == "failed"
    assert not duplicates.due_searches().exists()
