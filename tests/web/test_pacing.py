from types import SimpleNamespace

import pytest

from sprintboard.web import pacing
from sprintboard.web.pacing import COMPANY_SECONDS, COSTLY_BYTES, COSTLY_SECONDS, LONGEST_REST_SECONDS, Pacer
from tests.support import in_a_loop


class Server:
    """A pacer on a clock that moves only with work and rest."""

    def __init__(self, monkeypatch):
        self.pacer, self.now, self.has_player = Pacer(), 0.0, True
        clock = SimpleNamespace(monotonic=lambda: self.now, thread_time=lambda: self.now)
        monkeypatch.setattr(pacing, "time", clock)
        monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=self.sleep))

    async def sleep(self, seconds):
        self.pass_time(max(seconds, 1e-9))

    def pass_time(self, seconds):
        self.now += seconds
        if self.has_player:
            self.pacer.note_request("player")

    def rests(self, cpu_seconds, *, requests=50, body_bytes=0, callers=("greedy",)):
        """How long each request waited."""

        async def request(caller):
            arrived = self.now
            await self.pacer.rest(caller)
            rested = self.now - arrived
            with self.pacer.charging(caller, body_bytes):
                self.pass_time(cpu_seconds)
            return rested

        async def in_turn():
            return [await request(caller) for _ in range(requests) for caller in callers]

        return in_a_loop(in_turn())


@pytest.fixture
def server(monkeypatch):
    return Server(monkeypatch)


@pytest.mark.parametrize(("cpu_seconds", "body_bytes"), [(0.1, 0), (COSTLY_SECONDS / 2, COSTLY_BYTES)])
def test_repeated_costly_work_gets_a_small_share_of_the_time(server, cpu_seconds, body_bytes):
    rest = server.rests(cpu_seconds, body_bytes=body_bytes)[-1]
    assert cpu_seconds / (cpu_seconds + rest) == pytest.approx(1 / pacing.REST_PER_CPU_SECOND)


def test_quick_requests_never_rest(server):
    assert not any(server.rests(COSTLY_SECONDS / 2, requests=500))


def test_one_costly_request_does_not_delay_the_next(server):
    server.rests(30, requests=1)
    assert server.rests(0, requests=1) == [0]


def test_no_rest_is_longer_than_the_limit(server):
    assert 0 < max(server.rests(1)) <= LONGEST_REST_SECONDS


@pytest.mark.parametrize("callers", [("greedy",), ("greedy", "as greedy")])
def test_costly_callers_do_not_rest_once_the_others_have_gone(server, callers):
    server.rests(0.05, callers=callers)
    server.has_player = False
    assert sum(server.rests(0.05, callers=callers)) <= COMPANY_SECONDS
