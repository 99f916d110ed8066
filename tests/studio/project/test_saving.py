import difflib
import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.base.errors import InputError
from studio.base.json_merge import Merger, same
from studio.base.json_patch import patched
from studio.project.edits import ABSENT, edited
from studio.project.safety import journal
from studio.project.safety.merging import changed_files, merge
from studio.project.settings import TEMPLATES
from studio.project.storage import load_project, open_stored, save_edits, save_project
from studio.project.stored import read_stored
from studio.project.templates import copy_into_new_folder, create_project
from tests.referencing import GRAVITY
from tests.samples import sample

NAME, PRESET = ("settings", "name"), "presets/coin_spill.json"
CONFLICT = '{\n  "format": 1,\n<<<<<<< HEAD\n  "a": 1\n=======\n  "a": 2\n>>>>>>> theirs\n}\n'


@pytest.fixture
def root(tmp_path):
    create_project(tmp_path / "my gäme", "cards")
    return tmp_path / "my gäme"


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*.json")}


def swap(path, old, new):
    text = path.read_text("utf-8")
    path.write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    "form",
    [
        lambda data: "\ufeff" + json.dumps(data, indent=2).replace("\n", "\r\n"),
        lambda data: "\n" + json.dumps(dict(reversed(data.items())), indent="\t").replace(": ", " : "),
        lambda data: json.dumps({key: data[key] for key in data if data[key] not in ([], "")}, indent=4),
    ],
)
def test_a_file_keeps_its_form(root, form):
    for path, content in contents(root).items():
        path.write_bytes(form(json.loads(content)).encode())
    before, project = contents(root), load_project(root)
    save_project(edited(project, {GRAVITY: 300}), root, project)
    assert contents(root) == before
    save_project(edited(project, {GRAVITY: 420}), root, project)
    assert contents(root) == before | {root / PRESET: before[root / PRESET].replace(b"300,", b"420,")}
    project, lines = load_project(root), (root / "timing.json").read_bytes().decode().splitlines(True)
    save_project(changed := edited(project, {("timing", "cues", 1, "offset_ms"): 77}), root, project)
    diff = difflib.ndiff(lines, (root / "timing.json").read_bytes().decode().splitlines(True))
    assert [line[0] for line in diff if line[0] in "+-"] == ["-", "+"]
    assert load_project(root) == changed


KEYS = st.text('ab"\\{,é', max_size=2)
DATA = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)
OBJECTS = st.dictionaries(KEYS, DATA, min_size=1, max_size=4)


@given(OBJECTS, OBJECTS, st.sampled_from([None, 0, 3]))
def test_a_patched_text_means_the_new_value(old, new, indent):
    for goal in (new, old | new, new | old):
        assert same(json.loads(patched(json.dumps(old, indent=indent), old, goal)), goal)


@given(OBJECTS, DATA, DATA)
def test_edits_to_different_keys_never_clash(base, mine, theirs):
    merger = Merger(mine_wins=False)
    merged = merger.merge(base, base | {"mine": mine}, base | {"theirs": theirs})
    assert merged == base | {"mine": mine, "theirs": theirs} and not merger.clashes


def test_a_new_order_of_layers_is_saved(root):
    project = load_project(root)
    layers = dict(reversed(project.layout.model_dump(mode="json")["layers"].items()))
    save_project(edited(project, {("layout", "layers"): layers}), root, project)
    assert list(load_project(root).layout.layers) == list(layers)


def test_a_save_keeps_another_savers_change_or_refuses(root):
    base = load_project(root)
    theirs = {("timing", "cues", 0, "offset_ms"): 5, GRAVITY: 1}
    save_project(edited(base, theirs), root, base)
    mine = {("timing", "cues", 1, "offset_ms"): 7, (*GRAVITY[:-1], "gravityX"): 2}
    save_project(edited(base, mine), root, base)
    assert load_project(root) == edited(base, theirs | mine)
    before = contents(root)
    with pytest.raises(InputError, match=r"changed meanwhile.*config\.gravityY"):
        save_project(edited(base, {NAME: "Mine", GRAVITY: 2}), root, base)
    assert contents(root) == before


def test_edits_that_are_sound_only_apart_clash():
    base = edited(sample(), {("presets", "spare"): sample().presets["coin_spill"]})
    mine = edited(base, {("layout", "layers", "coin_spill", "preset"): "spare"})
    project, clashes = merge(base, mine, edited(base, {("presets", "spare"): ABSENT}), mine_wins=True)
    assert clashes and not changed_files(project, mine)


def test_one_saver_at_a_time(root):
    with journal.saving(root), pytest.raises(InputError, match="another Winstage"), journal.saving(root, 0):
        pass


@pytest.fixture
def cut_short(root, monkeypatch):
    """A save that stopped between its two files."""
    old, move = load_project(root), Path.replace

    def refuse_the_preset(path, target):
        if target == root / PRESET:
            raise OSError("gone")
        return move(path, target)

    with monkeypatch.context() as patch, pytest.raises(InputError, match="gone"):
        patch.setattr(Path, "replace", refuse_the_preset)
        save_project(edited(old, {NAME: "New", GRAVITY: 1}), root, old)
    return edited(old, {NAME: "New", GRAVITY: 1})


