import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.spreadsheet import read_table, table_text


@pytest.mark.parametrize("text", ["=1+1", "+1", "-a", "@SUM(A1)", " =1", "\t=1"])
def test_text_never_starts_a_formula_and_numbers_stay_numbers(text):
    assert next(csv.reader(io.StringIO(table_text([[text, -5]], ",")))) == ["'" + text, "-5"]


@given(st.text("'=-a\" \t\n", max_size=6).map(str.strip))
def test_text_comes_back(text):
    (record,) = read_table(table_text([["A", "B"], [text, "b"]]), ["A", "B"])
    assert record.cells == {"A": text, "B": "b"}


@pytest.mark.parametrize("delimiter", "\t;,")
def test_a_table_may_have_a_title_and_any_usual_delimiter(delimiter):
    text = 'Timing, "final\r\n\r\n' + table_text([["Row", "Gain"], ["coins", "0,5"]], delimiter)
    assert read_table(text, ["Row", "Gain"], ["Row"]) == [(4, {"Row": "coins", "Gain": "0,5"})]
