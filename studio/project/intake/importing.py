"""Copying an artist's files into a project. Nothing there is ever overwritten, so undo finds the old art."""

import filecmp
import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from studio.audio.sprite import read_segment
from studio.audio.wav import write_wav
from studio.base.accents import composed
from studio.base.errors import InputError
from studio.base.files import PARTIAL_SUFFIX, naming, ordinary_size
from studio.project.asset_files import Source, is_inside, refuse_outside
from studio.project.assets import Asset, AssetKind
from studio.project.intake.sources import sources_among
from studio.skeletons.facts import Facts
from studio.skeletons.rig import Rig

HOMES: dict[AssetKind, str] = {"picture": "art", "font": "art", "sound": "sounds", "skeleton": "art"}
# What Windows refuses in a name, and bytes that are not UTF-8, which a project's JSON cannot hold.
_UNPORTABLE = re.compile(r'[<>:"|?*\\\x00-\x1f\ud800-\udfff]')


def import_asset(root: Path, source: Path | Source, facts: Facts | None = None) -> Asset:
    """Check `source` by reading it, and copy in every file that it is made of."""
    if isinstance(source, Path):
        (source,) = sources_among([source])
    if source.segment is not None:
        # As a file of its own, it keeps its approvals when the sprite's other sounds change.
        with TemporaryDirectory() as folder:
            write_wav(read_segment(source.path, source.segment), cut := Path(folder, f"{source.name}.wav"))
            return Asset(kind="sound", file=copy_into_project(root, [cut], HOMES["sound"])[0])
    content, files = source.read(), source.files()
    if isinstance(content, Rig):
        facts = facts or content.facts
        # Apart, since many skeletons share one atlas.
        file, atlas = (_brought(root, each) for each in (files[:1], files[1:]))
        return Asset(kind="skeleton", file=file, atlas=atlas, facts=facts)
    if source.loose_frames or not all(_is_kept(root, file) for file in files):
        is_frames = source.path.is_dir()
        copies = copy_into_project(root, files, HOMES[source.kind], source.name if is_frames else "")
        file, image = copies[0].rpartition("/")[0] if is_frames else copies[0], copies[-1]
    else:
        file, image = (_relative(root, path) for path in (source.path, files[-1]))
    return Asset(
        kind=source.kind,
        file=file,
        image=image if source.image else None,
        grid=source.grid,
        animated=source.animated,
    )


def _brought(root: Path, files: Sequence[Path]) -> str:
    """Where the first of them is in the project."""
    if all(_is_kept(root, file) for file in files):
        return _relative(root, files[0])
    return copy_into_project(root, files, HOMES["skeleton"])[0]


def copy_into_project(root: Path, files: Sequence[Path], folder: str, as_folder: str = "") -> list[str]:
    """Copy files that belong together into `folder`, all or none, and give their paths within the project.

    Several files name one another, so they keep their names in a folder of their own, which is called
    after the first or `as_folder`. An identical copy is used again; a name that is taken gets a number.
    """
    home = root / folder
    refuse_outside(root, [home])
    together = bool(as_folder) or len(files) > 1
    layout = _layout(files, flat=bool(as_folder)) if together else {Path(): files[0]}
    stem = _portable(as_folder or files[0].stem).strip(". ") or "art"
    for file in files:
        ordinary_size(file)
        with naming(file):
            file.open("rb").close()
    with naming(home, "written"):
        home.mkdir(parents=True, exist_ok=True)
        # Names that differ only in case or in how an accent is stored are one name on Windows and macOS.
        taken = {composed(name).casefold(): name for name in os.listdir(home)}  # noqa: PTH208  It is quicker.
        for name in _names(stem, "" if together else files[0].suffix):
            target = home / taken.get(folded := composed(name).casefold(), name)
            if folded not in taken:
                _copy(layout, target)
            elif not (is_inside(root, target) and _holds(target, layout)):
                continue
            return [(target / place).relative_to(root).as_posix() for place in layout]
    raise AssertionError("there is always another number")


def _relative(root: Path, path: Path) -> str:
    return path.resolve().relative_to(root.resolve()).as_posix()


def _is_kept(root: Path, file: Path) -> bool:
    """Whether it is one of the project's files already. Hidden ones are left behind by Save As."""
    if not is_inside(root, file) or file.is_symlink():
        return False
    return "/." not in "/" + (path := _relative(root, file)) and path == _portable(path)


def _portable(name: str) -> str:
    return _UNPORTABLE.sub("_", name)


def _layout(files: Sequence[Path], flat: bool) -> dict[Path, Path]:
    base, layout, names = files[0].parent, {}, set()
    for file in files:
        place = file.relative_to(base) if file.is_relative_to(base) and not flat else Path(file.name)
        if flat or file == files[0]:  # The others are named by the first.
            place = place.with_name(_portable(place.name))
        if str(place).casefold() in names:
            raise InputError("has the same name as another of the files that it comes with", file)
        names.add(str(place).casefold())
        layout[place] = file
    return layout


def _names(stem: str, suffix: str) -> Iterator[str]:
    yield stem + suffix
    for number in count(2):
        yield f"{stem}-{number}{suffix}"


def _holds(target: Path, layout: Mapping[Path, Path]) -> bool:
    found = target.rglob("[!.]*") if target.is_dir() else [target]
    if {path.relative_to(target) for path in found if path.is_file()} != layout.keys():
        return False
    filecmp.clear_cache()  # It would trust an earlier answer for a file of the same size and time.
    return all(filecmp.cmp(file, target / place, shallow=False) for place, file in layout.items())


def _copy(layout: Mapping[Path, Path], target: Path) -> None:
    with TemporaryDirectory(PARTIAL_SUFFIX, ".winstage-", target.parent) as staging:
        staged = Path(staging) / target.name
        for place, file in layout.items():
            (staged / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, staged / place)
        staged.rename(target)