def test_a_cut_short_save_reads_whole_without_writing_and_is_then_finished(root, cut_short):
    before = contents(root)
    assert read_stored(root).project == cut_short and contents(root) == before
    assert load_project(root) == cut_short and not (root / journal.STAGING).exists()


def test_finishing_a_save_spares_what_was_pulled_since(root, cut_short):
    swap(root / PRESET, '"gravityY": 300', '"gravityY": 555')
    assert load_project(root).presets["coin_spill"].config["gravityY"] == 555
    assert json.loads((root / f"{PRESET}.orig").read_bytes())["config"]["gravityY"] == 1


def test_a_journal_names_only_project_files(root):
    (root / journal.STAGING).mkdir()
    steps = [{"file": "../other.json", "was": None, "removes": True}]
    (root / journal.STAGING / "journal.json").write_text(json.dumps({"steps": steps}))
    with pytest.raises(InputError, match=r"journal\.json"):
        load_project(root)


def test_only_old_partial_files_are_swept(root):
    old, fresh = root / "art/.winstage-a.partial", root / ".winstage-b.partial"
    old.touch(), fresh.touch(), os.utime(old, (0, 0))
    load_project(root)
    assert (old.exists(), fresh.exists()) == (False, True)


def test_a_folder_that_has_gone_takes_nothing_from_the_open_project(root, tmp_path):
    stored = open_stored(root)
    root.rename(tmp_path / "elsewhere")
    gone = read_stored(root, stored)
    assert gone.project == stored.project and gone.broken.keys() == stored.project.files().keys()


def test_a_copy_keeps_gits_files(root, tmp_path):
    (root / ".gitignore").write_text("mine")
    copy_into_new_folder([root], copy := tmp_path / "copy")
    assert (copy / ".gitignore").read_text() == "mine" and "* -text" in (copy / ".gitattributes").read_text()


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (PRESET, '"gravityY": 300', '"gravityY": 1, "gravityY": 2', "'gravityY' is given twice"),
        (PRESET, '"gravityY": 300', '"gravityY": "down"', "gravityY"),
        ("winstage.json", '"display_hz"', '"dispaly_hz"', "dispaly_hz: is not a known key"),
        ("timing.json", '"stagger_ms": 300', '"stagger_ms": -1', "greater than"),
        ("timing.json", '"stagger_ms": 300', '"stagger_ms": 300, "swagger_ms": 1', "swagger_ms: is not a"),
        ("layout.json", '  "layers"', '<<<<<<< HEAD\n  "layers"', "merge conflict marker"),
    ],
)
def test_a_mistake_is_named_with_its_line(root, file, old, new, cause):
    line = swap(root / file, old, new)
    with pytest.raises(InputError, match=rf"{Path(file).name}: line {line}: .*{cause}"):
        load_project(root)


def test_a_character_of_another_encoding_is_named_with_its_line(root):
    line = swap(path := root / "winstage.json", '"name": "', '"name": "é')
    path.write_bytes(path.read_bytes().replace("é".encode(), "é".encode("latin-1")))
    with pytest.raises(InputError, match=rf"winstage\.json: line {line}: is not UTF-8"):
        load_project(root)


@pytest.mark.skipif(os.name == "nt", reason="needs Unix permissions")
def test_a_file_that_a_group_may_write_stays_so(root):
    (root / PRESET).chmod(0o664)
    save_project(edited(project := load_project(root), {GRAVITY: 1}), root, project)
    assert (root / PRESET).stat().st_mode & 0o777 == 0o664


def test_a_newer_format_is_refused_as_that(root):
    swap(root / "layout.json", '"format": 2', '"holograms": [], "format": 3')
    with pytest.raises(InputError, match=r"layout\.json: this is format 3.*update Winstage to open it$"):
        open_stored(root)


@pytest.mark.parametrize("template", TEMPLATES)
def test_any_one_broken_file_leaves_the_rest_open(tmp_path, template):
    create_project(tmp_path, template)
    for file in [each for each in sample(template).files() if "scenarios" not in each] + [
        "scenarios/no-win.json"
    ]:
        good = (tmp_path / file).read_bytes()
        (tmp_path / file).write_text(CONFLICT)
        stored = open_stored(tmp_path)
        assert list(stored.broken) == [file] and stored.broken[file].place == "line 3"
        assert changed_files(sample(template), stored.project) == ([file] if "scenarios" in file else [])
        (tmp_path / file).write_bytes(good)


def test_files_that_need_a_broken_one_are_spared_too(root):
    project = load_project(root)
    layer = project.layout.layers["coin_spill"]
    row = {"id": "more", "anchor": "win.start", "action": "start_emitter", "target": "more"}
    more = {("layout", "layers", "more"): layer, ("timing", "cues", len(project.timing.cues)): row}
    save_project(edited(project, more), root, project)
    (root / "layout.json").write_text(CONFLICT)
    stored, before = open_stored(root), contents(root)
    assert list(stored.broken) == ["layout.json", "timing.json"]
    with pytest.raises(InputError, match=r"timing\.json.*nothing was saved"):
        save_edits(edited(stored.project, {("timing", "cues", 0, "offset_ms"): 5}), root, stored)
    assert contents(root) == before
