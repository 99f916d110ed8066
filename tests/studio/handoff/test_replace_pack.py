"""A pack appears whole, replaces an earlier one, and touches nothing else."""

import errno
import shutil
import zipfile
from pathlib import Path

import pytest

from studio.base.errors import InputError
from studio.handoff.pack import export_pack
from studio.handoff.replace_pack import place
from studio.references.review import request_changes
from tests.handing_off import approved
from tests.referencing import new_project

CAPTURE = "references/VIS-HEDGE-WIN-01.mp4"


@pytest.fixture(scope="module")
def packs(tmp_path_factory):
    """One with a capture, and a later one from which its approval was withdrawn."""
    folder = tmp_path_factory.mktemp("packs")
    root, project = new_project(folder / "game")
    reference = approved(root, project)
    export_pack(root, project, folder / "earlier")
    request_changes(root, reference.id, "Pat")
    export_pack(root, project, folder / "later")
    return folder


@pytest.fixture
def output(packs, tmp_path):
    return shutil.copytree(packs / "earlier", tmp_path / "pack")


@pytest.fixture
def put(packs, tmp_path_factory):
    def put(name, output):
        workshop = tmp_path_factory.mktemp("workshop")
        place(shutil.copytree(packs / name, workshop / "made"), output, workshop / "aside")

    return put


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def test_a_later_pack_replaces_an_earlier_one_and_keeps_other_files(packs, output, put):
    (output / "presets/mine.js").write_bytes(b"mine")
    gallery = output / "index.html"
    gallery.write_bytes(gallery.read_bytes().replace(b"\n", b"\r\n"))
    put("later", output)
    assert tree(output) == tree(packs / "later") | {"presets": False, "presets/mine.js": b"mine"}


@pytest.mark.parametrize("name", ["index.html", "manifest.json", "sounds"])
def test_a_file_that_is_in_the_way_is_named_and_kept(tmp_path, put, name):
    (tmp_path / name).write_bytes(b"{}")
    with pytest.raises(InputError, match=f"{name}: is"):
        put("earlier", tmp_path)
    assert tree(tmp_path) == {name: b"{}"}


def test_work_in_a_packs_file_is_not_lost(output, put):
    (output / "presets/coin_spill.js").write_bytes(b"tuned by hand")
    before = tree(output)
    with pytest.raises(InputError, match=r"coin_spill\.js: has been changed"):
        put("later", output)
    assert tree(output) == before


@pytest.mark.parametrize("failing", [0, 5, 22, 30])
def test_a_failure_on_the_way_leaves_the_earlier_pack(output, put, monkeypatch, failing):
    before, rename, moves = tree(output), Path.rename, iter(range(999))

    def faulty(source, target):
        if next(moves) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", faulty)
    with pytest.raises(OSError, match="No space"):
        put("later", output)
    assert tree(output) == before


def test_a_zip_replaces_only_an_untouched_pack(packs, tmp_path, put):
    output = tmp_path / "pack.zip"
    for name in ("earlier", "later"):
        put(name, output)
        with zipfile.ZipFile(output) as archive:
            held = {each: archive.read(each) for each in archive.namelist()}
        assert held == {file: data for file, data in tree(packs / name).items() if data}
        assert (CAPTURE in held) == (name == "earlier")
    with zipfile.ZipFile(output, "a") as archive:
        archive.writestr("mine.txt", "mine")
    for content in (output.read_bytes(), b"not a zip"):
        output.write_bytes(content)
        with pytest.raises(InputError, match="is not a hand-off pack"):
            put("earlier", output)
        assert output.read_bytes() == content


@pytest.mark.parametrize("name", ["pack", "pack.zip"])
def test_a_cancelled_export_leaves_nothing(cards, tmp_path, name):
    def cancel(done, _total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        export_pack(*cards, tmp_path / "out" / name, progress=cancel)
    assert tree(tmp_path / "out") == {}


@pytest.mark.parametrize("name", [".", "references/pack", "presets", "timing.json"])
def test_the_projects_own_files_are_no_place_for_a_pack(cards, name):
    root, project = cards
    before = tree(root)
    with pytest.raises(InputError):
        export_pack(root, project, root / name)
    assert tree(root) == before
