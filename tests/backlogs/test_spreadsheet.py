import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sprintboard.backlogs.spreadsheet import guard, unguard, write_csv


def cells(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+49 30 1234", "- a list", "@robin", "\t=1", "  =1", "\uff1d1"])
def test_text_that_looks_like_a_formula_stays_text(text):
    assert cells(write_csv([text], [[text]])) == [[f"'{text}"], [f"'{text}"]]


def test_numbers_and_plain_text_are_left_alone():
    written = write_csv(["a", "b", "c", "d", "e"], [[-1, -0.5, None, 'one, "two"\nthree', "'tis"]])
    assert cells(written)[1] == ["-1", "-0.5", "", 'one, "two"\nthree', "'tis"]


@settings(derandomize=True, max_examples=200)
@given(st.text(alphabet="'=-@ \ta", max_size=5))
def test_unguard_restores_any_text(text):
    assert unguard(guard(text)) == text
