from datetime import timedelta

import pytest
from django.db.models import Q
from django.utils import timezone

from planning.boards.models import Upload
from sprintboard.accounts.workspaces import create_workspace
from sprintboard.web.jobs import Lease, leased, not_leased

QUEUED = Q(state="queued")


@pytest.fixture
def row(admin_user):
    workspace = create_workspace(admin_user, "Cafe")
    return Upload.objects.create(owner=admin_user, workspace=workspace, board_name="Cafe", state="queued")


def test_of_two_workers_one_gets_the_row(row):
    assert Lease.claim(row, QUEUED).claims == 1
    assert Lease.claim(row, QUEUED) is None
    assert Lease.claim(Upload.objects.get(), QUEUED) is None
    assert (Upload.objects.filter(leased()).count(), Upload.objects.filter(not_leased()).count()) == (1, 0)


def test_a_lapsed_lease_is_taken_over_and_its_holder_can_write_nothing(row):
    first = Lease.claim(row, QUEUED)
    Upload.objects.update(lease_ends=timezone.now() - timedelta(seconds=1))
    second = Lease.claim(Upload.objects.get(), QUEUED)
    assert second.renew(items_read=5)
    assert [first.renew(), first.update(items_read=9), first.release(), first.lock()] == [False] * 4
    assert Upload.objects.values_list("claims", "items_read").get() == (2, 5)


def test_a_release_frees_the_row_at_once(row):
    lease = Lease.claim(row, QUEUED)
    assert lease.release(items_read=1)
    assert not lease.renew()
    assert Lease.claim(Upload.objects.get(), QUEUED).claims == 2


def test_a_row_that_no_longer_needs_the_work_is_neither_claimed_nor_written(row):
    lease = Lease.claim(row, QUEUED)
    Upload.objects.update(state="preview")
    assert not lease.update(items_read=1)
    Upload.objects.update(lease_ends=None)
    assert Lease.claim(Upload.objects.get(), QUEUED) is None
