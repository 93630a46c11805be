from random import Random

import pytest

from sprintboard.errors import InvalidInput
from sprintboard.games.core.types import StepResult
from sprintboard.site.benchmarks.fuzzing import Reader, costliest
from sprintboard.site.benchmarks.readers import readers


class CountingReader(Reader):
    """Each bracket costs as much as all the text after it, so that the test needs no clock."""

    def cost(self, text):
        return 1 + sum(len(text) - place for place, mark in enumerate(text) if mark == "[") / len(text)


def test_the_search_finds_what_makes_a_reader_quadratic():
    reader = CountingReader("brackets", 500, lambda size: "a word, " * (size // 8), prepare=lambda: len)
    pattern, ratio = costliest(reader, 300, Random(0))
    assert any("[" in run.repeated for run in pattern.runs)
    assert ratio > 10


@pytest.mark.parametrize("reader", list(readers()), ids=lambda reader: reader.name)
def test_the_ordinary_text_is_accepted_and_of_the_stated_size(reader):
    text = reader.ordinary(reader.size)
    result = reader.prepare()(reader.as_input(text))
    assert len(text) == pytest.approx(reader.size, rel=0.1)
    assert not isinstance(result, InvalidInput)
    assert not (isinstance(result, StepResult) and result.observation.error)
