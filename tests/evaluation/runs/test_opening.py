"""On SQLite a long run is stored in pieces, and is of no account until it is whole."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from evaluation.models import Job, Run, Suite
from evaluation.runs import jobs
from evaluation.runs.access import listed_runs
from evaluation.runs.lifecycle import runs_to_finish
from evaluation.runs.line import entries
from planning.boards.writing.pieces import in_pieces
from sprintboard.accounts.callers import Caller
from sprintboard.site.pruning import prune
from sprintboard.web.errors import Conflict
from tests.evaluation.support import database, opened

pytestmark = [database, pytest.mark.skipif(connection.vendor != "sqlite", reason="Others write it at once.")]


@pytest.fixture
def open_long_run(monkeypatch, user):
    def open_run(between_pieces):
        def pieces(slots, size):
            for piece in in_pieces(slots, size):
                between_pieces()
                yield piece

        monkeypatch.setattr(jobs, "in_pieces", pieces)
        return opened("noop", Caller(user), seeds=450, secret=True)

    return open_run


def test_nothing_sees_a_run_until_it_has_every_job(open_long_run, user):
    stored = []

    def look():
        stored.append(Job.objects.count())
        assert not connection.in_atomic_block
        assert not any([entries(), runs_to_finish(), listed_runs(Caller(user))])

    run = open_long_run(look)
    assert (stored, run.jobs.count()) == ([1, 201, 401], 450)
    assert [entry.run_id for entry in entries()] == [run.pk]


def test_a_run_whose_suite_is_retired_meanwhile_leaves_nothing(open_long_run):
    with pytest.raises(Conflict, match="suite was replaced"):
        open_long_run(lambda: Suite.objects.update(retired=timezone.now()))
    assert (Run.with_unopened.count(), Job.objects.count()) == (0, 0)


def test_a_run_whose_room_is_taken_meanwhile_leaves_nothing(open_long_run, settings):
    with pytest.raises(Conflict, match="100 episodes"):
        open_long_run(lambda: setattr(settings, "LIMITS", {"queued_episodes": 100}))
    assert (Run.with_unopened.count(), Job.objects.count()) == (0, 0)


def test_what_a_crash_left_is_pruned_but_not_a_run_that_is_being_opened(open_long_run):
    open_long_run(lambda: prune(timezone.now()))
    Run.objects.update(opening_since=timezone.now() - timedelta(days=1))
    assert prune(timezone.now())["half-opened runs"] == 1
    assert not Job.objects.exists()
