"""What is no file, or far from the right kind of file, is refused at once."""

import os
import shutil
from codecs import BOM_UTF8

import pytest

from studio.art.limits import MAX_XML_ELEMENTS
from studio.art.records import read_xml
from studio.art.sheets import read_sheet
from studio.audio.decode import read_sound
from studio.base.errors import InputError
from studio.base.files import parse_json, read_text
from studio.base.model import validate
from studio.exchange.script.syntax import parse
from studio.project.flow.files import Flow
from studio.project.scenario import Scenario
from studio.references.content_hashes import Contents
from studio.rounds.unpacking import read_pieces
from tests.samples import sample, sample_root

READERS = {
    "a.js": read_text,
    "a.xml": read_xml,
    "a.png": read_sheet,
    "a.wav": read_sound,
    "a.jsonl": lambda path: list(read_pieces(path, lambda _part: None)),
}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("name", READERS)
def test_a_pipe_is_not_waited_on(tmp_path, name):
    os.mkfifo(tmp_path / name)
    with pytest.raises(InputError, match=f"{name}: cannot be read: it is a pipe"):
        READERS[name](tmp_path / name)


def test_xml_of_nothing_but_tags_is_cut_off(tmp_path):
    (path := tmp_path / "a.xml").write_text("<a>" * (MAX_XML_ELEMENTS + 1))
    with pytest.raises(InputError, match="too many XML elements"):
        read_xml(path)


@pytest.mark.parametrize("line", ["the quick brown fox, jumps. over\n", "жы 金 é = = ы\n", "1,2;a b,3\n"])
def test_long_junk_is_refused_by_its_start_and_not_by_the_clock(line):
    with pytest.raises(InputError, match=r"line \d{1,3}: is not valid JavaScript"):
        parse(line * 30_000)


@pytest.mark.parametrize("shift", range(0, 36, 5))
@pytest.mark.parametrize("line", ["const é\u200d = {金: '金 ('};\u3000\n", "lifespan: 900, /* é */\n"])
def test_long_code_is_read_whole_wherever_its_start_is_cut(line, shift):
    tree = parse(" " * shift + line * 1500)
    assert max(node.line for node in tree.walk()) == 1500


@pytest.mark.parametrize("start", [b"\n\n", BOM_UTF8 + b"\r\n\r\n"])
def test_blank_lines_may_stand_above_an_xml_declaration(tmp_path, start):
    (path := tmp_path / "a.xml").write_bytes(start + b'<?xml version="1.0"?>\n<font/>')
    assert read_xml(path).count("font") == 1
    path.write_bytes(start + b'<?xml version="1.0"?>\n<font></wrong>')
    with pytest.raises(InputError, match="line 4"):
        read_xml(path)


def test_an_atlas_saved_by_another_editor_is_the_same_to_references(tmp_path):
    root, coins = shutil.copytree(sample_root(), tmp_path / "demo"), sample().assets.assets["coins"]
    before, text = Contents(root).of(coins), (root / coins.file).read_bytes()
    (root / coins.file).write_bytes(BOM_UTF8 + b"\r\n" + text.replace(b"\n", b"\r\n \r\n"))
    assert Contents(root).of(coins) == before
    (root / coins.file).write_bytes(text.replace(b'"x": ', b'"x": 1', 1))
    assert Contents(root).of(coins) != before


@pytest.mark.parametrize("name", ["a\0.jsonl", "\ud800.jsonl"])
def test_an_impossible_file_name_is_bad_input(tmp_path, name):
    with pytest.raises(InputError, match=r"\.jsonl"):
        READERS["a.jsonl"](tmp_path / name)


def test_a_strip_holds_only_names_that_a_symbol_can_have():
    data = sample("slot").scenarios["cascade"].model_dump(mode="json")
    data["round"]["strips"][2][1] = ""
    with pytest.raises(InputError, match=r"strips\.2\.1"):
        validate(Scenario, data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "it is empty"),
        ('{"a": 1\n// why\n}', "line 2, column 1: not valid JSON: it cannot have comments"),
        ('```json\n{"a": 1}\n```', "remove the ``` lines"),
        ('{"a": [1,\n]}', "comma before"),
    ],
)
def test_the_usual_slips_in_json_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_json(text, "a.json")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"modules": [f"m{number}" for number in range(51)]}, "modules: has 51 entries; the limit is 50"),
        (
            {"routines": {"round": {"steps": [{"wait": "1" * 1001}]}}},
            "routines.round.steps.0.wait: has 1,001 characters; the limit is 1,000",
        ),
    ],
)
def test_a_list_or_a_text_that_is_too_long_is_told_its_limit(fields, message):
    with pytest.raises(InputError) as refusal:
        validate(Flow, fields)
    assert str(refusal.value) == message


def test_a_file_just_over_its_limit_is_not_said_to_be_at_it(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(bytes(2**20 + 1))
    with pytest.raises(InputError, match=r"is 1\.1 MB; the limit is 1 MB"):
        read_text(path, 2**20)
