import difflib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.errors import InputError
from studio.base.money import Currency
from studio.project.changes.resize import resize_stage
from studio.project.edits import ABSENT, edited, value_at
from studio.project.layout import Layout
from studio.project.settings import Size
from studio.project.storage import load_project, save_project
from studio.project.templates import create_project
from studio.timeline.spots import resolve_spots
from tests.samples import sample

GRAVITY = ("presets", "coin_spill", "config", "gravityY")


@pytest.fixture
def root(tmp_path):
    create_project(tmp_path / "my gäme", "cards")
    return tmp_path / "my gäme"


def texts(root):
    return {path: path.read_text("utf-8") for path in root.rglob("*.json")}


def test_one_edit_is_a_one_line_diff_and_loads_again(root):
    before, project = texts(root), load_project(root)
    save_project(project, root, None)
    assert texts(root) == before
    changed = edited(project, {GRAVITY: 420})
    save_project(changed, root, project)
    lines = [
        line
        for path, text in texts(root).items()
        for line in difflib.ndiff(before[path].splitlines(), text.splitlines())
        if line[0] in "+-"
    ]
    assert lines == ['-     "gravityY": 300,', '+     "gravityY": 420,']
    assert load_project(root) == changed


def test_an_edit_leaves_the_old_project_alone():
    assert value_at(edited(sample(), {GRAVITY: ABSENT}), GRAVITY) is ABSENT
    assert value_at(sample(), GRAVITY) == 300


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("timing", "phases", "win", "durations", "show_ms"), -1, "timing.json.*show_ms.*greater than"),
        (("timing", "phases", "win", "durations", "show_ms"), ABSENT, "show_ms: is missing"),
        (("timing", "phases", "win", "durations", "shoe_ms"), 1, "shoe_ms: is not a known key"),
        (("timing", "cues", 0, "anchor"), "cue.hole_deal", "depends on itself"),
        (("timing", "cues", 0, "anchor"), "hole.middle", "no anchor 'hole.middle'"),
        (("timing", "cues", 0, "target"), "gong", "no sound 'gong'"),
        (("layout", "layers", "win_plate", "anchor"), "win_title", "circle"),
        (("layout", "layers", "shoe"), ABSENT, "layers.shoe: is missing"),
        (("presets", "coin_spill"), ABSENT, "no preset 'coin_spill'"),
        (("presets", "Coin_Spill"), {"config": {}}, "one file on Windows"),
        (("presets", "../x"), {"config": {}}, "not a usable name"),
        (("assets", "assets", "chip", "file"), "../chip.png", "inside the project"),
        (("assets", "assets", "chip", "file"), "C:\\chip.png", "inside the project"),
        (("settings", "format"), 3, "update Winstage"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(path, value, cause):
    with pytest.raises(InputError, match=cause):
        edited(sample(), {path: value})


def test_files_saved_by_windows_editors_load_the_same(root):
    for path, text in texts(root).items():
        path.write_bytes(b"\xef\xbb\xbf\r\n" + text.replace("\n", "\r\n").encode())
    assert load_project(root) == sample()


def test_a_new_project_never_overwrites_a_folder(root):
    (root / "winstage.json").write_text("mine")
    with pytest.raises(InputError, match="not empty"):
        create_project(root, "cards")
    assert (root / "winstage.json").read_text() == "mine"


def test_a_failed_save_changes_no_file(root):
    project, before = load_project(root), (root / "winstage.json").read_text("utf-8")
    (root / "presets/coin_spill.json").unlink()
    (root / "presets/coin_spill.json").mkdir()
    with pytest.raises(InputError, match=r"coin_spill\.json"):
        save_project(edited(project, {("settings", "name"): "New", GRAVITY: 1}), root, project)
    assert json.loads((root / "winstage.json").read_text("utf-8")) == json.loads(before)
    assert not list(root.rglob("*.partial"))


def test_resizing_the_stage_takes_the_layout_along():
    project = edited(sample(), resize_stage(sample(), "landscape", Size(width=1920, height=1080)))
    before, after = (resolve_spots(each.layout, "landscape") for each in (sample(), project))
    # The background is drawn at the stage's size, so a scale would crop it or leave a rim bare.
    assert after["background"] == before.pop("background")._replace(x=960, y=540)
    for name, spot in before.items():
        assert after[name][2:] == pytest.approx([1.5 * value for value in spot[2:]]), name


@given(st.integers(0, 10**12), st.integers(0, 8), st.sampled_from(["£", "kr.", ""]), st.booleans())
def test_an_amount_survives_being_shown_and_typed(amount, decimals, symbol, after):
    currency = Currency(symbol=symbol, decimals=decimals, symbol_after=after)
    assert currency.read_shown(currency.show(amount)) == amount
    assert currency.parse(currency.show(amount).replace(",", "")) == amount


def test_the_longest_chain_of_anchors_is_placed():
    links = {f"link{n}": {"depth": 0, "anchor": f"link{n + 1}", "landscape": {"x": 1}} for n in range(999)}
    layout = Layout.model_validate({"layers": links | {"link999": {"depth": 0, "landscape": {"scale": 2}}}})
    assert resolve_spots(layout, "landscape")["link0"].x == 2 * 999
