import signal
import sys
from threading import Timer

import pytest

from sprintboard import offloading
from sprintboard.games.core.match import BadMove
from sprintboard.games.product.reading.outline import headings_of
from sprintboard.web import markdown
from sprintboard.web.errors import failure_of

pytestmark = pytest.mark.slow


@pytest.fixture
def reader(monkeypatch):
    """The one that calls made in turn all get."""
    monkeypatch.setattr(offloading, "_idle", None)
    offloading.offload_from_now_on()
    reader = offloading._idle.queue[-1]
    yield reader
    reader.stop()


def test_a_long_document_is_read_and_drawn_as_a_short_one_is(reader):
    assert headings_of("# Aims") == ["Aims"]
    assert reader._process is None

    long = "# Aims\n\n" + "<b> word " * offloading.LONG_CHARACTERS
    assert headings_of(long) == ["Aims"]
    drawn = markdown.as_html(long)
    assert drawn == markdown._draw(long)
    assert hasattr(drawn, "__html__")
    with pytest.raises(BadMove, match="too much structure"):
        headings_of("> " * 19 + "a\n" * offloading.LONG_CHARACTERS)

    reader._process.stdin.close()
    assert reader._process.wait(30) == 0


def test_a_process_that_dies_is_an_error_and_is_replaced(reader):
    text = "x" * offloading.LONG_CHARACTERS
    with pytest.raises(offloading.ReaderLost, match="has stopped") as lost:
        offloading.offloaded(sys.exit, text)
    assert failure_of(lost.value).status == 503
    assert offloading.offloaded(len, text) == len(text)


def test_a_process_that_hangs_is_replaced_and_the_document_is_still_read(reader, monkeypatch):
    more_than_a_pipe_holds = "x" * 200_000
    offloading.offloaded(len, more_than_a_pipe_holds)
    hung, deadlines = reader._process, [60, 0.05]
    hung.send_signal(signal.SIGSTOP)
    monkeypatch.setattr(offloading, "Timer", lambda seconds, kill: Timer(deadlines.pop(), kill))
    assert offloading.offloaded(len, more_than_a_pipe_holds) == 200_000
    assert hung.wait(30) == -signal.SIGKILL
