"""What lies beside the books, as spreadsheets and other tools save it."""

import json

import pytest

from studio.base.errors import InputError
from studio.rounds.stake.published import read_game
from studio.rounds.stake.weights import read_weights


def weights_in(tmp_path, text):
    (path := tmp_path / "table.csv").write_text(text, encoding="utf-8")
    return list(read_weights(path))


@pytest.mark.parametrize(
    "text",
    [
        "1,2.5,0\n1005,70,150\n",
        "1;2,5;0\n1005;70;150\n",
        "id\tweight\tpayout\n1\t2.5\t0\n1005\t70\t150\n",
        '"1","2.5","0",\n"1005","70","150",\n',
        "sep=;\n1;2.5;0\n1005;70;150\n",
        "Base game, run 3,\nExported,2026-01-05\n,,\nid,weight,payout\n1,2.5,0\n\n1005,70,150\n",
        "```csv\n1,2.5\n1005,70\n```\n",
        "1.0,2.5,0.0\n1.005E+03,7E+01,150\n",
    ],
)
def test_a_lookup_table_reads_the_same_however_it_was_saved(tmp_path, text):
    assert weights_in(tmp_path, text) == [("1", 2.5), ("1005", 70)]


def test_ids_in_words_stay_as_they_are(tmp_path):
    assert weights_in(tmp_path, "id,weight\nwin-1,3\n12e4,4\n007,5\n") == [
        ("win-1", 3),
        ("12e4", 4),
        ("007", 5),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,many,0\n2,1,0\n", "line 1: .*'many' is not a number"),
        ("Title\na,-1,0\n", "line 2: .*0 or more, not -1"),
        ('1,1,0\n2,"1,250",0\n', "line 2: .*'1,250' is ambiguous"),
        ("1;1.250;0\n", "line 1: .*'1.250' is ambiguous"),
        ("1,1,0\n2,1,250,0\n", "line 2: .*it has 4 cells"),
        ("1,1,0\n,1,0\n", "line 2: .*it has no id"),
        ("1,1,0\n2,nan,0\n", "line 2: .*not nan"),
        ("not a table\n", "line 1: should be id,weight,payout"),
    ],
)
def test_a_broken_row_is_named_and_never_taken_for_a_title(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        weights_in(tmp_path, text)


@pytest.mark.parametrize(("rows", "shape"), [([3.0, "4"], (3, 4)), ("3", (3, 3)), ({"base": 3}, ())])
def test_the_configs_rows_may_be_spelled_as_any_number(tmp_path, rows, shape):
    (tmp_path / "config_fe_a.json").write_text(json.dumps({"numRows": rows, "numReels": 2.0}))
    assert read_game(tmp_path / "books.jsonl", None).shape == shape
