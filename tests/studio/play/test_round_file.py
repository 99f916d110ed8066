import json
import random
import tracemalloc

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from studio.base.errors import InputError
from studio.play.round_file import holds_rounds, open_round_file
from studio.project.settings import TEMPLATES
from studio.rounds import records, unpacking
from tests.books import bonus, publish, read_rounds, simple, write_lines
from tests.hedgeem import record
from tests.samples import sample

BOOKS = [simple(0), bonus('é"]},{'), simple(2, 40)]
LINES = "\n".join(json.dumps(each, ensure_ascii=False) for each in BOOKS)
FORMS = {
    "a.jsonl": LINES,
    "windows.jsonl": "\ufeff" + LINES.replace("\n", "\r\n\r\n") + "\r\n",
    "cr.jsonl": LINES.replace("\n", "\r"),
    "lines.json": LINES,
    "list.json": json.dumps(BOOKS, ensure_ascii=False),
    "pretty.json": json.dumps(BOOKS, indent=4),
    "list.jsonl": json.dumps(BOOKS),
    "pretty.jsonl": "\n".join(json.dumps(each, indent=2) for each in BOOKS),
}


def listing(path, template="slot"):
    entries = open_round_file(path, sample(template).settings).entries()
    return [f"{entry.fault.place}: {entry.fault.cause}" if entry.fault else entry.id for entry in entries]


@given(name=st.sampled_from(sorted(FORMS)), piece_bytes=st.integers(16, 3000), frames=st.integers(0, 3))
def test_every_form_gives_the_same_rounds_wherever_its_pieces_end(
    tmp_path_factory, name, piece_bytes, frames
):
    path, data = tmp_path_factory.mktemp("forms") / name, FORMS[name].encode()
    if frames:
        path, step = path.with_name(name + ".zst"), len(data) // frames + 1
        data = b"".join(zstandard.compress(data[start : start + step]) for start in range(0, len(data), step))
    path.write_bytes(data)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(unpacking, "PIECE_BYTES", piece_bytes)
        assert [(each.id, each.payout) for each in read_rounds(path)] == [
            ("0", 0),
            ('é"]},{', 280),
            ("2", 40),
        ]


@pytest.mark.parametrize("template", TEMPLATES)
def test_winstage_s_own_rounds_and_scenarios_open(tmp_path, template):
    scenarios = list(sample(template).scenarios.values())[:3]
    rounds = [each.round for each in scenarios]
    (tmp_path / "one.json").write_text(scenarios[0].model_dump_json(indent=2))
    assert read_rounds(tmp_path / "one.json", template=template) == rounds[:1]
    mixed = write_lines(tmp_path / "all.jsonl", *(each.model_dump_json() for each in (*rounds, *scenarios)))
    assert read_rounds(mixed, template=template) == rounds * 2
    assert holds_rounds(tmp_path / "one.json")


def test_a_file_for_the_other_game_says_so(tmp_path):
    with pytest.raises(
        InputError, match="holds Stake Engine books, which need a slot project; this is a cards"
    ):
        listing(write_lines(tmp_path / "a.jsonl", simple(1)), "cards")
    with pytest.raises(InputError, match="holds Hedge'Em records, which need a cards project"):
        listing(write_lines(tmp_path / "a.jsonl", record()))


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.zst"])
def test_broken_lines_are_named_and_spoil_no_other(tmp_path, name):
    path = write_lines(
        tmp_path / name, '{"id": 0, "ev', simple(1), "", "[" * 100_000, {"other": 1}, simple(2)
    )
    first, one, deep, other, two = listing(path)
    assert (one, two) == ("1", "2")
    assert first.startswith("line 1, column 11: not valid JSON")
    assert deep.startswith("line 4: not valid JSON") and other.startswith(
        "line 5: is not a Stake Engine book"
    )


def test_a_list_goes_on_after_a_broken_record_and_says_if_it_is_cut_short(tmp_path):
    texts = [json.dumps(simple(number)) for number in range(3)]
    (tmp_path / "a.json").write_text(f"[\n{texts[0]},\n{texts[1][:-30]}oops,\n{texts[2]}")
    zero, broken, two, end = listing(tmp_path / "a.json")
    assert (zero, two) == ("0", "2") and broken.startswith("line 3, record 2: not valid JSON")
    assert "cut short" in end


def test_a_truncated_zst_keeps_the_rounds_before_the_cut(tmp_path):
    noise = random.Random(1)
    path = write_lines(
        tmp_path / "a.jsonl.zst", *(simple(n) | {"x": noise.randbytes(500).hex()} for n in range(900))
    )
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    *ids, last = listing(path)
    assert len(ids) > 300 and ids == [str(number) for number in range(len(ids))]
    assert last.startswith(f"line {len(ids) + 1}: the compressed file is cut short")


def test_an_overlong_line_is_passed_over(tmp_path):
    path = write_lines(tmp_path / "a.jsonl", simple(1), "x" * (records.MAX_RECORD_BYTES + 2**21), simple(3))
    assert listing(path) == ["1", "line 2: is longer than the limit of 16 MB for a round", "3"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.jsonl", b"", "holds no rounds"),
        ("a.json", b"[ ]", "holds no rounds"),
        ("a.jsonl", LINES.encode("utf-16"), "not UTF-8"),
        ("a.jsonl.zst", b"plain text, misnamed", "damaged"),
        ("a.csv", b"1,2,3\n" * 500, "line 1, column 2: not valid JSON"),
        ("a.json", b'{"frames": {}}', "is not a Stake Engine book"),
        ("bomb.jsonl.zst", zstandard.compress(b" " * 2**27), "more than the limit of 10,000 times"),
    ],
    ids=range(7),
)
def test_a_file_that_is_of_no_use_is_refused(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause):
        listing(tmp_path / name)


def test_an_index_cannot_lead_out_of_its_folder(tmp_path):
    index = publish(tmp_path / "game", base=(1, [simple(1)])) / "index.json"
    index.write_text(index.read_text().replace("books_base", "../books_base"))
    with pytest.raises(InputError, match="outside the folder"):
        listing(index)


@pytest.mark.parametrize("as_list", [False, True])
def test_memory_does_not_grow_with_the_file(tmp_path, as_list):
    texts = [json.dumps(simple(1) | {"padding": "x" * 40_000})] * 1000
    (tmp_path / "a.json").write_text(f"[{','.join(texts)}]" if as_list else "\n".join(texts))
    file = open_round_file(tmp_path / "a.json", sample("slot").settings)
    tracemalloc.start()
    count = sum(1 for _ in file.entries())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000 and peak < 8 * 2**20
