import pytest

from sprintboard.web import waiting
from tests.planning.boards.lead import work_off_jobs


@pytest.fixture(autouse=True)
def worker_for_whoever_waits(monkeypatch):
    """A request through the test client that waits for a job does the job itself."""
    monkeypatch.setattr(waiting, "sleep", lambda seconds: work_off_jobs())
